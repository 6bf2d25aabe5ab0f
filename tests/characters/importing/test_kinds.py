"""Invented files in the shapes that groups really keep, each with its right reading."""

import pytest

from campaigns.models import Secrecy
from characters import bestiary
from characters.catalog import Catalog
from tests.characters.importing.tables import (
    KINDS,
    bring_in,
    confirmed,
    counts,
    doubts,
    gear,
    ratings,
    read,
    settle,
    upload,
)
from tests.support.table import html, text


@pytest.fixture
def gm(d10):
    d10.campaign.characters.all().delete()
    return d10.gm


def sample(name):
    return (KINDS / name).read_bytes()


def first_guess(person, name):
    return html(upload(person, sample(name)))


def attributes(person):
    return [skill.name_ru for skill in Catalog(person.campaign).attributes]


def test_a_second_table_has_its_own_labels(gm):
    assert doubts(first_guess(gm, "second-table.md")) == ["A12"]
    party = bring_in(gm, sample("second-table.md"))
    assert {name: (ratings(each), each.stats["hit_points"], counts(each)) for name, each in party.items()} == {
        "Радим Лысый": ({"Сила": 6, "Ловкость": 4}, 14, {"Кроны": 2, "Шиллинги": 9, "Гроши": 5}),
        "Веста": ({"Сила": 3, "Ловкость": 7}, 11, {"Кроны": 1, "Шиллинги": 8, "Гроши": 3}),
    }
    assert {each["secrecy"] for each in gm.viewer.campaign.counters} == {Secrecy.OWNER}


def test_each_table_has_its_own_direction(gm):
    party = confirmed(gm, first_guess(gm, "two-directions.md"))
    assert {name: (ratings(each), each.stats["hit_points"], gear(each)) for name, each in party.items()} == {
        "Радим": ({"Сила": 6, "Ловкость": 4, "Разум": 3}, 14, {"Броня": {"armour": 2}}),
        "Веста": ({"Сила": 3, "Ловкость": 7, "Разум": 5}, 11, {"Броня": {"armour": 1}}),
    }


def test_a_lone_sheet(gm):
    assert read(sample("one-sheet.md"), "d10") == (
        {"Радим Лысый": ([None, None], {"Сила": 6, "Ловкость": 4, "Разум": 3})},
        {},
    )


def test_a_tab_of_gear(gm):
    party = confirmed(gm, first_guess(gm, "gear-tab.xlsx"))
    assert {name: gear(each) for name, each in party.items()} == {
        "Radim": {"rope": {"note": "weight: 5; frayed"}},
        "Vesta": {"lantern": {"quantity": 2, "note": "weight: 1"}},
    }


def test_a_column_of_usual_attributes(gm):
    mara = bring_in(gm, sample("stat-column.xlsx"))["Mara Voss"]
    skills = Catalog(gm.campaign).by_slug
    assert {name: skills[skills[name].usual_attribute].name for name in ("stealth", "perception")} == {
        "stealth": "DEX",
        "perception": "WIS",
    }
    assert (mara.ratings["stealth"], mara.ratings[skills["stealth"].usual_attribute]) == (5, 8)
    assert not first_guess(gm, "stat-column.xlsx").select("[data-doubt], [name=import]")


def test_short_names_are_asked_about(gm):
    assert doubts(first_guess(gm, "short-names.xlsx")) == ["Skills!C1", "Skills!D1", "Party!K7"]
    party = bring_in(gm, sample("short-names.xlsx"))
    assert {name: each.ratings["stealth"] for name, each in party.items()} == {
        "Mara Voss": 5,
        "Sir Aldric": 0,
        "Wren": 2,
    }
    assert gear(party["Sir Aldric"]) == {"Rope": {}}


def test_abbreviations_are_six_attributes(gm):
    party = confirmed(gm, first_guess(gm, "abbreviations.csv"))
    assert attributes(gm) == ["STR", "DEX", "CON", "INT", "WIS", "CHA"]
    assert ratings(party["Vesta"]) == {"STR": 3, "DEX": 7, "CON": 4, "INT": 8, "WIS": 5, "CHA": 6}


def test_an_attribute_that_sheets_have_is_matched_only_by_leave(d10):
    assert doubts(first_guess(d10.gm, "abbreviations.csv")) == ["C1"]
    assert bring_in(d10.gm, sample("abbreviations.csv"))["Vesta"].ratings["agility"] == 7
    assert attributes(d10.gm) == ["Сила", "Ловкость", "CON", "INT", "WIS", "CHA"]


