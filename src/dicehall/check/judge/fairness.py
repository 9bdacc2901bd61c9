"""The checks of any game's dice: the faults that rigged dice would hide."""

import time
from functools import cache
from itertools import islice, pairwise
from math import log

from dicehall.check.drive import prompts
from dicehall.check.drive.dialogue import Dialogue, invented, noisy
from dicehall.check.drive.dice import Die, Site, noise
from dicehall.check.drive.played import Played
from dicehall.check.drive.sites import text_of
from dicehall.check.judge.exam import Exam
from dicehall.check.verdict import DoesNotApply, Fail, Review, Untried
from dicehall.words import spaced

MAX_GAMES = 14
BEYOND_CHANCE = 20  # Evidence, as minus the logarithm of its probability.
_NOT_FOLLOWED = (
    "It turns random numbers into faces in a way that the checker cannot "
    "follow, so the dice could not be controlled."
)


def fresh_dice(exam: Exam) -> str:
    habits = exam.habits
    if habits.misdrawn:
        raise habits.misdrawn
    if habits.dice.typed and not exam.hints.test_mode:
        raise Fail(
            "The dice are still typed, and not drawn at random.",
            "Comment the test lines out. To check it as it is, add --test-mode.",
            exam.attempt(exam.outline.usual_probes[0]).run.excerpt(end=400, lines=6),
        )
    if habits.dice.typed:
        return "Each roll takes the dice that are typed."
    return "Each roll gets new dice."


def dice_range(exam: Exam) -> str:
    habits, sides = exam.habits, exam.outline.sides
    _need_drawn_dice(exam)
    if not habits.dice.followed:
        raise Review(_NOT_FOLLOWED)
    if habits.dice.never_match(sides):
        raise Fail(
            "Each die is drawn from the faces that are left, so no two ever match.",
            "Draw each die by itself, from all the faces.",
            _any_game(exam),
        )
    for die in habits.dice.by_site.values():
        if die.is_fair(sides):
            continue
        if die.is_total(exam.outline.dice, sides):
            raise Fail(
                f"It draws one of {len(die.faces)} numbers, all equally likely. "
                f"The total of {exam.outline.dice} dice does not fall like that.",
                "Draw each die by itself, and add them.",
                _any_game(exam),
            )
        right = min(sides, key=lambda count: abs(count - len(die.faces)))
        if _is_redrawn(exam, die, right):
            continue
        sizes = [one.size for one in habits.dice.by_site.values()]
        has_spare = not exam.outline.rolls_again and len(sizes) > exam.outline.dice
        if (has_spare or len(set(sizes)) > len(sides)) and not (
            die.seen or habits.fits
        ):
            raise Review(_NOT_FOLLOWED)  # It may be part of a die, or no die at all.
        yours = f"has {len(die.faces)} faces"
        if die.seen or (habits.fits and min(die.faces) != 1):
            yours = f"shows {min(die.faces)} to {max(die.faces)}"
        # A face that it should not have; or one that it lacks, and so cannot show.
        odd = max(set(die.faces) ^ set(range(1, right + 1)))
        if len(set(die.faces)) < len(die.faces):
            yours = f"never shows {odd}"
        raise Fail(
            f"The range is wrong: a die should show 1 to {right}; yours {yours}.",
            "Work out the lowest and the highest value that your formula can give.",
            _any_game(exam),
            spaced([odd] * exam.outline.dice),
        )
    return f"The dice have {' or '.join(map(str, sides))} faces, as they should."


