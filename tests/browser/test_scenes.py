import re

from playwright.sync_api import expect

from characters import gear
from characters.gives import stored_gives
from tests.browser.test_access_for_all import faults
from tests.support.browser import PHONE, button, connected, link, newest_card, open_form, roll_button
from tests.support.scenes import CLIMBING, afflict

DASHBOARD = {"width": 1366, "height": 768}


def add_situation(gm, name, skill=None):
    link(gm, "Обстановка").click()
    form = gm.locator("#scene-form")
    form.get_by_label("Название").fill(name)
    form.get_by_role("radio", name="Помеха").check()
    if skill:
        form.get_by_text("Сколько и на какие навыки").click()
        form.get_by_role("checkbox", name=skill).check()
    button(form, "Сохранить").click()
    expect(gm.locator("#scene [data-condition]").last).to_contain_text(name)


def test_the_wet_wall_takes_two_taps_and_an_open_form_follows_the_scene(screens, step, dice):
    gear.add(step.a.viewer, step.a.character.uid, {"name": "Когти", "effect": stored_gives(CLIMBING)})
    gm, phone = screens.open(step.gm, DASHBOARD), screens.open(step.a, PHONE)
    add_situation(gm, "Отвесная стена", "Акробатика")
    add_situation(gm, "Дождь")
    expect(phone.locator("#scene")).to_contain_text("Дождь: Помеха")

    form = open_form(phone, "acrobatics")
    chance = form.locator("[data-chance]")
    expect(chance).to_have_text("50%")
    dice.show(4, sides=6)
    roll_button(form).click()
    card = newest_card(gm)
    expect(card).to_have_attribute("data-outcome", "success")
    expect(card.locator("[data-source]")).to_have_text(
        ["Отвесная стена: Помеха", "Дождь: Помеха", "Когти: Преимущество"]
    )

    form.get_by_role("checkbox", name="Дождь").check()
    expect(chance).to_have_text("62,5%")
    afflict(step, step.b.character, name="Простуда", gives="disadvantages")
    tile = gm.locator(f"#member-{step.a.character.uid}")
    tile.locator("summary.btn").click()
    link(tile, "Состояние").click()
    expect(button(tile, "Простуда")).to_be_visible()
    assert faults(gm) == []
    button(tile, "Простуда").click()
    expect(form.locator("[data-chip]")).to_have_count(4)
    expect(form.get_by_role("checkbox", name="Дождь")).to_be_checked()
    expect(chance).to_have_text("50%")
    assert faults(phone) == []


def test_a_chase_runs_on_a_clock_that_the_wall_shows(screens, step, dice):
    gm, wall = screens.open(step.gm, DASHBOARD, color_scheme="light"), screens.blank()
    wall.goto(step.wall_url)
    connected(wall)
    link(gm, "Часы").click()
    gm.locator("#scene-form").get_by_label("Название").fill("Погоня")
    button(gm.locator("#scene-form"), "Сохранить").dblclick()
    clock = wall.locator("[data-clock]")
    expect(clock).to_contain_text("0/6")

    call = step.gm.ask("stealth", step.a.character, step.b.character)
    for person in (step.a, step.b):
        dice.draws(120)
        person.roll("stealth", call=call.uid)
    button(gm, re.compile(r"Погоня: успехи \+2")).dblclick()
    expect(button(gm, "успехи учтены")).to_be_disabled()
    expect(clock).to_contain_text("2/6")
    button(gm, "Погоня +1").click()
    expect(clock).to_contain_text("3/6")
    assert faults(gm) == faults(wall) == []

    gm.locator("#scene summary.btn").click()
    button(gm, "Закончить сцену").click()
    expect(wall.locator("#scene")).to_be_hidden()
    expect(gm.locator("[data-clock-tap]")).to_have_count(0)
