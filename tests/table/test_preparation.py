"""The bestiary and prepared scenes, as a GM uses them."""

import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters import editing
from characters.items import load
from characters.starting import start_with_own_rules
from prival.archive.export import write_campaign
from prival.archive.restore import restore_campaign
from rolls.scenes import preparing
from rules.own.presets import presets
from tests.support.factories import UserFactory
from tests.support.preparation import add_entry, add_plan, npcs_in_play
from tests.support.table import Person, Table, form_data, html, set_stats, text


def names(characters):
    return [each.name for each in characters]


def entries(table):
    return [text(each.h3) for each in table.gm.page("preparation").select("[data-entry]")]


def ambush(table):
    beast = add_entry(table, damage="Копьё d6+1", armour=1)
    chief = add_entry(table, "Вожак", max_hit_points=16)
    scene = add_plan(table, cast={beast: 3, chief: 1}, hidden=[chief])
    table.gm.do("plan-situation", scene, name="Дождь", gives="disadvantages")
    table.gm.do("plan-clock", scene, name="Вода", size=4)
    table.gm.do("plan-notes", scene, notes="Ждут в ивняке")
    return scene, beast, chief


def test_a_scene_starts_once_with_all_that_was_prepared(table):
    scene, beast, _chief = ambush(table)
    table.gm.do("scene-title", title="Привал")
    assert npcs_in_play(table) == []
    for key in ("one tap", "another tab"):
        assert table.gm.post("start-plan", scene, key=key).url == table.gm.url("table")

    npcs = npcs_in_play(table)
    scene.refresh_from_db()
    assert names(npcs) == ["Зверолюд 1", "Зверолюд 2", "Зверолюд 3", "Вожак"]
    assert (scene.npcs, scene.hidden) == ([each.uid for each in npcs], [npcs[3].uid])
    assert [(each.name, each.damage, each.armour) for each in load(npcs[0].gear)] == [
        ("Копьё", "1d6+1", 0),
        ("Armour", "", 1),
    ]
    shown = text(table.a.page().select_one("#scene"))
    assert [word in shown for word in ("Засада", "Дождь", "Вода", "Привал")] == [True, True, True, False]
    assert "Ждут в ивняке" in text(table.gm.page("plan-notes", scene))
    assert table.gm.post("plan-cast", scene, beast, count=9).status_code == 422


def test_the_defeated_are_cleared_away_and_the_rest_leave_with_their_scene(table):
    scene, beast, _chief = ambush(table)
    table.npc("Паромщик")  # has no hit points to lose
    table.gm.do("start-plan", scene)
    set_stats(npcs_in_play(table)[1], hit_points=0)
    set_stats(table.a.character, max_hit_points=9, hit_points=0)
    table.gm.do("clear-defeated")
    assert names(npcs_in_play(table)) == ["Паромщик", "Зверолюд 2", "Зверолюд 3", "Вожак"]
    table.gm.do("change-scene", scene, "dismiss")
    assert names(npcs_in_play(table)) == ["Паромщик"]
    assert not table.campaign.characters.filter(is_npc=False, retired=True).exists()
    beast.refresh_from_db()
    assert beast.stats["hit_points"] == 7


def test_a_played_scene_is_prepared_again_with_empty_clocks(step):
    scene, *_entries = ambush(step)
    step.gm.do("start-plan", scene)
    scene.refresh_from_db()
    step.gm.do("change-scene", scene.clocks[0]["uid"], "forward")
    step.gm.do("copy-plan", scene)
    plan = text(step.gm.page("preparation").select_one("#plan"))
    assert [word for word in ("Зверолюд", "enters unseen", "Дождь", "0/4", "ивняке") if word not in plan] == []


def test_a_copy_is_unhurt_and_its_own(table):
    npc = table.npc("Стражник 2", gm_notes="Берёт взятки")
    set_stats(npc, max_hit_points=10, hit_points=3)
    table.gm.do("add-condition", npc, name="Яд", rounds=2)
    table.gm.do("add-condition", npc, name="Хромой")
    table.gm.do("duplicate-npc", npc)
    for _time in range(2):
        table.gm.do("save-npc", npc)
    assert names(npcs_in_play(table)) == ["Стражник 2", "Стражник 1"]
    assert entries(table) == ["Стражник", "Стражник 1"]

    entry = table.campaign.characters.get(name="Стражник")
    assert (entry.stats["hit_points"], entry.gm_notes) == (10, "Берёт взятки")
    assert [each["name"] for each in entry.conditions] == ["Хромой"]
    table.gm.edit(entry, max_hit_points=30)
    assert [each.stats["max_hit_points"] for each in npcs_in_play(table)] == [10, 10]
    assert table.gm.post("save-npc", table.a.character).status_code == 422


