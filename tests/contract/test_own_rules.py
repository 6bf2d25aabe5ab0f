"""A GM's own rules at a table: starting, sharing, changing in mid-campaign, and pools."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from campaigns.models import Campaign
from campaigns.refusals import Refusal
from characters.own_rules import definition_of, put_in_force, rules_file, successor
from rules.own import engine, fold
from rules.own.presets import presets
from tests.contract.test_every_system import faces_on, outcome
from tests.prival.archive.files import exported, restored
from tests.support.table import html, stat, text


def rules_of(table):
    return definition_of(table.gm.viewer.campaign).data()


def revise(viewer, data, seen):
    put_in_force(viewer, successor(viewer.campaign, data), seen)


def save(table, data):
    viewer = table.gm.viewer
    revise(viewer, data, viewer.campaign.revision_id)


def upload(table, content):
    file = SimpleUploadedFile("rules.json", content)
    return table.gm.client.post("/new/", {"name": "Вторая", "system": "file", "file": file})


def test_rules_download_with_their_skills_and_start_another_campaign(seat_table):
    table = seat_table("d20")
    table.gm.do("skills", name_ru="Верховая езда", kind="skill", usual_attribute="grace")
    content = b"".join(table.gm.get("rules-file").streaming_content)
    assert table.a.get("rules-file").status_code == 403
    refused = upload(table, content.replace(b'"sides": 20', b'"sides": 200', 1))
    assert "rules › checks › 1 › dice › sides: The limit of sides is 100." in text(html(refused))
    assert html(refused).select_one("[name=name]")["value"] == "Вторая"
    assert (refused.status_code, Campaign.objects.count()) == (422, 1)
    assert upload(table, content).status_code == 302
    second = Campaign.objects.get(name="Вторая")
    assert rules_file(second).written() == content
    assert second.skills.get(name_ru="Верховая езда").usual_attribute == "grace"


def test_the_ladder_takes_the_step_rulebooks_skills(seat_table):
    client = seat_table("step").gm.client
    client.post("/new/", {"name": "Своя", "system": "ladder", "rulebook_skills": "on"})
    campaign = Campaign.objects.get(name="Своя")
    assert {"acrobatics", "gambling"} < {skill.key for skill in rules_file(campaign).skills}
    assert not campaign.skills.exclude(hook="")


def test_a_new_sheet_starts_with_the_rules_counters(seat_table):
    form = seat_table("d10_hits").gm.page("new-character")
    assert [form.select_one(f"[name={name}]")["value"] for name in ("own_will", "max_own_will")] == ["3", "3"]


def test_the_start_page_tells_a_presets_odds(seat_table):
    glance = seat_table("step").gm.client.get("/new/", {"system": "two_d6"}, headers={"HX-Request": "true"})
    assert "Failure 27.8% Partial success 44.4% Success 27.8%" in text(html(glance))


def test_just_dice_gives_totals_and_no_verdicts(seat_table, dice):
    table = seat_table("just_dice")
    dice.show(7, sides=8)
    made = table.a.roll("action")
    assert (outcome(table.b, made), text(table.b.card(made).select_one("[data-total]"))) == ("value", "7")
    assert exported(restored(exported(table.gm))) == exported(table.gm)


def test_old_rolls_keep_their_rules_and_what_is_left_out_is_retired(seat_table, dice):
    table = seat_table("d10_hits")
    table.a.edit(own_will=2, max_own_will=3)
    dice.show(6, 6, 2, 6, sides=10)
    old = table.a.roll("climbing", difficulty=3)
    call = table.gm.ask("climbing", table.b.character, advantages=1, difficulty=2)
    first = rules_of(table)

    sheet = {"groups": [{"key": "skill", "name": "Дело", "least": 0, "most": 1}]}
    sheet["counters"] = [{"key": "gold", "name": "%(gold)s <b>", "start": 7}]
    rule = presets()["fudge"].rules.checks[0].model_dump(exclude={"again"}) | {"key": "other"}
    save(table, {"name": "Иначе", "sheet": sheet, "checks": [rule]})

    page = text(table.a.page())
    assert ("%(gold)s <b>" in page, "Will" in page, "Might" in page) == (True, False, False)
    assert (stat(table.a.character, "own_gold"), stat(table.a.character, "own_will")) == (7, 2)
    assert "Will" in text(table.a.page("sheet-history", table.a.character))
    assert len(faces_on(table.b.card(table.b.roll("climbing", call=call.uid)))) == 4
    assert outcome(table.b, old) == "failure"
    table.gm.correct(old, advantages=1)
    assert (outcome(table.b, old), faces_on(table.b.card(old))) == ("success", [6, 6, 2, 6])
    assert [table.gm.get(route).status_code for route in ("skills", "statistics", "history")] == [200] * 3

    copy = restored(exported(table.gm))
    assert exported(copy) == exported(table.gm)
    assert text(copy.card(copy.campaign.rolls.get(uid=old.uid))) == text(table.gm.card(old))
    save(table, first)
    assert "Will" in text(table.a.page())


def test_a_refused_or_stale_change_changes_nothing(seat_table):
    table = seat_table("two_d6")
    data, seen = rules_of(table), table.gm.viewer.campaign.revision_id
    save(table, data | {"name": "Вторая"})
    now = table.gm.viewer.campaign.revision_id
    for person, changed, start, code in [
        (table.gm, data, seen, "just_revised"),
        (table.a, data, now, "gm_only"),
        (table.gm, data | {"checks": data["checks"] * 5}, now, "limit"),
    ]:
        with pytest.raises(Refusal) as refusal:
            revise(person.viewer, changed, start)
        assert refusal.value.code == code
    assert table.gm.viewer.campaign.revision_id == now != seen


def test_dear_odds_are_worked_out_outside_the_lock(seat_table, monkeypatch):
    table = seat_table("two_d6")
    data = rules_of(table)
    data["checks"][0] |= {"dice": {"count": 29, "sides": 6}, "advantage": {}}
    save(table, data)
    engine._known.cache_clear()
    fold._known.cache_clear()
    depths, tallies = [], fold.Fold.tallies

    def watched(self, work):
        result = tallies(self, work)
        depths.append(len(connection.atomic_blocks))
        return result

    monkeypatch.setattr(fold.Fold, "tallies", watched)
    assert len(table.a.roll("wits").receipt["dice"]["dice"]) == 29
    assert depths == [len(connection.atomic_blocks)]
    assert table.campaign.rolls.count() == 1


def test_physical_dice_need_a_face_for_each_explosion_and_a_correction_finds_them_again(seat_table):
    table = seat_table("wild_die")
    assert table.a.try_roll("climbing", faces="6 2").status_code == 422
    made = table.a.roll("climbing", faces="6 6 1 2")
    table.gm.correct(made, difficulty=13)
    assert (faces_on(table.b.card(made)), outcome(table.b, made)) == ([6, 6, 1, 2], "success")


@pytest.mark.parametrize("key", [key for key, each in presets().items() if each.rules.checks[0].takes_difficulty])
def test_a_hidden_difficulty_stays_out_of_all_that_a_player_gets(seat_table, key):
    table = seat_table(key)
    skill, hero = table.case.skill, table.a.character
    call = table.gm.ask(skill, hero, difficulty=777, hides_difficulty="on")
    seen = [table.a.page().select_one("#calls"), table.a.page("roll", hero, skill=skill, call=call.uid).main]
    made = table.a.roll(skill, call=call.uid)
    seen.append(table.a.card(made))
    assert not any(re.search(r"\b7[6-8]\d\b|%|Degrees|needed", text(each)) for each in seen)
    assert (outcome(table.a, made), bool(re.search(r"\b7[78]\d\b", text(table.gm.card(made))))) == (None, True)