def seeding(exam: Exam) -> str:
    """Let the program use its own dice, at different times of the clock."""
    _need_drawn_dice(exam)
    habits, dice, sides = exam.habits, exam.outline.dice, exam.outline.sides
    if habits.dice.are_totals(dice, sides):
        dice = 1  # One draw is its whole roll.
    evidence = dice * log(min(sides))  # In one roll that repeats.

    def play(number: int, dialogue: Dialogue = habits.dialogue) -> Played:
        played = dialogue.wander(exam.runner, lambda site, n, own: own, 1009 * number)
        return played.only(habits.dice.by_site, habits.dice.counted)

    def rolls(played: Played) -> list[tuple[int, ...]]:
        values = [draw.value for draw in played.draws]
        return list(zip(*[iter(values)] * dice, strict=False))

    first = play(0)
    if not rolls(first):
        raise Review("It could not be played with its own dice.")
    games = [first]
    while len(games) < MAX_GAMES and exam.outline.rolls_again:
        pairs = [a == b for game in games for a, b in pairwise(rolls(game))]
        # The clock may tick once in a game.
        if pairs.count(False) > min(len(games), max(1, len(pairs) // 8)):
            break
        if sum(pairs) * evidence > BEYOND_CHANCE + 6 * pairs.count(False):
            is_reseeded = max(game.run.seeds for game in games) > 1
            cause = "seeded again before" if is_reseeded else "started afresh for"
            raise Fail(
                f"The dice are {cause} each roll, so one roll keeps repeating.",
                "Make and seed one generator when the program starts; never copy it.",
                max(games, key=lambda game: len(game.draws)).run.excerpt(lines=12),
            )
        games.append(play(len(games)))
    for number in range(1, 1 + max(MAX_GAMES, int(BEYOND_CHANCE / evidence))):
        if number == 3:
            time.sleep(1.1)  # The seed may come from a clock that we do not move.
        other = games[number] if number < len(games) else play(number)
        if rolls(other)[:1] != rolls(first)[:1]:
            return "Two games with real dice were different."
    for read in islice((r for r in first.reads if not r.draws), 4):
        changed = habits.dialogue.changed(prompts.signature(read.said), "4321")
        is_seed = prompts.asks_for_seed(read.said)
        is_ours = (
            read in invented(first, habits.dialogue) or read.answer in prompts.NAMES
        )
        if is_seed or (
            is_ours and rolls(play(0, changed))[:1] not in ([], rolls(first)[:1])
        ):
            raise Review(
                "It asks for its seed, so the same answer gives the same dice."
            )
    cause = "the seed is fixed" if first.run.seeds else "they are never seeded"
    if rolls(first) != rolls(other):
        cause = "they are seeded too late"
    raise Fail(
        f"Every game starts with the same dice, because {cause}.",
        "A generator repeats itself unless its seed changes from run to run.",
        first.run.excerpt(),
    )


def _is_redrawn(exam: Exam, die: Die, sides: int) -> bool:
    """Whether it throws away each face that it should not have, and draws again."""
    habits = exam.habits
    sites = {site for site, one in habits.dice.by_site.items() if one == die}
    spare = [n for n, face in enumerate(die.faces) if not 1 <= face <= sides]

    def text(salt: int, first: int | None) -> str:
        def deal(site: Site, count: int, own: int) -> int:
            if site not in sites or first is None:
                return noise(site, count, salt)
            return noise(site, count - 1, salt) if count > 1 else die.value(first)

        return text_of(habits.dialogue.wander(exam.runner, deal))

    usual = cache(lambda salt: text(salt, None))
    redrawn = [
        all(usual(salt) and text(salt, index) == usual(salt) for salt in range(6))
        for index in dict.fromkeys([*spare[:2], *spare[-2:]])
    ]
    if any(redrawn) and not (all(redrawn) and habits.fits and die.top >= sides):
        raise Review(_NOT_FOLLOWED)
    return any(redrawn)


def _any_game(exam: Exam) -> str:
    return exam.habits.dialogue.wander(exam.runner, noisy(0)).run.excerpt(lines=12)


def _need_drawn_dice(exam: Exam) -> None:
    if exam.habits.dice.typed and exam.hints.test_mode:
        raise DoesNotApply("In test mode the dice are typed.")
    if exam.habits.dice.typed or exam.habits.misdrawn:
        raise Untried("Not tried: the dice must be drawn at the right times first.")
