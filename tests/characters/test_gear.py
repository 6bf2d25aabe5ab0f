import pytest

from campaigns.refusals import Forbidden
from characters import gear
from characters.first_release import gear_from
from characters.items import MAX_ITEMS, load
from characters.models import Character
from characters.sheets import sheet_of
from rules.dice.lines import read_lines
from tests.prival.archive.files import exported, find, pack, refusal, restored, sample, unpack
from tests.support.sheets import add_counter, add_item, gear_of, history, stock
from tests.support.table import form_data, html, text


def sheet(table, character):
    return sheet_of(table.gm.viewer, Character.objects.get(pk=character.pk))


def test_an_item_shows_on_the_sheet_in_its_history_and_on_paper(table):
    hero = table.a.character
    fields = {"name": "Сабля", "quantity": 2, "damage": "1к8 + 1", "skill": "stealth", "armour": 1}
    table.a.do("new-item", hero, **fields, gives="advantages", gives_skills="acrobatics")
    row = text(table.b.page("character", hero).select_one("[data-item]"))
    assert row == "Сабля Stealth Advantage (Acrobatics) damage 1d8+1 armour 1 × 2"
    described = "Сабля ×2 · Stealth · 1d8+1 · armour 1 · Advantage (Acrobatics)"
    assert history(table.b, hero) == [f"Gear — → {described}"]
    assert described in text(table.a.page("print-sheet", hero))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"damage": "острый"}, "2d6+1"),
        ({"skill": "stealth"}, "needs both a skill and damage"),
        ({"quantity": "10000"}, "9999"),
        ({"armour": "1d4"}, "whole number"),
        ({"damage": "d6", "skill": "nothing"}, "valid choice"),
    ],
)
def test_a_wrong_item_is_refused_and_what_was_typed_is_kept(step, fields, message):
    reply = step.a.post("new-item", step.a.character, **{"name": "Сабля", "quantity": 1} | fields)
    assert (reply.status_code, gear_of(step.a.character)) == (422, [])
    assert message in text(html(reply).select_one(".errorlist"))
    assert form_data(html(reply))["name"] == ["Сабля"]


def test_a_full_sheet_takes_no_new_item_by_any_way(step):
    hero = step.a.character
    Character.objects.filter(pk=hero.pk).update(gear=[{"uid": f"i{n}", "name": f"Хлам {n}"} for n in range(MAX_ITEMS)])
    rope = add_item(step, step.b.character, "Верёвка")
    for reply in (
        step.a.post("new-item", hero, name="Ещё", quantity=1),
        step.a.edit(damage="меч d8"),
        step.b.post("give-item", step.b.character, rope, to=hero.uid),
    ):
        assert "The limit of items on one sheet is 100" in reply.text
    assert (len(gear_of(hero)), stock(step.b.character)) == (MAX_ITEMS, {"Верёвка": 1})


def test_armour_counts_while_it_is_worn(d10):
    hero = d10.a.character
    add_item(d10, hero, "Кольчуга", armour=3)
    helmets = add_item(d10, hero, "Шлем", armour=1, quantity=2)
    assert text(d10.a.page().select_one("[data-armour]")) == "armour in all: 4"
    d10.a.do("stow-item", hero, helmets, on="yes")
    assert sheet(d10, hero).armour == 3


def test_handing_over_splits_and_joins_stacks_and_happens_once(step):
    giver, taker = step.a.character, step.b.character
    torches = add_item(step, giver, "Факел", quantity=5)
    add_item(step, taker, "Факел")
    for _retry in range(2):
        step.a.do("give-item", giver, torches, to=taker.uid, quantity=2, key="same")
    assert (stock(giver), stock(taker)) == ({"Факел": 3}, {"Факел": 3})
    assert "not enough, 3 left" in step.a.post("give-item", giver, torches, to=taker.uid, quantity=4).text
    step.a.do("give-item", giver, torches, to=taker.uid)
    assert (stock(giver), stock(taker)) == ({}, {"Факел": 6})
    assert history(step.b, taker)[0] == "Gear Факел ×3 → Факел ×6 Ярина → Торвин"
    assert "no longer on the sheet" in step.a.post("give-item", giver, torches, to=taker.uid).text


def test_a_form_that_was_open_does_not_bring_spent_arrows_back(d10):
    hero = d10.a.character
    arrows = add_item(d10, hero, "Стрелы", quantity=2)
    form = form_data(d10.a.page("edit-item", hero, arrows).select_one("main form"))
    for _shot in range(2):
        d10.a.do("count-item", hero, arrows, direction=-1)
    assert "not enough, 0 left" in d10.a.post("count-item", hero, arrows, direction=-1).text
    d10.a.do("edit-item", hero, arrows, **form | {"name": "Болты"})
    assert stock(hero) == {"Болты": 0}


def test_at_a_strict_table_a_player_only_spends_stows_and_drops(step):
    hero = step.a.character
    bolts = add_item(step, hero, "Болты", quantity=3)
    step.set(strict=True)
    for reply in (
        step.a.post("new-item", hero, name="Корона", quantity=1),
        step.a.post("edit-item", hero, bolts, name="Корона", quantity=3),
        step.a.post("count-item", hero, bolts, direction=1),
        step.a.post("give-item", hero, bolts, to=step.b.character.uid),
    ):
        assert "At a strict table only the GM" in reply.text
    step.a.do("count-item", hero, bolts, direction=-1)
    step.a.do("stow-item", hero, bolts, on="yes")
    assert stock(hero) == {"Болты": 2}
    step.a.do("remove-item", hero, bolts)
    assert stock(hero) == {}


