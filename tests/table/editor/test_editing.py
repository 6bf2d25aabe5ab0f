"""The editor's draft: what it shows, what it keeps, and what it refuses."""

import random

import pytest
from django.db import connection

from characters.own_rules import definition_of, rules_file
from rules.own import engine, fold
from rules.own.presets import presets
from table.editor import preview
from table.editor.editor import Editor, first_draft
from tests.support.table import HTMX, form_data, html
from tests.table.editor.page import EditorPage

MAIN = "checks.main."


@pytest.fixture
def table(seat_table):
    return seat_table("two_d6")


@pytest.mark.parametrize("key", presets())
def test_a_preset_passes_through_every_tab_unchanged(seat_table, key):
    gm = seat_table(key).gm
    before, page = rules_file(gm.viewer.campaign), EditorPage(gm)
    assert Editor(gm.viewer.campaign, first_draft(gm.viewer.campaign)).file == before
    for command in ("roll", "show sheet.", "show play."):
        page.press(command)
    assert page.form.select("#trial-card .die")
    assert not page.form.select("[data-unsaved]")
    assert page.save().is_saved
    assert rules_file(gm.viewer.campaign) == before


def test_the_sentence_odds_and_warnings_follow_the_answers(table):
    page = EditorPage(table.gm)
    assert "6 or less — Failure; 7–9 — Partial success; 10 or more — Success." in page.says("#sentence")
    assert "+1 27.8% 44.4% 27.8%" in page.says("#figures")
    assert not page.says("[data-warning]")
    page.set(MAIN, goal_number=6)
    assert "+1 16.7% 41.7% 41.7%" in page.says("#figures")
    assert page.says("[data-warning]") == "“Failure” cannot happen on a plain roll at +4."
    page.set("trial.", net="advantages")
    assert "0 10.6% 37% 52.3%" in page.says("#figures")
    page.set(page.press(f"add {MAIN}outcomes"), by=50)
    assert "“Critical success” never happens" in page.says("[data-warning]")
    assert definition_of(table.gm.viewer.campaign) == presets()["two_d6"].rules


def test_a_trial_roll_keeps_its_luck_and_is_not_stored(table):
    page = EditorPage(table.gm)
    page.press("roll")
    dice = [each["aria-label"] for each in page.form.select("#trial-card .die")]
    page.set(MAIN, goal_number=50)
    assert [each["aria-label"] for each in page.form.select("#trial-card .die")] == dice
    assert (len(dice), page.says("[data-verdict]"), table.campaign.rolls.count()) == (2, "Failure", 0)


def test_an_answer_that_is_not_asked_for_waits_and_does_no_harm(table):
    page = EditorPage(table.gm).set(MAIN, explode="up", times="many")
    assert "Enter a whole number" in page.says("#flaw")
    assert not page.set(MAIN, explode="never").says("#flaw")
    assert page.set(MAIN, explode="up").form.find(id=f"{MAIN}times")["value"] == "many"


def test_a_refused_save_opens_the_tab_of_its_flaw(table):
    page = EditorPage(table.gm).set(MAIN, reading="hits")
    page.press("show sheet.")
    assert page.save().response.status_code == 422
    assert "let an Advantage add one more die" in page.says("[aria-labelledby=question-5]")
    assert "Check › question 5" in page.says("#sentence")


def test_four_kinds_of_check_and_no_more(table):
    page = EditorPage(table.gm)
    for count in (3, 4, 5):
        page.set(page.press("add checks"), name=f"With {count}", count=count)
    assert not page.form.find(id="add-checks")
    refused = table.gm.post("rules-editor", **form_data(page.form), do="add checks")
    assert (refused.status_code, refused.text) == (422, "The limit of kinds of check is 4.")
    assert page.save().is_saved
    assert [rule.dice.count for rule in definition_of(table.gm.viewer.campaign).checks] == [2, 3, 4, 5]


def test_special_cases_are_reordered_and_never_point_at_another_outcome_unasked(table):
    page = EditorPage(table.gm)
    first, second = (page.press(f"add {MAIN}specials") for _each in range(2))
    page.set(second, then="outcome", outcome="partial").press(f"up {second}")
    assert page.rows(f"{MAIN}specials") == [second, first]
    page.press(f"remove {MAIN}outcomes.partial.")
    assert page.says("#flaw") == "Choose the outcome."


