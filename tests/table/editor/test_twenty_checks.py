"""Each check of own-checks.toml is put together through the editor's form, and then has the odds of its cases."""

from fractions import Fraction

import pytest

from characters.own_rules import definition_of
from rules.own.engine import Setup, odds
from tests.rules.own_checks import WRITTEN, definition_data, rule_data
from tests.rules.test_own_cases import CASES
from tests.table.editor.page import EditorPage

MAIN = "checks.main."


def answers_of(rule, counter):
    dice, goal = rule["dice"], rule["goal"]
    answers = {"rating": rule["rating"], "more_dice" if rule["rating"] == "count" else "count": dice["count"]}
    if "ladder" in dice:
        answers["ladder"] = ", ".join(map(str, dice["ladder"]))
    else:
        answers["die"] = "fate" if dice["lowest"] == -1 else dice["sides"]
    answers |= {name: dice[name] for name in ("explode", "times", "one_counts") if name in dice}
    if rule["rating"] == "count":
        answers["empty"] = dice["empty"]
    if second := rule.get("second"):
        answers |= {"second": second["role"], "second_counter": counter if "counter" in second else ""}
        answers |= {"second_count": second["count"], "second_sides": second["sides"]}
    if "keep" in rule:
        answers |= {"reading": "best", "keep": rule["keep"]}
    if hits := rule.get("hits"):
        answers |= {"reading": "hits", "ones_cancel": hits["ones_cancel"], "pair": hits["pair"]}
        answers |= {"hits_on": hits["on"]} if hits["on"] else {"hits_from": "difficulty"}
    answers |= {"most": rule.get("most", ""), "compare": goal["compare"], "goal": goal["of"]}
    if "number" in goal:
        answers["goal_number"] = goal["number"]
    advantage = rule.get("advantage", {"does": "nothing"})
    names = {"does": "advantage", "most": "advantage_most", "sides": "advantage_sides", "cancel": "cancel"}
    answers |= {name: advantage[key] for key, name in names.items() if key in advantage}
    if degrees := rule.get("degrees"):
        answers |= {"degrees": "tens"} if degrees == "tens" else {"degrees": "margin", "degree": degrees}
    if "again" in rule:
        answers |= {"again": "misses", "again_counter": counter, "again_change": 1, "keeps_second_ones": True}
    return answers


def start_of(margin):
    if not isinstance(margin, int):
        return {"start": margin or "special"}
    return {"start": "over" if margin > 0 else "short", "by": abs(margin)} if margin else {"start": "goal"}


def set_outcomes(page, rule):
    outcomes = f"{MAIN}outcomes"
    while len(page.rows(outcomes)) > len(rule["outcomes"]):
        page.press(f"remove {page.rows(outcomes)[0]}")
    while len(page.rows(outcomes)) < len(rule["outcomes"]):
        page.press(f"add {outcomes}")
    keys = {}
    for row, outcome in zip(page.rows(outcomes), rule["outcomes"], strict=True):
        page.fill(row, name=outcome["name"], tone=outcome["tone"], **start_of(outcome["margin"]))
        keys[outcome["key"]] = row.split(".")[-2]
    return keys


def add_special(page, special, keys):
    row = page.press(f"add {MAIN}specials")
    for at, each in enumerate(special["when"]):
        fact = page.press(f"add {row}when") if at else page.rows(f"{row}when")[0]
        if each["fact"] in ("hits", "ones2", "tops2", "doubles"):
            page.fill(fact, fact=f"{each['fact']}={each['number']}")
        else:
            page.fill(fact, **each | {"share_of": each["share_of"] or ""})
    then = {"then": special.get("then", "outcome")} | ({"tag": special["tag"]} if "tag" in special else {})
    page.fill(row, **then, **({"outcome": keys[special["outcome"]]} if "outcome" in special else {}))


@pytest.mark.parametrize("name", WRITTEN)
def test_it_can_be_put_together(seat_table, name):
    gm, wanted = seat_table("two_d6").gm, rule_data(name)
    page, group = EditorPage(gm), definition_data(wanted)["sheet"]["groups"][0]
    page.press("show sheet.")
    counter = page.press("add sheet.counters")
    page.fill(counter, name="Stress").fill("sheet.groups.attribute.", least=group["least"], most=group["most"])
    page.press(f"show {MAIN}")
    page.fill(MAIN, **answers_of(wanted, counter.split(".")[-2]))
    keys = set_outcomes(page, wanted)
    for special in wanted["specials"]:
        add_special(page, special, keys)
    assert page.save().is_saved or page.confirm().is_saved

    (rule,) = definition_of(gm.viewer.campaign).checks
    cases = [case for case in CASES if case["rule"] == name]
    assert cases
    for case in cases[:6]:
        numbers = {key: case[key] for key in ("rating", "difficulty", "advantages", "disadvantages", "second")}
        chances = {rule.outcome(key).name.ru: chance for key, chance in odds(Setup(rule, **numbers)).items()}
        assert chances == {key: Fraction(chance) for key, chance in case["odds"].items()}, case
    assert [each.tag and each.tag.ru for each in rule.specials] == [each.get("tag") for each in wanted["specials"]]
    assert (rule.degrees, bool(rule.again)) == (wanted.get("degrees"), "again" in wanted)
