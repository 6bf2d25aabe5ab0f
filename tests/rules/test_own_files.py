"""Rules as data: what is refused and where, the file, and a rule in words."""

import json
import random
from pathlib import Path

import pytest

from rules.attempts import Attempt, SkillFacts
from rules.dice.draws import Draws
from rules.own import files
from rules.own.flaws import RulesError
from rules.own.presets import presets
from rules.own.sentence import read_back
from rules.own.survey import impossible_outcomes
from rules.own.system import OwnSystem
from rules.own.validation import checked
from tests.rules.own_checks import definition_data, rule_data


@pytest.mark.parametrize("key", presets())
def test_a_preset_is_a_good_rules_file_whose_outcomes_can_all_happen(key):
    file = presets()[key].file
    assert files.read(file.written()) == file
    assert len(file.written()) < 8000
    assert not any(each.is_never for rule in file.rules.checks for each in impossible_outcomes(file.rules, rule))


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"dice": {"count": 31}}, "checks › 1 › dice › count: The limit of dice is 30."),
        ({"dice": {"sides": 101}}, "checks › 1 › dice › sides: The limit of sides is 100."),
        ({"dice": {"count": 30}}, "checks › 1 › dice › count: The limit of dice is 30."),  # with its extra die
        ({"specials": [{"when": [{"fact": "ones"}], "then": "worse"}] * 13}, "The limit of special cases is 12."),
        ({"outcomes": [{"key": "a", "name": "A", "tone": "success"}] * 11}, "The limit of outcomes is 10."),
        ({"outcomes": [{"key": "a", "name": "A", "tone": "success", "margin": 0}]}, "the last takes all the rest"),
        ({"dice": {"count": 20, "sides": 100, "explode": "up"}}, "checks › 1 › dice: The limit of work for the odds"),
        ({"specials": [{"when": [{"fact": "ones"}], "outcome": "gone"}]}, "1 › outcome: These rules have no “gone”."),
        ({"specials": [{"when": [{"fact": "ones2"}], "then": "worse"}]}, "fact: This check has no such fact."),
        ({"dice": {"count": "2"}}, "count: A whole number is needed."),
        ({"script": "x"}, "checks › 1 › script: Rules have no such setting."),
    ],
)
def test_a_refusal_names_the_place_and_the_limit(change, said):
    with pytest.raises(RulesError) as refusal:
        checked(definition_data(rule_data("two_d6") | change))
    assert said in refusal.value.words.en


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (b'"version": 1', b'"version": 2', "version: A newer Prival"),
        (b'"prival-rules"', b'"other"', "not a rules file of Prival"),
        (b'"version": 1,', b'"version": 1', "not JSON at line 4 column 3"),
        (b'"group": "attribute"', b'"group": "moves"', "skills › 1 › group: These rules have no “moves”."),
        (b'"key": "grace"', b'"key": "might"', "skills › 2 › key: This is here twice."),
        (b'"margin": 3', b'"margin": -3', "rules › checks › 1 › outcomes: Outcomes go"),
        (b"{", b"[" * 5000, "not JSON"),
        (b"{", b"{" + b" " * 2**20, "The limit of a rules file is 1024 KB."),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused_with_the_place(old, new, said):
    with pytest.raises(RulesError) as refusal:
        files.read(presets()["two_d6"].file.written().replace(old, new, 1))
    assert said in refusal.value.words.en


ODD_VALUES = [
    None,
    True,
    0,
    -1,
    1,
    2,
    30,
    999,
    10**30,
    1.5,
    "",
    "rest",
    "\0",
    "я" * 99,
    "%s{",
    [],
    {},
    [[]],
    "attribute",
]
ODD_VALUES += ["size", "count", "goal", "nothing", "against", "both", "tens_die", "<", "lead", "doubles"]


def places(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


def test_a_damaged_file_is_refused_or_plays():
    luck, refused, played = random.Random(13), 0, 0
    whole = [
        json.dumps({"format": "prival-rules", "version": 1} | each.file.model_dump(mode="json"))
        for each in presets().values()
    ]
    for _attempt in range(600):
        data = json.loads(luck.choice(whole))
        holder, key = luck.choice(list(places(luck.choice([data, data["rules"], data["rules"]["checks"]]))))
        holder[key] = luck.choice(ODD_VALUES)
        try:
            file = files.read(json.dumps(data).encode())
        except RulesError as error:
            refused += bool(error.words.ru and error.words.en)
            continue
        system = OwnSystem(file.rules)
        check = system.check(Attempt(SkillFacts("x", file.rules.main_group.key, {"ru": "x"}), {}, {"x": 4}))
        played += check.resolve(Draws("seed")).outcome in check.odds()
    assert refused + played == 600
    assert min(refused, played) > 30


def test_the_manuals_example_is_a_rules_file():
    manual = (Path(__file__).parents[2] / "docs" / "rules-file.md").read_text(encoding="utf-8")
    assert files.read(manual.split("```json")[1].split("```")[0].encode()).skills[0].key == "wits"


def test_a_rule_reads_back_in_both_languages():
    text = read_back(presets()["two_d6"].rules.checks[0]).text
    assert text.ru.startswith("Брось 2d6, прибавь значение. 6 и меньше — Провал, 7–9 — Успех с ценой, 10 и больше —")
    assert text.en.startswith("Roll 2d6, add the rating. 6 or less — Failure, 7–9 — Partial success, 10 or more —")
    under = rule_data("two_d6") | {"goal": {"compare": "<", "of": "number", "number": 8}}
    bands = read_back(checked(definition_data(under)).checks[0]).bands
    assert [band.reach.en for band in bands] == ["8 or more", "5–7", "4 or less"]


def test_outcomes_that_cannot_happen_are_found():
    rule = rule_data("two_d6")
    rule["outcomes"].append({"key": "miracle", "name": "Miracle", "tone": "crit_success"})
    rule["specials"] = [{"when": [{"fact": "natural", "number": 13}], "outcome": "miracle"}]
    data = definition_data(rule)
    data["sheet"]["groups"][0] |= {"least": -1, "most": 5}
    definition = checked(data)
    found = [
        (each.outcome.key, each.ratings, each.is_never) for each in impossible_outcomes(definition, *definition.checks)
    ]
    assert found == [("failure", [5], False), ("miracle", list(range(-1, 6)), True)]
