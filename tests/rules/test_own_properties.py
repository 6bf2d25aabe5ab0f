"""Random definitions: their odds against every throw listed and against icepool, and what they keep secret."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import count, islice, product
from math import prod
from types import SimpleNamespace

import icepool
import pytest

from rules.attempts import Attempt, SkillFacts
from rules.dice.draws import Draws, draws_showing
from rules.own.engine import Setup, odds
from rules.own.flaws import RulesError
from rules.own.presets import presets
from rules.own.sentence import FACTS, SIGNS, read_back
from rules.own.system import OwnSystem
from rules.own.throwing import readers_of, throw
from rules.own.validation import checked
from tests.rules import own_checks
from tests.rules.own_checks import definition_data

OUTCOMES = [
    {"key": "great", "name": "%(x)s {0}", "tone": "crit_success", "margin": 3},
    {"key": "fine", "name": "Fine", "tone": "success", "margin": 0},
    {"key": "poor", "name": "Poor", "tone": "failure", "margin": "rest"},
    {"key": "odd", "name": "Odd", "tone": "partial"},
]


def random_rule(luck):
    pick = luck.choice

    def special():
        when = {"fact": pick([*FACTS]), "compare": pick([*SIGNS]), "number": pick([1, 1, 2, 4])}
        then = pick([{"outcome": "odd"}, {"then": "better"}, {"then": "worse"}, {"then": "tag", "tag": "%d {x}"}])
        return {"when": [when | {"share_of": pick([None, None, None, "goal", "pool"])}]} | then

    rating, does = pick(["total", "goal", "count", "size"]), pick(["nothing", "extra_die", "pool", "step", "add_die"])
    dice = {"count": pick([1, 2]), "sides": pick([2, 3, 4]), "lowest": pick([1, 1, 0, -1]), "times": pick([1, 2])}
    dice |= {"explode": pick(["never", "never", "up", "both"]), "empty": pick(["one_die", "worst_of_two", "no_dice"])}
    hits = {"on": pick([None, 2, 3]), "ones_cancel": pick([True, False]), "pair": pick([0, 2])}
    return {
        "key": "main",
        "name": "Random",
        "dice": dice | {"ladder": [2, 3, 4] if rating == "size" or does == "step" else []},
        "second": pick([None, {"count": pick([1, 2]), "sides": 3, "role": pick(["join", "replace", "against"])}]),
        **pick([{}, {"keep": pick([1, 2])}, {"hits": hits}]),
        "most": pick([None, None, 4]),
        "rating": rating,
        "goal": {"compare": pick([">=", ">", "<=", "<"]), "of": pick(["number", "difficulty", "rating"]), "number": 2},
        "advantage": {"does": does, "sides": 2},
        "outcomes": OUTCOMES,
        "specials": [special() for _each in range(pick([0, 1, 2]))],
        "degrees": pick([None, 2, "tens"]),
        "again": {"name": "Push", "dice": pick(["all", "chosen", "misses"]), "after_failure": True},
    }


def random_definitions(luck):
    for _attempt in count():
        data = definition_data(random_rule(luck))
        data["sheet"]["groups"][0] |= {"least": 0, "most": 2, "untrained": None}
        with suppress(RulesError):
            yield checked(data)


class Scripted:
    """Shows the faces it was given, and stops at the first die beyond them."""

    def __init__(self, faces):
        self.faces = iter(faces)

    def face(self, name, sides):
        if (face := next(self.faces, None)) is None:
            raise LookupError(sides)
        return face


def every_throw(setup):
    chances, waiting = Counter(), [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        try:
            chances[throw(setup, Scripted(faces)).verdict.outcome] += chance
        except LookupError as asked:
            (sides,) = asked.args
            waiting += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return chances


@pytest.fixture(scope="module")
def definitions():
    return list(islice(random_definitions(random.Random(13)), 150))


def test_odds_are_those_of_every_throw(definitions):
    luck, compared = random.Random(1), 0
    for definition in definitions:
        setup = Setup(definition.checks[0], *(luck.randint(*each) for each in [(-1, 3), (1, 5), (0, 1), (0, 1)]))
        if prod(len(reader.die.weights()) for reader in readers_of(setup)) <= 300:
            compared += 1
            assert odds(setup) == every_throw(setup), setup
    assert compared > 100


@pytest.mark.parametrize("seed", range(20))
def test_kept_and_exploding_dice_agree_with_icepool(seed):
    luck = random.Random(seed)
    dice, sides, times = luck.randint(2, 7), luck.choice([4, 6, 10]), luck.randint(0, 2)
    keep, compare = luck.randint(1, min(dice, 4)), luck.choice([">=", "<="])
    goal = luck.randint(keep, keep * sides)
    thrown = {"count": dice, "sides": sides} | ({"explode": "up", "times": times} if times else {})
    rule = {"key": "main", "name": "Keep", "dice": thrown, "keep": keep, "goal": {"compare": compare}}
    definition = checked(definition_data(rule | {"outcomes": OUTCOMES[1:3]}))
    pool = icepool.d(sides).explode(depth=times).pool(dice)
    passes = pool.highest(keep).sum() >= goal if compare == ">=" else pool.lowest(keep).sum() <= goal
    assert odds(Setup(definition.checks[0], 0, goal)).get("fine", 0) == passes.probability(True)


@pytest.mark.parametrize("seed", range(10))
def test_hits_agree_with_icepool(seed):
    luck = random.Random(seed)
    dice, face = luck.randint(1, 30), luck.randint(2, 10)
    hits = dice @ icepool.d10.map(lambda shown: (shown >= face) - (shown == 1))
    assert odds(Setup(own_checks.rule("d10_ones_cancel"), dice, face))["success"] == (hits >= 1).probability(True)


def attempt_at(definition, **inputs):
    group = definition.main_group
    rating = definition.ratings(group)[len(definition.ratings(group)) // 2]
    return Attempt(SkillFacts("skill", group.key, {"ru": "Навык"}), {"own_second": 2}, {"skill": rating}, inputs=inputs)


def seen_with_a_veiled_difficulty(system, attempt, draws):
    check = system.check(attempt)
    result = check.resolve(draws)
    dice = result.marks, result.dice, result.terms, result.total, result.tags, result.notes
    return dice, check.dice, system.offer(attempt, draws, is_veiled=True), system.costs(attempt)


def test_nothing_beside_the_dice_tells_of_the_difficulty(definitions):
    shipped = [*(each.rules for each in presets().values()), *map(own_checks.definition, own_checks.WRITTEN)]
    for number, definition in enumerate([*definitions, *shipped]):
        system, draws = OwnSystem(definition), Draws(str(number))
        attempts = [attempt_at(definition, difficulty=difficulty) for difficulty in (-3, 1, 2, 4, 6, 30)]
        first, *others = (seen_with_a_veiled_difficulty(system, attempt, draws) for attempt in attempts)
        assert others == [first] * len(others), definition


def test_every_result_and_rule_can_be_told_with_a_gms_words_as_text(definitions):
    told = set()
    for number, definition in enumerate(definitions):
        system, attempt = OwnSystem(definition), attempt_at(definition, difficulty=2, advantages=1, bonus=1)
        result = system.check(attempt).resolve(Draws(str(number)))
        phrases = [*result.tags, *result.notes, *result.target_notes, *result.consequences, result.reason]
        phrases += [
            system.outlook(attempt).caption,
            *system.describe(attempt.inputs),
            *(label for label, _value in result.terms),
        ]
        told |= {system.word(each, language) for each in phrases for language in ("ru", "en")}
        assert result.outcome in system.spec.outcomes
        text = read_back(definition.checks[0], definition).text
        assert "%(x)s {0}" in text.ru
        assert "%(x)s {0}" in text.en
    assert {"%d {x}", "%d {x}."} <= told


def test_rolling_again_keeps_both_throws_and_costs_what_the_rules_say():
    system = OwnSystem(own_checks.definition("d6_sixes"))
    attempt = replace(attempt_at(system.definition, difficulty=2), ratings={"skill": 2})
    first = [[6], [3], [1], [4]]  # the last two are of the second colour
    offered = system.offer(attempt, own_checks.InOrder(first), is_veiled=False)
    assert tuple(offered.dice) == ("check-1", "second-1")
    assert (offered.accepts(["check-1"]), offered.accepts(["second-1", "check-1"])) == (False, True)

    pushed = replace(attempt, inputs=attempt.inputs | {"again": list(offered.dice)})
    in_order = own_checks.InOrder([[6], [3, 6], [1], [4, 2]])
    result = system.check(pushed).resolve(SimpleNamespace(face=cache(in_order.face)))
    assert [(die.face, die.is_kept) for die in result.dice] == [(6, 1), (3, 0), (1, 1), (4, 0), (6, 1), (2, 1)]
    assert (result.total, result.outcome) == (2, "main-success")
    assert [(cost.key, cost.amount) for cost in system.costs(pushed)] == [("own_second", 1)]
    assert (system.costs(attempt), system.offer(pushed, Draws("x"), is_veiled=False)) == ([], None)


@pytest.mark.parametrize("key", ["two_d6", "best_d6", "sixes", "fudge", "d100"])
def test_the_odds_of_a_second_throw_are_those_of_every_way_that_it_can_fall(key):
    data = presets()[key].rules.data()
    data["checks"][0]["again"] = {"name": "Again", "dice": "chosen", "most": 2}
    system = OwnSystem(checked(data))
    attempt = attempt_at(system.definition, difficulty=1, advantages=1)
    attempt = replace(attempt, ratings={attempt.skill.ref: 40 if key == "d100" else 2})
    for seed in "abc":
        draws = Draws(seed)
        chosen = dict([*system.offer(attempt, draws, is_veiled=False).dice.items()][:2])
        pushed = replace(attempt, inputs=attempt.inputs | {"again": list(chosen)})
        dice = [die for die in system.check(pushed).resolve(draws).dice if die.name.is_again]
        ways = Counter()
        for faces in product(*(range(1, die.sides + 1) for die in dice)):
            fixed = {str(die.name): draws_showing(face, die.sides)[0] for die, face in zip(dice, faces, strict=True)}
            ways[system.check(pushed).resolve(Draws(seed, fixed)).outcome] += 1
        exact = {outcome: Fraction(count, ways.total()) for outcome, count in ways.items()}
        assert system.second_throw(pushed, draws).odds == exact