def test_an_entry_has_a_whole_sheet_and_never_plays_itself(step):
    form = step.gm.page("new-entry").select_one("main form")
    step.gm.client.post(step.gm.url("new-entry"), form_data(form) | {"name": "Жрец", "skill:stealth": 10})
    entry = step.campaign.characters.get(in_bestiary=True)
    assert step.gm.page("character", entry).select(f'a[href="{step.gm.url("new-item", entry)}"]')
    refused = [
        step.gm.post("retire-character", entry, retired="no"),
        step.gm.post("make-playable", entry),
        step.gm.try_roll("stealth", entry),
        step.gm.post("ask", skill="stealth", characters=entry.uid),
    ]
    assert [each.status_code for each in refused] == [422] * 4
    step.gm.do("bring-entry", entry)
    assert npcs_in_play(step)[0].ratings == {"stealth": 10}


def test_a_deleted_entry_leaves_its_scenes(step):
    scene, beast, _chief = ambush(step)
    step.gm.do("delete-entry", beast)
    assert step.gm.post("plan-cast", scene, beast, more="on").status_code == 422
    assert step.gm.post("delete-entry", step.npc()).status_code == 422
    step.gm.do("start-plan", scene)
    assert names(npcs_in_play(step)) == ["Стражник", "Вожак"]


def test_a_count_and_a_secret_are_changed_apart(step):
    entry, scene = add_entry(step), add_plan(step)
    for change in ({"more": "on"}, {"is_hidden": "true"}, {"more": "on"}):
        reply = html(step.gm.do("plan-cast", scene, entry, **change))
    assert text(reply.select_one(f"#casting-{entry.uid}")) == "2"
    assert "enters unseen" in text(reply)
    assert [step.gm.post("plan-cast", scene, entry, count=count).status_code for count in (0, 21, "x")] == [422] * 3


def test_stale_notes_do_not_overwrite_newer_ones_unawares(step):
    scene = add_plan(step)
    step.gm.do("plan-notes", scene, notes="раз\r\nдва", seen="")
    reply = step.gm.post("plan-notes", scene, notes="три", seen="")
    assert (reply.status_code, "раз два" in text(html(reply))) == (422, True)
    step.gm.do("plan-notes", scene, **form_data(html(reply).form))
    scene.refresh_from_db()
    assert scene.notes == "три"


def test_situations_are_offered_again_and_apart_from_conditions(table):
    table.gm.do("scene-situation", name="Туман", gives="disadvantages")
    table.gm.do("add-condition", table.a.character, name="Яд")
    scene = add_plan(table)
    (offer,) = table.gm.page("plan-situation", scene).select("[name=used]")
    assert [text(each) for each in table.gm.page("add-condition", table.a.character).select("[name=used]")] == ["Яд"]
    table.gm.do("plan-situation", scene, used=offer["value"])
    assert text(table.gm.page("preparation").select_one("#plan [data-condition]")) == text(offer)


def test_each_limit_is_named_and_changes_nothing(step, monkeypatch):
    scene, beast, _chief = ambush(step)
    monkeypatch.setattr(editing, "MAX_BESTIARY", 2)
    monkeypatch.setattr(editing, "MAX_CHARACTERS", 3)
    monkeypatch.setattr(preparing, "MAX_PREPARED", 1)
    monkeypatch.setattr(preparing, "MAX_NPCS", 4)
    for reply, words in (
        (step.gm.post("quick-entry", name="Волк", flat=6), "bestiary is 2"),
        (step.gm.post("duplicate-npc", beast), "bestiary is 2"),
        (step.gm.post("copy-plan", scene), "scenes is 1"),
        (step.gm.post("plan-cast", scene, beast, more="on"), "up to 4 NPCs"),
        (step.gm.post("start-plan", scene), "campaign is 3"),
    ):
        assert (reply.status_code, words in text(html(reply))) == (422, True)
    assert (npcs_in_play(step), len(entries(step)), preparing.prepared(step.gm.viewer).count()) == ([], 2, 1)


def test_the_page_makes_no_query_for_a_row(step):
    counts = []
    for _time in range(2):
        ambush(step)
        with CaptureQueriesContext(connection) as queries:
            step.gm.page("preparation")
        counts.append(len(queries))
    assert counts[0] >= counts[1]


def test_a_campaign_file_carries_what_is_prepared(table):
    ambush(table)
    write_campaign(table.gm.viewer, file := io.BytesIO())
    file.seek(0)
    campaign = restore_campaign(table.gm.seat.user, file).campaign
    twin = Table(campaign, Person(campaign.seats.get(is_gm=True)), None, None)
    assert text(twin.gm.page("preparation").main) == text(table.gm.page("preparation").main)
    assert "Дождь" in text(twin.gm.page("scene-situation"))
    twin.gm.do("start-plan", campaign.scenes.get())
    assert len(npcs_in_play(twin)) == 4


@pytest.mark.parametrize("preset", ["two_d6", "wild_die", "just_dice"])
def test_it_works_under_a_gms_own_rules(site, preset):
    campaign = start_with_own_rules(UserFactory(may_start_campaigns=True), "Своя", presets()[preset].file)
    table = Table(campaign, Person(campaign.seats.get()), None, None)
    entry = add_entry(table, flat=1 if preset == "two_d6" else 6)
    table.gm.do("start-plan", add_plan(table, cast={entry: 2}))
    table.gm.do("clear-defeated")
    assert (entries(table), names(npcs_in_play(table))) == (["Зверолюд"], ["Зверолюд 1", "Зверолюд 2"])