def test_attributes_of_its_own_replace_the_example_sets(gm):
    bring_in(gm, "Характеристика;Радим\nСила;6\nЗадор;4\nХватка;3")
    assert attributes(gm) == ["Сила", "Задор", "Хватка"]


def test_damage_as_people_write_it(gm):
    party = confirmed(gm, first_guess(gm, "damage-dash.csv"))
    assert [gear(party[name]) for name in ("Радим", "Веста")] == [
        {"секира": {"damage": "1d10+2"}},
        {"лук": {"damage": "2d6"}},
    ]


def test_a_linked_attribute_is_no_part_of_a_name(site):
    party, asked = read(sample("linked-attribute.md"))
    assert party["Vesta"][1] == {"Язык (elvish)": 6}
    assert asked["A5"].endswith("Suggestion: Healing")


def test_a_column_of_types_marks_npcs(step):
    party = confirmed(step.gm, first_guess(step.gm, "type-column.csv"))
    assert (party["Главарь культа"].is_npc, party["Ильза"].is_npc) == (True, False)


def test_health_may_be_hit_points_or_the_skill(step):
    assert doubts(first_guess(step.gm, "health-column.csv")) == ["B1"]
    ilsa = bring_in(step.gm, sample("health-column.csv"))["Ильза"]
    assert (ilsa.stats["hit_points"], ilsa.ratings) == (10, {"strength": 6})


def test_monsters_go_to_the_bestiary_and_leave_those_in_play_alone(step):
    wolf = step.npc("Волк")
    data = "Монстры\nИмя;Хиты;Сила;Урон;Броня\nВолк;8;d6;клыки 1d6;1\nОгр;30;d12;дубина 2d8;"
    bring_in(step.gm, data)
    bring_in(step.gm, data.replace("Волк;8", "Волк;9"))
    entries = {each.name: (each.stats["max_hit_points"], gear(each)) for each in bestiary.entries(step.gm.viewer)}
    assert entries == {
        "Волк": (9, {"клыки": {"damage": "1d6"}, "Броня": {"armour": 1}}),
        "Огр": (30, {"дубина": {"damage": "2d8"}}),
    }
    wolf.refresh_from_db()
    assert (wolf.ratings, wolf.retired) == ({}, False)


def test_from_the_bestiarys_page_a_table_needs_no_title(step):
    page = step.gm.client.post(step.gm.url("import-party") + "?to=bestiary", {"cells": "Имя;Хиты\nВолк;8"})
    assert confirmed(step.gm, html(page))["Волк"].in_bestiary
    assert not bring_in(step.gm, "Имя;Хиты\nИльза;8")["Ильза"].is_npc


def test_the_next_weeks_file(step):
    bring_in(step.gm, sample("again-1.tsv"), {"C18": "d8", "A20": "skip"})
    page = first_guess(step.gm, "again-2.tsv")
    assert doubts(page) == []
    assert "Золото 12 → 30" in text(page.select_one('[data-draft="Ильза фон Крамер"]'))
    party = confirmed(step.gm, page)
    ilsa = party["Ильза фон Крамер"]
    assert (counts(ilsa), list(gear(ilsa)), ilsa.ratings["acrobatics"]) == ({"Золото": 30}, ["рапира", "фонарь"], 10)
    assert ilsa.gm_notes == "Игрок: Маша\nРаса: человек\nшпионка культа"
    assert "Плавание" not in ratings(ilsa)
    assert (party["Гуннар"].ratings["willpower"], party["Эльриэль"].stats["hit_points"]) == (8, 8)


@pytest.mark.parametrize(
    "data",
    [
        sample("skill-list.md"),
        "# Навыки\n\n- Гребля (Сила): Вести лодку, плот\n- Счёт (Разум): Сводить книги",
        "Гребля;STR;Вести лодку\nСчёт;INT;Сводить книги",
    ],
    ids=["a table", "a typed list", "no header"],
)
def test_a_plain_list_of_skills(gm, data):
    assert confirmed(gm, settle(gm, data)) == {}
    added = gm.campaign.skills.filter(name_ru__in=["Гребля", "Счёт"])
    assert {(each.usual_attribute, each.description[:7]) for each in added} == {
        ("strength", "Вести л"),
        ("mind", "Сводить"),
    }
    assert not html(upload(gm, data)).select("[data-doubt], [name=import]")


def test_a_list_is_asked_for_the_kind_that_it_does_not_name(step):
    page = html(upload(step.gm, "Навыки\nГребля\nГотовка"))
    assert doubts(page) == ["A1"]
    bring_in(step.gm, "Навыки\nГребля\nГотовка", {"A1": "special"})
    assert list(step.campaign.skills.values_list("name_ru", "kind")) == [("Гребля", "special")]
