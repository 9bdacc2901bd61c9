"""Easy Win as a model, and the rolls to try under any rules."""

import random
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial
from itertools import product, zip_longest

from dicehall.model import verbs
from dicehall.model.script import Script
from dicehall.rules import Move
from dicehall.rules.easy_win import REQUIRED_ROLLS, Prize, Rules

ROLL, STOP = "roll", "stop"
MAX_ROLLS = 256


def play(rules: Rules, game: verbs.Verbs) -> None:
    state = rules.start()
    while not rules.is_over(state):
        if state.rolls and game.ask(ROLL, STOP) == STOP:
            return
        state = rules.apply(state, game.roll(rules.dice, rules.sides))
        game.show(money=state.money)


def script(rules: Rules, rolls: Sequence[Move], stop: bool = False) -> Script:
    """These rolls, or as many as the money allows; and then a no, if that is wanted."""
    moves: list[verbs.Move] = [move for faces in rolls for move in (ROLL, faces)]
    return verbs.script(partial(play, rules), moves[1:] + ([STOP] if stop else []))


def balances(script: Script) -> list[int]:
    return [show.value for show in script.shows]


def mixed(rolls: Sequence[Move], count: int = 30) -> list[Move]:
    return random.Random(0).choices(rolls, k=count)


def gain(rules: Rules, faces: Move) -> int:
    return rules.gain(rules.prize_for(faces))


def best_and_worst(rules: Rules) -> tuple[Move, Move]:
    ranked = by_gain(rules)
    return ranked[0], min(ranked, key=partial(gain, rules))


@cache
def by_gain(rules: Rules) -> list[Move]:
    return sorted(to_try(rules), key=partial(gain, rules), reverse=True)


@cache
def to_try(rules: Rules) -> list[Move]:
    """Every roll; or, if they are too many, a sample spread evenly over the prizes."""
    if rules.sides**rules.dice <= MAX_ROLLS:
        return list(product(range(1, rules.sides + 1), repeat=rules.dice))
    chance = random.Random(0)
    by_prize: defaultdict[Prize | None, dict[Move, None]] = defaultdict(dict)
    for _ in range(MAX_ROLLS):
        for prize in rules.prizes:
            for faces in _near(rules, prize, chance):
                by_prize[rules.prize_for(faces)][faces] = None
    in_turn = (faces for row in zip_longest(*by_prize.values()) for faces in row)
    return sorted([faces for faces in in_turn if faces][:MAX_ROLLS])


@cache
def required(rules: Rules) -> list[Move]:
    """A roll for each prize, for each place of a pair, and for a loss.

    The assignment's own rolls are kept wherever they still serve.
    """
    own = [r for r in REQUIRED_ROLLS if rules.dice == len(r) and max(r) <= rules.sides]
    first: dict[tuple[Prize | None, object], Move] = {}
    for faces in (*own, *to_try(rules)):
        first.setdefault(kind(rules, faces), faces)
    order = [*rules.prizes, None]
    return sorted(first.values(), key=lambda faces: order.index(rules.prize_for(faces)))


def kind(rules: Rules, faces: Move) -> tuple[Prize | None, tuple[int, ...]]:
    """A roll's prize and, for a pair among three dice, the pair's place."""
    prize, counts = rules.prize_for(faces), tuple(map(faces.count, faces))
    is_pair = prize and prize.alike == 2 and sorted(counts) == [1, 2, 2]
    return prize, counts if is_pair else ()


def _near(rules: Rules, prize: Prize, chance: random.Random) -> list[Move]:
    """Rolls that just win a prize, and rolls that just miss it."""
    rolls = []
    for alike in (prize.alike, prize.alike - 1):
        face = prize.face or chance.randint(1, rules.sides)
        faces = [face] * min(alike, rules.dice)
        free = range(len(faces) if prize.face or prize.alike > 1 else 0, rules.dice)
        faces += [
            chance.randint(1, rules.sides) for _ in range(rules.dice - len(faces))
        ]
        if prize.total:
            total = chance.choice(prize.total) + chance.randint(-1, 1)
            for die in free:
                faces[die] = max(1, min(rules.sides, faces[die] + total - sum(faces)))
        rolls.append(tuple(chance.sample(faces, len(faces))))
    return rolls
