"""The engine of a GM's own rules against a file of cases (or the one in OWN_CASES), and against published odds."""

import json
import os
from fractions import Fraction
from pathlib import Path

import pytest

from rules.outcomes import PASSING
from rules.own.engine import Setup, odds
from rules.own.throwing import throw
from tests.rules.own_checks import InOrder, rule

PATH = Path(os.environ.get("OWN_CASES") or Path(__file__).with_name("own-cases.jsonl"))
CASES = [json.loads(line) for line in PATH.read_text().splitlines() if line.strip()]


def named_odds(setup):
    return {setup.rule.outcome(key).name.ru: chance for key, chance in odds(setup).items()}


@pytest.mark.parametrize("name", sorted({case["rule"] for case in CASES}))
def test_outcome_tags_and_odds(name):
    for case in (each for each in CASES if each["rule"] == name):
        numbers = {key: case[key] for key in ("rating", "difficulty", "advantages", "disadvantages", "second")}
        setup, dice = Setup(rule(name), **numbers), InOrder(case["throws"])
        verdict = throw(setup, dice).verdict
        assert dice.left == [], case
        assert setup.rule.outcome(verdict.outcome).name.ru == case["outcome"], case
        assert sorted(each.tag.ru for each in verdict.tags) == sorted(case["tags"]), case
        assert named_odds(setup) == {key: Fraction(chance) for key, chance in case["odds"].items()}, case


def passing(name, rating, difficulty=None):
    chances = odds(Setup(rule(name), rating, difficulty))
    return 100 * float(sum(chance for key, chance in chances.items() if rule(name).outcome(key).tone in PASSING))


@pytest.mark.parametrize(("rating", "published"), [(0, [9.17, 31.67, 59.17]), (2, [23.17, 43.67, 33.17])])
def test_published_d6_against_two_d10(rating, published):
    chances = named_odds(Setup(rule("d6_against_d10s"), rating))
    assert [round(100 * float(chances[key]), 2) for key in ("success", "partial", "failure")] == published


def test_published_best_of_four_d6():
    chances = named_odds(Setup(rule("d6_best"), 4))
    assert [chances[key] * 1296 for key in ("failure", "partial", "success", "crit")] == [81, 544, 500, 171]


def test_published_3d6_under():
    published = [1.9, 4.6, 9.3, 16.2, 25.9, 37.5, 50, 62.5, 74.1, 83.8, 90.7, 95.4, 98.1]
    assert [round(passing("three_d6_under", rating), 1) for rating in range(4, 17)] == published


def test_published_one_six():
    published = [17, 31, 42, 52, 60, 67, 72, 77, 81, 84]
    assert [round(passing("d6_sixes", dice, 1)) for dice in range(1, 11)] == published


def test_published_exploding_d4():
    published = [75, 50, 25, 25, 19, 13, 6, 6, 5, 3, 2]
    assert [int(passing("exploding_alone", 4, goal) + 0.5) for goal in range(2, 13)] == published
