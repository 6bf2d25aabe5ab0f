"""Blows between the GM's laptop and a player's phone."""

from playwright.sync_api import expect

from tests.support.blows import give
from tests.support.browser import PHONE, button, choose, newest_card
from tests.support.table import set_stats, stat


def test_a_blow_each_way(screens, d10, dice):
    hero, bandit = d10.a.character, d10.npc("Бандит")
    give(hero, "Меч", damage="d8+2", skill="melee")
    give(hero, "Праща", damage="d6")
    give(bandit, "Дубина", damage="d6")
    give(bandit, "Кираса", armour=2)
    for each in (hero, bandit):
        set_stats(each, hit_points=12, max_hit_points=12, reactions=1)
    d10.gm.do("fight", "enter", characters=[hero.uid, bandit.uid, d10.b.character.uid])
    gm, phone = screens.open(d10.gm, {"width": 1366, "height": 768}), screens.open(d10.a, PHONE)

    form = phone.locator("#turn .strike")
    form.get_by_role("radio", name="Праща").check()
    expect(form.get_by_label("Навык", exact=True)).to_be_visible()
    form.get_by_role("radio", name="Меч").check()
    expect(form.get_by_label("Навык", exact=True)).to_have_count(0)
    dice.show(7, damage=(6, 8))
    dice.show(5, 9)
    form.get_by_role("button", name="Бандит").dblclick()
    expect(newest_card(phone)).to_contain_text("Урон 8")
    expect(newest_card(gm)).to_contain_text("Урон 8 − броня 2 = 6")
    button(newest_card(gm), "Применить").dblclick()
    expect(newest_card(gm)).to_contain_text("хиты 12 → 6")
    assert (stat(bandit, "hit_points"), d10.campaign.rolls.count()) == (6, 2)
    expect(gm.locator("#announcer p")).to_have_text(
        ["Ярина → Бандит, Попадание, Урон 8 − броня 2 = 6", "Ярина → Бандит, Урон 8 − броня 2 = 6 · хиты 12 → 6"]
    )

    dice.show(8, damage=(4, 6))
    d10.gm.do("strike", bandit, target=hero.uid)
    expect(button(phone, "Защититься")).to_be_in_viewport()
    dice.show(3, 4)
    button(phone, "Защититься").click()
    expect(phone.locator("#blows")).to_be_hidden()
    button(newest_card(gm), "Применить").click()
    expect(newest_card(phone)).to_contain_text("хиты 12 → 8")
    newest_card(gm).locator("summary").first.click()
    choose(newest_card(gm), "Сменить цель")
    newest_card(gm).get_by_label("Цель", exact=True).select_option(label="Торвин")
    button(newest_card(gm), "Сменить цель").click()
    expect(newest_card(phone)).to_contain_text("Бандит → Торвин")
    assert stat(hero, "hit_points") == 12


def test_the_gms_open_form_follows_its_targets_hit_points(screens, d10):
    hero, bandit = d10.a.character, d10.npc("Бандит")
    give(bandit, "Дубина", damage="d6", skill="melee")
    set_stats(hero, hit_points=12, max_hit_points=12)
    gm = screens.open(d10.gm)
    choose(gm.locator(f"#member-{bandit.uid}"), "Атаковать")
    target = gm.locator(".strike").get_by_role("button", name="Ярина")
    expect(target).to_contain_text("хиты 12")
    d10.gm.do("counter", hero, "hit_points", amount=1, direction=-1)
    expect(target).to_contain_text("хиты 11")
