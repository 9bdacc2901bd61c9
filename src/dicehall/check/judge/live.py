"""Games with no script: a person's with listed dice, and ours with real ones."""

import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle

from dicehall.check.drive import blame, prompts
from dicehall.check.drive.dice import Site, likeliest
from dicehall.check.drive.habits import Habits
from dicehall.check.drive.played import Draw, Recorder
from dicehall.check.drive.rematch import accepting
from dicehall.check.judge.exam import Exam
from dicehall.check.judge.game import Game
from dicehall.check.run.trace import Run, printable
from dicehall.dice import parse_list

A_DAY = 86_400
MAX_ANSWERS = 2000
MAX_DRAWS = 5000
MAX_ATTEMPTS = 50


def parse_answers(text: str) -> list[str]:
    """Read `roll*3,hold`."""
    answers: list[str] = []
    for item in text.split(","):
        repeated = re.fullmatch(r"(.*)\*(\d{1,6})", item.strip())
        answers += [repeated[1]] * int(repeated[2]) if repeated else [item.strip()]
        if len(answers) > MAX_ANSWERS:
            raise ValueError(f"A list holds at most {MAX_ANSWERS:,} answers.")
    return answers


def parse_dice(text: str, exam: Exam) -> Sequence[int]:
    """A face that a die should not have is allowed if the program's does have it."""
    dice = exam.habits.dice.by_site.values() if exam.is_playable else ()
    own = {str(face) for die in dice for face in die.faces}
    if (words := text.replace(",", " ").split()) and set(words) <= own:
        return list(map(int, words))
    return parse_list(text, 1, max(exam.outline.sides))


def demonstrate(
    exam: Exam,
    faces: Sequence[int],
    answers: Sequence[str],
    show: Callable[[str], None],
    read: Callable[[], str | None],
) -> str:
    """Let a person play, once these answers are used. Returns why it stopped early."""
    habits = exam.habits if exam.is_playable else None
    player = _Person(exam, habits, faces, answers, show, read)
    run = player.played.run = exam.runner.play(player, wait=A_DAY)
    show(printable(run.text[player.shown :][:10_000]))
    if run.broke:
        raise blame.breakage(exam.runner.source, player.played, [], "")
    if player.lacked:
        return f"Its dice cannot show {player.lacked}, so it got the nearest face."
    if run.ended:
        return "" if player.played.draws else "It drew none of these dice."
    if player.played.reads and player.played.reads[-1].answer is None:
        return "There are no more answers, so it stops here."
    return "The list of dice has run out, so it stops here."


def real_run(game: Game, exam: Exam) -> str:
    """The transcript of a game with the program's own dice."""
    for attempt in range(MAX_ATTEMPTS):  # A game may end before it is long enough.
        player = _Typist(exam, exam.habits, game.random_moves(exam))
        run = exam.runner.play(player, seconds_later=attempt)
        if len(player.played.draws) >= game.least_rolls * game.outline.dice:
            break
    return run.transcript()


class _Typist(Recorder):
    """Gives these answers to the game's questions, and sees to all other prompts."""

    def __init__(self, exam: Exam, habits: Habits | None, moves: Iterator[str]) -> None:
        super().__init__(exam.outline, habits.dice.typed if habits else None)
        self.habits, self._moves = habits, moves
        self._key, self._left = "", list[str]()

    def take(self, run: Run, site: Site, own: int) -> int | None:
        if self.habits and site in self.habits.dice.by_site:
            self.played.draws.append(Draw(site, own, len(run.text)))
        return own if len(self.played.draws) < MAX_DRAWS else None

    def answer(self, run: Run, said: str) -> str | None:
        habits, reads = self.habits, len(self.played.reads)
        if not habits or reads > MAX_ANSWERS:
            return None
        if reads < len(habits.opening):
            return habits.opening[reads][1]
        prompt = prompts.signature(said)
        keys = habits.questions.get(prompt, habits.question_like(said))
        if prompt in habits.routine and not self._left:
            return habits.routine[prompt]
        is_over = prompts.offers_another_game(said) or prompts.is_pause(said)
        is_new = habits.questions and not (is_over or self._left)
        move = next(self._moves, None) if keys is not None or is_new else None
        if move is not None:
            self._key = (keys or {}).get(move, habits.key(move) or move)
            return self._key
        if prompts.is_pause(said) and not prompts.offers_another_game(said):
            return ""
        answer = prompts.leaving(said, "" if is_over else self._key, self._left)
        self._left.append(prompt)
        return answer


class _Person(_Typist):
    def __init__(
        self,
        exam: Exam,
        habits: Habits | None,
        faces: Sequence[int],
        answers: Sequence[str],
        show: Callable[[str], None],
        read: Callable[[], str | None],
    ) -> None:
        self._answers = deque(answers)
        super().__init__(exam, habits, (self._answers.popleft() for _ in answers))
        self._faces, self._show, self._read = iter(faces), show, read
        self._is_typed_for = bool(answers and habits)
        self._counted = cycle(habits.dice.counted if habits else (True,))
        self.shown = self.lacked = 0
        self._was_read = False

    def take(self, run: Run, site: Site, own: int) -> int | None:
        """If its dice were not found, every draw is one."""
        sides = max(self.outline.sides)
        dice = self.habits.dice if self.habits else None
        if dice and (site in dice.idle or not next(self._counted)):
            return self.noise(site)  # As in the check, so that a toss falls alike.
        known = dice.by_site if dice else {}
        kin = (die for die in known.values() if die.size == site.size)
        die = known.get(site) or next(kin, likeliest(site.size, sides))
        if (face := next(self._faces, None)) is None:
            return None
        nearest = min(die.faces, key=lambda own_face: abs(own_face - face))
        self.lacked = self.lacked if nearest == face else face
        value = die.value(die.faces.index(nearest))
        self.played.draws.append(Draw(site, value, len(run.text)))
        return value

    def read(self, run: Run, said: str) -> str | None:
        self._show(printable(run.text[self.shown :]))
        self.shown, self._was_read = len(run.text), False
        answer = super().read(run, said)
        if answer is not None and not self._was_read:
            self._show(f"{answer}\n")
        return answer

    def answer(self, run: Run, said: str) -> str | None:
        is_pause = self._is_typed_for and prompts.is_pause(said)
        if (self._answers and not self._is_own(said)) or (
            is_pause and len(self.played.reads) < MAX_ANSWERS
        ):
            return super().answer(run, said)
        if self._answers:
            return self._answers.popleft()
        self._was_read = True
        return self._read()

    def _is_own(self, said: str) -> bool:
        """Whether the next answer is typed as it stands, as between two games."""
        habits, answer = self.habits, self._answers[0]
        return not habits or (
            len(self.played.reads) >= len(habits.opening)
            and (
                answer in accepting(habits, said)
                or (prompts.signature(said), answer) in habits.opening
            )
        )
