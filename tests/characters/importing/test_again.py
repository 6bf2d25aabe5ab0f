"""Importing again changes only what the file has changed."""

from characters import editing
from tests.characters.importing.tables import bring_in, confirmed, doubts, gear, steer, upload
from tests.prival.archive.files import exported, restored
from tests.support.table import html, set_stats, text

PARTY = "Имя;Хиты;Сила;Раса;Цель;Вещи\nИльза;11;d6;гном;найти брата;факел ×3, верёвка\nБруно;9;d8;эльф;;"
PLAYED = "What has changed in play since the last import, and not in the file"


def again(table, data=PARTY):
    return html(upload(table.gm, data))


def test_the_same_file_undoes_nothing_of_the_game(step):
    ilsa = bring_in(step.gm, PARTY)["Ильза"]
    torch, rope = (f"item:{each['uid']}" for each in ilsa.gear)
    played = {"hit_points": 3, "skill:strength": 8, "gm_notes": "", torch: ilsa.gear[0] | {"quantity": 2}, rope: None}
    editing.edit(step.gm.viewer, ilsa.uid, played)
    page = again(step)
    assert not page.select("[data-doubt], [name=import]")

    page = steer(step.gm, page, {PLAYED: "file"})
    ilsa = confirmed(step.gm, page)["Ильза"]
    assert (ilsa.ratings, gear(ilsa)) == ({"strength": 6}, {"факел": {"quantity": 3}, "верёвка": {}})


def test_a_lone_number_does_not_heal_the_wounded(step):
    set_stats(step.a.character, hit_points=3, max_hit_points=20)
    set_stats(step.b.character, hit_points=20, max_hit_points=20)
    party = bring_in(step.gm, "Имя;Хиты\nЯрина;22\nТорвин;22")
    assert [(party[name].stats["hit_points"], party[name].stats["max_hit_points"]) for name in ("Ярина", "Торвин")] == [
        (3, 22),
        (22, 22),
    ]


def test_a_lone_number_below_the_maximum_is_asked_about(step):
    set_stats(step.a.character, hit_points=20, max_hit_points=20)
    assert doubts(again(step, "Имя;Хиты\nЯрина;7")) == ["B2"]
    stats = bring_in(step.gm, "Имя;Хиты\nЯрина;7")["Ярина"].stats
    assert (stats["hit_points"], stats["max_hit_points"]) == (7, 20)


def test_its_own_notes_are_replaced_and_edited_ones_are_kept(step):
    ilsa = bring_in(step.gm, PARTY)["Ильза"]
    editing.edit(step.gm.viewer, ilsa.uid, {"gm_notes": "моё\nРаса: гном\nЦель: найти брата, и скорее"})
    page = again(step, PARTY.replace("гном", "дварф").replace("найти брата", "месть").replace("эльф", ""))
    assert text(page.select_one('[data-draft="Ильза"] del')) == "Раса: гном"
    party = confirmed(step.gm, page)
    assert party["Ильза"].gm_notes == "моё\nРаса: дварф\nЦель: найти брата, и скорее\nЦель: месть"
    assert party["Бруно"].gm_notes == ""


def test_notes_move_when_their_column_is_given_to_the_players(step):
    bring_in(step.gm, PARTY)
    ilsa = confirmed(step.gm, steer(step.gm, again(step), {"D1": "notes"}))["Ильза"]
    assert (ilsa.notes, ilsa.gm_notes) == ("Раса: гном", "Цель: найти брата")


def test_another_file_about_them_takes_nothing_away(step):
    bring_in(step.gm, PARTY)
    ilsa = bring_in(step.gm, "Имя;Акробатика;Возраст\nИльза;d8;40")["Ильза"]
    assert (len(ilsa.gear), ilsa.gm_notes) == (2, "Раса: гном\nЦель: найти брата\nВозраст: 40")


def test_a_renamed_character_is_asked_about_once(step):
    bring_in(step.gm, PARTY)
    renamed = PARTY.replace("Ильза;11", "Искра;12")
    page = again(step, renamed)
    assert doubts(page) == ["A2"]
    ilsa = step.campaign.characters.get(name="Ильза")
    party = confirmed(step.gm, steer(step.gm, page, {"A2": ilsa.uid}))
    assert (len(party), party["Ильза"].stats["max_hit_points"]) == (4, 12)
    assert not again(step, renamed).select("[data-doubt], [name=import]")


def test_answers_outlive_new_rows_and_a_campaign_file(step):
    bring_in(step.gm, "Имя;Сила;Раса\nИльза;d7;гном", {"B2": "d8", "C1": "skip"})
    copy = restored(exported(step.gm))
    page = html(upload(copy, "Отряд\nИмя;Раса;Сила\nБруно;эльф;d4\nИльза;гном;d7"))
    party = confirmed(copy, page)
    assert (party["Ильза"].ratings, party["Бруно"].gm_notes) == ({"strength": 8}, "")
