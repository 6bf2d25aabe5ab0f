"""Characters change sides, leave play and are deleted, and none of it lets a secret out."""

import json

import pytest

from characters import editing
from characters.models import Character
from tests.prival.archive.files import restored
from tests.rolls.history.support import listed, luck
from tests.support.factories import CharacterFactory
from tests.support.table import text
from tests.table.test_pages_stay_level import play


def give(table, character, person):
    table.gm.do("make-playable", character)
    table.gm.do("hand-over", character, player=person.seat.pk)


def test_a_character_turned_npc_is_closed_to_players_and_its_old_rolls_stay_as_they_were(d10):
    hero = d10.a.character
    public, private = d10.a.roll("athletics"), d10.a.roll("athletics", audience="private")
    before = [text(d10.a.card(roll)) for roll in (public, private)]
    d10.gm.do("make-npc", hero)

    for route in ("character", "sheet-history", "print-sheet", "edit-character"):
        assert d10.a.get(route, hero).status_code == 404
    assert d10.a.try_roll("athletics").status_code == 404
    assert [text(d10.a.card(roll)) for roll in (public, private)] == before
    assert d10.b.card(private) is None
    assert "713" not in text(d10.a.card(d10.gm.roll("athletics", hero, bonus=700)))

    give(d10, hero, d10.a)
    assert d10.a.try_roll("athletics").status_code == 200


def test_an_npc_given_to_a_player_brings_none_of_its_past(d10):
    spy = d10.npc("Предатель", flat=47)
    public = d10.gm.roll("any", spy, bonus=700, difficulty=887)
    secret = d10.gm.roll("any", spy, audience="private")
    d10.gm.ask("athletics", spy, situation="тайное-поручение")
    d10.gm.do("change-call", d10.gm.ask("melee", spy, audience="private", situation="тайное-убийство"), "cancel")
    d10.gm.edit(spy, name="Проводник", flat=3, gm_notes="тайная-цель")
    old_card, cursor = text(d10.a.card(public)), d10.cursor
    give(d10, spy, d10.a)

    pages = [d10.a.page(), *(d10.a.page(route, spy) for route in ("character", "sheet-history", "edit-character"))]
    assert "тайн" not in "".join(map(str, pages)) + d10.a.poll(cursor)["html"]
    assert not any(word in text(pages[2].main) for word in ("Предатель", "47 →"))
    assert "47 →" in text(d10.gm.page("sheet-history", spy))
    assert (text(d10.a.card(public)), d10.a.card(secret)) == (old_card, None)
    assert d10.gm.page("edit-character", spy).select_one("[name=flat]")["value"] == "3"
    assert not pages[3].select("[name=flat]")


def test_only_the_time_as_an_npc_is_kept_from_the_sheets_history(d10):
    hero = d10.a.character
    d10.a.edit(name="Прежняя")
    d10.gm.do("make-npc", hero)
    d10.gm.edit(hero, name="Оборотень")
    d10.gm.edit(hero, name="Ярина")
    give(d10, hero, d10.a)
    history = text(d10.b.page("sheet-history", hero))
    assert ("Прежняя" in history, "Оборотень" in history) == (True, False)


def test_open_pages_follow_every_change_of_the_cast(d10):
    gm, hero, guard = d10.gm, d10.a.character, d10.npc()
    spare = CharacterFactory(campaign=d10.campaign, name="Лишний")

    def evening():
        yield gm.do("fight", "enter", characters=[hero.uid, guard.uid], hidden=guard.uid)
        yield gm.ask("athletics", hero, guard, situation="обвал")
        yield gm.do("make-npc", hero)
        yield gm.do("make-playable", guard)
        assert "Стражник" in text(d10.b.page().select_one("#fight"))
        yield give(d10, hero, d10.a)
        yield gm.do("delete-character", spare)
        yield gm.do("delete-character", d10.b.character)
        yield gm.do("archive-campaign")

    play(d10, evening())


@pytest.mark.parametrize("route", ["make-npc", "retire-character", "delete-character"])
def test_an_open_sheet_that_is_taken_away_says_so_and_the_table_plays_on(live, d10, route):
    hero = d10.a.character
    socket = live.listen(d10.b.client, d10.b.url("character", hero))
    d10.gm.do(route, hero)
    d10.b.roll("athletics", note="конец")
    pushed = "".join(json.loads(frame)["html"] for frame in socket.until("конец"))
    assert "This character has left the party" in pushed
    assert "Ярина" not in pushed


def test_a_campaign_whose_cast_has_changed_sides_is_restored_from_its_file(d10):
    guard = d10.npc()
    d10.a.roll("athletics")
    d10.gm.ask("athletics", guard, situation="обвал")
    d10.gm.do("make-npc", d10.a.character)
    give(d10, guard, d10.b)
    gm = restored(b"".join(d10.gm.get("export-campaign").streaming_content))
    for route, *args in (("characters",), ("sheet-history", guard), ("sheet-history", d10.a.character)):
        assert text(gm.page(route, *args).main).count("NPC") == text(d10.gm.page(route, *args).main).count("NPC") > 0
    assert "обвал" in text(gm.page().select_one("#feed"))


NAMINGS = {
    "a roll": lambda table, named: table.gm.roll("athletics", named),
    "a call": lambda table, named: table.gm.ask("athletics", named),
    "a target": lambda table, named: table.a.roll("melee", kind="attack", target=named.uid),
    "a helper": lambda table, named: table.a.roll("athletics", difficulty=10, helper=named.uid),
    "an ended fight": lambda table, named: [
        table.gm.do("fight", verb, characters=named.uid) for verb in ("enter", "end")
    ],
}


@pytest.mark.parametrize("naming", NAMINGS)
def test_a_character_that_history_names_is_not_deleted(d10, naming):
    NAMINGS[naming](d10, d10.b.character)
    assert "out of play instead" in d10.gm.post("delete-character", d10.b.character).text
    assert d10.b.get("character", d10.b.character).status_code == 200


def test_deleting_an_npc_tells_players_nothing(d10):
    guard, cursor = d10.npc(), d10.cursor
    quiet = d10.a.poll(cursor)["html"]
    d10.gm.do("delete-character", guard)
    assert not Character.objects.filter(pk=guard.pk).exists()
    assert d10.a.poll(cursor)["html"] == quiet


def test_a_character_out_of_play_is_left_to_its_player_and_the_gm_but_keeps_its_rolls(d10):
    hero, roll = d10.a.character, d10.a.roll("athletics", difficulty=15)
    d10.a.do("retire-character", hero)
    people = (d10.gm, d10.a, d10.b)
    assert ["Ярина" in text(person.page("characters")) for person in people] == [True, True, False]
    assert [person.get("character", hero).status_code for person in people] == [200, 200, 404]
    assert (listed(d10.b, character=hero.uid), list(luck(d10.b))) == ([roll.uid], ["Ярина"])


def test_npcs_out_of_play_do_not_count_toward_the_limit(d10, monkeypatch):
    monkeypatch.setattr(editing, "MAX_CHARACTERS", 2)
    monkeypatch.setattr(editing, "MAX_SHEETS", 5)
    fallen, standing = d10.npc(retired=True), d10.npc()
    d10.gm.do("quick-npcs", name="Упырь", flat=6, copies=1)

    assert "is 2." in d10.gm.post("retire-character", fallen, retired="no").text
    assert "is 2." in d10.gm.post("make-npc", d10.a.character).text
    assert "is 2." in d10.gm.post("make-playable", standing).text
    d10.gm.do("retire-character", standing)
    assert "is 5." in d10.gm.post("quick-npcs", name="Волк", flat=6, copies=1).text
