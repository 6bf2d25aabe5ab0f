"""The rules page."""

import re
from itertools import product

import pytest
from django.test import Client

from rules.d10.check import Check as D10Check
from rules.d10.tables import Kind
from rules.step.check import Check as StepCheck
from rules.step.tables import Hook
from tests.support.table import HTMX, form_data, html, text

COUNTS = {"d10": {"D": 26, "A": 29}, "step": {"S": 22, "B": 20}}
STATED_BY_THE_RULEBOOK = {"A1", "A7", "A23", "A25", "A29", "B5", "B16"}
CHECKS = {
    "d10": [
        D10Check(kind, 6, 2, base, crit_threshold=9, auto_success=automatic, crit_must_beat_difficulty=must_beat)
        for kind, base, automatic, must_beat in product(Kind, (None, 15, 30), (False, True), (False, True))
    ],
    "step": [StepCheck(kind, die, hook=hook) for kind, die, hook in product(("basic", "special"), (None, 0, 8), Hook)],
}


def answer(page):
    return text(page.select_one("#try-answer [data-chance]"))


def charts(page):
    return [[text(figure) for figure in chart.select("[data-chance]")] for chart in page.select("#try table")]


def table_rules(page):
    return [text(value) for value in page.select("#table-rules dd")]


def test_every_reason_has_its_place_on_the_page(table):
    system = table.campaign.system
    reasons = {check.judge([face] * len(check.dice)).reason for check in CHECKS[system] for face in range(1, 11)}
    reasons |= {"neutral"} if system == "step" else set()  # what a Corruption card says in place of the rules' reason
    page = table.a.page("rules")
    assert reasons == {anchor["id"] for anchor in page.select(".statements [id]")}
    ids = [element["id"] for element in page.select("[id]")]
    assert len(ids) == len(set(ids))


def test_a_card_links_to_the_rule_behind_it(d10, dice):
    dice.show(7)
    link = d10.a.card(d10.a.roll("athletics", difficulty=15)).select_one("[data-reason]")["href"]
    path, anchor = link.split("#")
    assert "A tie is a failure" in text(html(d10.a.client.get(path)).find(id=anchor).parent)


def test_every_statement_is_there_and_our_rulings_are_marked(table):
    marked, plain = set(), set()
    for item in table.a.page("rules").select("[data-covers]"):
        (marked if item.select_one("[data-ruling]") else plain).update(item["data-covers"].split())
    counts = COUNTS[table.campaign.system]
    statements, rulings = ({f"{letter}{index + 1}" for index in range(count)} for letter, count in counts.items())
    assert statements <= plain
    assert rulings <= marked | plain
    assert marked == rulings - STATED_BY_THE_RULEBOOK


def test_the_page_is_wholly_in_russian(table):
    page = html(table.a.client.get(table.a.url("rules"), headers={"Accept-Language": "ru"}))
    assert "Когда бросать" in text(page.main)
    assert re.findall("[A-Za-z]{2,}", text(page.main)) == []
    assert not any("," in rect["x"] + rect["width"] for rect in page.select("#try rect"))


def test_it_opens_with_the_rulebooks_example(d10):
    page = d10.a.page("rules")
    assert answer(page) == "30%"
    assert charts(page) == [["90%", "80%", "30%", "0%", "0%", "0%"], ["9%", "9%", "30%", "51%", "100%"]]
    assert [text(row.th) for row in page.select("#try table [aria-current]")] == ["15 · Might work", "A plain roll"]
    boxes = [(rect["x"], rect["width"]) for rect in page.select("#try-answer rect")]
    assert boxes == [("0.00%", "30.00%"), ("30.00%", "60.00%"), ("90.00%", "10.00%")]


@pytest.mark.parametrize(
    ("query", "chance"),
    [
        ({"mod": 4}, "70%"),
        ({"bonus": 1, "skill": 3}, "50%"),
        ({"reaction": "on"}, "9%"),
        ({"base": 5, "tired": "on"}, "80%"),
        ({"kind": "attack", "base": 20, "advantages": 1}, "19%"),
        ({"kind": "attack", "base": 20, "crit_threshold": 7}, "30%"),
        ({"kind": "attribute", "attribute": 4}, "30%"),
    ],
)
def test_trying_a_d10_check(d10, query, chance):
    assert answer(d10.a.page("rules", **query)) == chance


def test_an_attribute_check_is_charted_by_attribute(d10):
    assert charts(d10.a.page("rules", kind="attribute"))[0] == [f"{tens * 10}%" for tens in range(10)]


def test_a_number_that_cannot_matter_is_put_away(d10):
    def hidden(**query):
        return [field["name"] for field in d10.a.page("rules", **query).select("#try [hidden] input")]

    assert hidden(kind="attack") == []
    assert hidden(kind="skill") == ["crit_threshold"]
    assert hidden(kind="attribute", skill="x") == ["base", "crit_threshold"]  # an error stays in sight


def test_trying_a_step_check(step):
    assert charts(step.a.page("rules")) == [
        ["0%", "25%", "50%", "62.5%", "70%", "75%"],
        ["25%", "50%", "62.5%", "70%", "75%"],
    ]
    assert answer(step.a.page("rules", die=12, shield="on", disadvantages=1)) == "70%"
    assert answer(step.a.page("rules", die=0)) == "0%"


def test_the_page_follows_the_table_rules(d10):
    query = {"base": 10, "disadvantages": 2}
    before = d10.a.page("rules", **query)
    assert (answer(before), table_rules(before)) == ("64%", ["not in force"] * 4 + ["1"])
    d10.gm.do("settings", name="Тракт", two_disadvantages_roll_three="on", auto_success_cost=3)
    after = d10.a.page("rules", **query)
    assert answer(after) == "51.2%"
    assert table_rules(after) == ["not in force", "in force", "not in force", "not in force", "3"]


def test_the_form_works_with_htmx_and_without(table):
    sent = form_data(table.a.page("rules").select_one("#try")) | {"advantages": 1}
    whole = table.a.page("rules", **sent)
    partial = html(table.a.client.get(table.a.url("rules"), sent, headers=HTMX))
    assert partial.find() == whole.select_one("#try")
    assert answer(whole) == {"d10": "51%", "step": "70%"}[table.campaign.system]


@pytest.mark.parametrize(
    "typed", ["-1", "21", "9" * 5000, "два", "1\0", "", '"><b>'], ids=lambda typed: ascii(typed[:5])
)
def test_bad_input_is_named_and_kept(table, typed):
    page = table.a.page("rules", advantages=typed)
    field = page.select_one("[name=advantages]")
    assert field.get("value", "") == typed
    assert text(page.find(id=field["aria-describedby"]))
    assert charts(page) == []


def test_only_a_gm_is_offered_the_settings_and_outsiders_get_nothing(table):
    assert table.gm.page("rules").select_one("#table-rules a")["href"] == table.gm.url("settings")
    assert not table.a.page("rules").select("#table-rules a")
    assert Client().get(table.a.url("rules")).status_code == 404


def test_a_charts_counts_agree_with_their_russian_nouns(table):
    page = html(table.a.client.get(table.a.url("rules"), headers={"Accept-Language": "ru"}))
    labels = {text(head).split(" · ")[0] for head in page.select("#try th")}
    assert labels >= {"2 Помехи", "1 Помеха", "1 Преимущество", "2 Преимущества"}