def test_a_pasted_list_becomes_skills_and_the_fight_can_name_them(table):
    page = EditorPage(table.gm)
    page.press("show sheet.")
    group = page.press("add sheet.groups")
    for wrong, reason in [("Wits", "listed twice"), ("Run + Legs", "not among the attributes"), ("x" * 81, "up to 80")]:
        assert reason in page.set(group, skills=wrong).says("#flaw")
    page.set(group, adds_attribute=True, skills="1. Run + might\r\n- Lore (old, new), <b>C++</b>;\n\n")
    page.press("show play.")
    page.set(page.press("add play.rungs"), value=9, name="Hard").set("play.", defence="check", initiative="formula")
    run = page.form.find(id="play.defence_skill").find("option", string="Run")["value"]
    assert page.set("play.", defence_skill=run, formula="2d6").save().is_saved
    file = rules_file(table.gm.viewer.campaign)
    added = [(each.name_ru, each.attribute) for each in file.skills[4:]]
    assert added == [("Run", "might"), ("Lore (old, new)", ""), ("<b>C++</b>", "")]
    assert (file.rules.defence.skill, file.rules.initiative.formula) == (file.skills[4].key, "2d6")
    assert [each.value for each in file.rules.difficulties.rungs] == [9]


def test_a_preview_has_an_allowance_of_work_and_holds_no_lock(table, monkeypatch):
    page, depths, tallies = EditorPage(table.gm), set(), fold.Fold.tallies
    engine._known.cache_clear()
    fold._known.cache_clear()

    def watched(self, work):
        depths.add(len(connection.atomic_blocks))
        return tallies(self, work)

    monkeypatch.setattr(fold.Fold, "tallies", watched)
    monkeypatch.setattr(preview, "PREVIEW_STEPS", 4000)
    page.set(MAIN, count=10, advantage="nothing")
    assert 0 < len(page.form.select("#chart > div")) < 7
    page.press("count on")
    assert (len(page.form.select("#chart > div")), page.says("#cut-short")) == (7, "")
    assert page.save().is_saved
    assert depths == {len(connection.atomic_blocks)}
    assert "The limit of work" in page.set(MAIN, count=30, die=100).says("#flaw")


def test_a_rulebooks_campaign_has_no_editor(d10):
    assert [d10.gm.get(route).status_code for route in ("rules-editor", "load-rules")] == [422, 422]


ODD = ["", "0", "1", "2", "3", "-1", "30", "100", "999", "1e9", "9" * 50, "\0", "%(x)s {0}", "<i>", "١", "a.b", "d4 d4"]


@pytest.mark.parametrize("key", ["d20", "sixes", "wild_die", "just_dice"])
def test_any_form_is_drawn_saved_or_refused(seat_table, key):
    """A seeded walk: mostly what the page offers, so that it gets deep, and now and then what it does not."""
    gm, chance = seat_table(key).gm, random.Random(key)
    form = sound = EditorPage(gm).form
    statuses = set()
    for _step in range(25):
        data = form_data(form)
        for control in chance.sample(form.select("select, [type=radio], [type=checkbox], [role=spinbutton]"), 2):
            offered = [each["value"] for each in control.select("option")] or [control.get("value", "on")]
            data[control["name"]] = chance.choice(ODD[:9] if control.get("role") else offered)
        if chance.random() < 0.3:
            data[chance.choice(list(data))] = chance.choice([[], ODD, *ODD])
        commands = [each["value"] for each in form.select("[name=do]")]
        data["do"] = chance.choice([*commands, "save", "save", f"add {chance.choice(list(data))}", "remove .", "up"])
        response = gm.client.post(gm.url("rules-editor"), data, headers=HTMX)
        statuses.add(response.status_code)
        form = html(response).select_one("#editor") or sound
        sound = sound if form.select("#flaw") else form
        form = sound if chance.random() < 0.6 else form
    assert {200} <= statuses <= {200, 422}
    assert gm.get().status_code == 200