def test_a_named_roll_becomes_a_weapon_once_even_at_a_strict_table(step):
    hero = step.a.character
    step.a.edit(damage="меч 1d8")
    step.set(strict=True)
    [sword] = sheet(step, hero).damage
    assert not sword.is_weapon
    gear.arm(step.a.viewer, hero.uid, sword.item.uid, "parry")
    with pytest.raises(Forbidden):
        gear.arm(step.a.viewer, hero.uid, sword.item.uid, "acrobatics")
    step.gm.edit(hero, damage="Меч 1d10\nнож d4")
    weapons = [(each.item.name, each.item.damage, each.line and each.line.ref) for each in sheet(step, hero).damage]
    assert weapons == [("Меч", "1d10", "parry"), ("нож", "1d4", None)]


def test_a_quick_npcs_weapon_needs_no_skill(table):
    npc = table.npc()
    table.gm.do("new-item", npc, name="Дубина", quantity=1, damage="d6")
    assert [(each.is_weapon, each.line.ref) for each in sheet(table, npc).damage] == [(True, "any")]


def test_notes_are_written_in_place_and_never_over_anothers(step):
    hero = step.a.character
    form = form_data(step.a.page("notes", hero).select_one("main form"))
    assert "gm_notes" not in form
    step.gm.edit(hero, notes="долг")
    clash = step.a.post("notes", hero, **form | {"notes": "клад"})
    assert "Someone else changed it to: долг" in clash.text
    step.a.do("notes", hero, **form_data(html(clash)))
    assert "клад" in text(step.a.page().select_one("[data-part=notes]"))


@pytest.mark.parametrize(
    ("line", "rolls", "is_doubtful"),
    [
        ("меч 1d8+1", [("меч", "1d8+1")], False),
        ("меч +1 1д8 + 1", [("меч +1", "1d8+1")], False),
        ("АК-47 d10", [("АК-47", "1d10")], False),
        ("меч - 1d8+1", [("меч", "1d8+1")], False),
        ("лук 1d8, нож 1d4", [("лук", "1d8"), ("нож", "1d4")], False),
        ("лук, длинный 1d8", [("лук, длинный", "1d8")], False),
        ("меч 1d8/1d10", [("меч", "1d8"), ("меч", "1d10")], False),
        ("меч 1d8 огонь + 1d6", [("меч (огонь)", "1d8+1d6")], False),
        ("меч 2 к6", [("меч", "2d6")], True),
        ("меч -1d8", [("меч", "1d8")], True),
        ("меч острый", [("меч острый", "")], True),
    ],
)
def test_the_first_releases_lines_read_as_typed_ones_do(line, rolls, is_doubtful):
    items = load(gear_from(line))
    assert [(item.name, item.damage) for item in items] == rolls
    assert [(roll.name, roll.formula) for roll in read_lines(line)] == rolls
    assert {item.is_doubtful for item in items} == {is_doubtful}
    assert all(item.line and item.line in line for item in items)


@pytest.mark.parametrize("line", ["меч 1d8 нож 1d4", "меч 99d6", "меч 1d8 x2", "я" * 1990 + " d6", "-", "d1 +"])
def test_what_the_upgrade_cannot_be_sure_of_is_flagged_and_kept_whole(line):
    assert [(item.line, item.is_doubtful) for item in load(gear_from(line))] == [(line, True)]


def test_an_old_files_doubtful_line_is_flagged_until_someone_saves_the_item(site):
    records = sample("step")
    find(records, "character", name="Ярина")["damage"] = "меч 2 к6\nлук"
    gm = restored(pack(records))
    hero = gm.campaign.characters.get(name="Ярина")
    assert gm.edit(hero, notes="сохранится").status_code == 302
    sword = gear_of(hero)[0].uid
    page = gm.page("edit-item", hero, sword)
    assert "меч 2 к6" in text(page.select_one(".alert"))
    gm.do("edit-item", hero, sword, **form_data(page.select_one("main form")))
    rows = [text(row) for row in gm.page("character", hero).select("[data-item]")]
    assert rows == ["меч damage 2d6", "лук check it"]


@pytest.fixture
def stocked(step):
    effect = {"input": "advantages", "amount": 1, "skills": ["acrobatics"]}
    add_item(step, step.a.character, "Когти", effect=effect, quantity=2, damage="1d4", skill="parry", note="ржавые")
    key = add_counter(step, "Рассудок", maximum=9, secrecy=2)
    step.gm.do("award", counter=key, amount=4, characters=step.a.character.uid)
    return step


def test_a_campaign_file_carries_gear_counters_their_history_and_the_log(stocked):
    copy, hero = restored(exported(stocked.gm)), stocked.a.character
    assert exported(copy) == exported(stocked.gm)
    for route in ("character", "sheet-history"):
        assert text(copy.page(route, hero).main) == text(stocked.gm.page(route, hero).main)
    assert "Ярина: Рассудок +4" in text(copy.page())


def test_a_file_with_impossible_gear_or_counts_is_refused(stocked):
    key = next(iter(find(unpack(exported(stocked.gm)), "character")["counts"]))
    for kind, field, value in (
        ("character", "gear", [{"uid": "a", "name": "Меч", "damage": "острый"}]),
        ("character", "gear", [{"uid": "a", "name": "Меч"}] * 2),
        ("character", "counts", {key: 10}),
        ("character", "counts", {"count-0": 1}),
        ("change", "new", "не вещь"),
    ):
        records = unpack(exported(stocked.gm))
        find(records, kind)[field] = value
        assert f"{kind}.{field}" in refusal(pack(records))
