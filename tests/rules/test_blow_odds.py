"""The chance to hit is what judging every pair of throws gives."""

from fractions import Fraction
from itertools import product

import pytest

from rules import SYSTEMS
from rules.attempts import Attempt, SkillFacts
from rules.blows import Side
from rules.own.presets import presets
from rules.own.system import OwnSystem


class Faces:
    def __init__(self, faces):
        self.faces, self.dealt = iter(faces), {}

    def face(self, name, sides):
        if name not in self.dealt:
            self.dealt[name] = next(self.faces, 1)
        return self.dealt[name]


def attempt(kind, rating, stats=None, /, **inputs):
    return Attempt(SkillFacts("it", kind, {"ru": "it"}), stats or {}, {"it": rating}, inputs=inputs)


def sides(system, attempt):
    check = system.check(attempt)
    results = [check.resolve(Faces(faces)) for faces in product(*(range(1, each + 1) for each in check.dice))]
    return [Side.of(result, system.spec.outcomes[result.outcome].tone, attempt) for result in results]


def listed(system, attack, defence):
    blows, shares = system.blows, []
    for side in sides(system, attack):
        if ending := blows.without_defence(side):
            shares.append(Fraction(ending.is_hit))
            continue
        against = sides(system, Attempt(**vars(defence) | {"inputs": defence.inputs | blows.against(side)}))
        shares.append(Fraction(sum(blows.with_defence(side, each).is_hit for each in against), len(against)))
    return sum(shares) / len(shares)


@pytest.mark.parametrize("only_a_total", [False, True])
@pytest.mark.parametrize("entered", [{}, {"advantages": 2}, {"difficulty": 9}, {"automatic": True}])
def test_d10(only_a_total, entered):
    system = SYSTEMS["d10"]({"crit_must_beat_difficulty": only_a_total})
    attack = attempt("skill", 3, {"crit_threshold": 7, "tired": True}, kind="attack", **entered)
    defence = attempt("skill", 6, {"crit_threshold": 9}, kind="defence", reaction=True, other_mod=1)
    assert system.blows.chance(attack, defence) == listed(system, attack, defence)


@pytest.mark.parametrize(
    ("preset", "ratings", "inputs"),
    [("d100", (45, 60), {}), ("ladder", (8, 6), {}), ("ladder", (8, 10), {"difficulty": 4}), ("sixes", (2, 1), {})],
)
def test_a_defence_check_under_own_rules(preset, ratings, inputs):
    system = OwnSystem(presets()[preset].rules)
    kind = system.definition.main_group.key
    attack, defence = attempt(kind, ratings[0], **inputs), attempt(kind, ratings[1])
    assert 0 < system.blows.chance(attack, defence) == listed(system, attack, defence) < 1
