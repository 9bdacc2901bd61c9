"""Choose the Easy Win rolls to try, under any rules."""

import random
from collections import defaultdict
from itertools import product, zip_longest

from dicehall.rules import Move
from dicehall.rules.easy_win import REQUIRED_ROLLS, Prize, Rules

MAX_ROLLS = 256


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


def required(rules: Rules) -> list[Move]:
    """The assignment's six rolls; or, where the dice differ, one for each prize."""
    if rules.dice == 3 and rules.sides >= 5:
        return list(REQUIRED_ROLLS)
    first = {rules.prize_for(faces): faces for faces in reversed(to_try(rules))}
    return [first[prize] for prize in (*rules.prizes, None) if prize in first]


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
