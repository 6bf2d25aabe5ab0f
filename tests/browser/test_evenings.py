"""The GM's side of an evening, played across a GM, two players and the wall."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, button, choose, connected, link, newest_card, open_form, roll_button


def cast(screens, table, gm_size=None):
    wall = screens.blank()
    wall.goto(table.wall_url)
    connected(wall)
    gm = screens.open(table.gm, gm_size) if gm_size else screens.open(table.gm)
    return gm, screens.open(table.a, PHONE), screens.open(table.b), wall


def answer(page):
    page.locator("[data-banner] button[type=submit]").click()
    expect(page.locator("[data-banner]")).to_have_count(0)


def test_a_group_call_with_a_hidden_difficulty_a_correction_and_a_reveal(screens, d10, dice):
    gm, a, b, wall = cast(screens, d10)
    composer = gm.locator("#composer")
    composer.locator("[name=skill]").select_option("athletics")
    button(composer, "20 Сложное").click()
    composer.get_by_text("МОД, тайно и другое").click()
    composer.get_by_label("Помощь").check()
    composer.get_by_label("Скрыть сложность").check()
    expect(composer.locator("[data-candidate] [data-chance]")).to_have_text(["10%", "20%"])
    button(composer, "Запросить бросок").click()

    expect(a).to_have_title(re.compile("● Атлетика"))
    expect(wall.locator("#calls")).to_contain_text("Ждём: Торвин, Ярина")
    for page, faces in ((a, (4, 9)), (b, (2,))):
        dice.show(*faces)
        answer(page)
    expect(a).not_to_have_title(re.compile("●"))
    expect(gm.locator("#feed [data-failures]")).to_have_text("2")

    card = newest_card(gm)
    choose(card, "Исправить")
    button(card, "Преимущества +1").click()
    button(card, "Пересчитать").click()
    expect(card).to_have_attribute("data-outcome", "success")
    expect(card.locator("[id^=amend-] form")).to_have_count(0)
    for page in (a, b, wall):
        expect(newest_card(page)).to_contain_text("17")
        expect(page.locator("[data-outcome], [data-tally]")).to_have_count(0)

    choose(gm.locator("[data-call]"), "Открыть исходы")
    for page in (a, b, wall):
        expect(page.locator("[data-successes]")).to_have_text("1")
        expect(page.locator("#feed")).not_to_contain_text("СЛЖ 16")
    choose(gm.locator("[data-call]"), "Открыть всё")
    for page in (a, b, wall):
        expect(page.locator("#feed")).to_contain_text("СЛЖ 16")


def test_a_d10_fight_of_two_rounds(screens, d10, dice):
    gm, a, b, wall = cast(screens, d10)
    gm.get_by_text("Новый НПС").click()
    for name, value in (("name", "Стражник"), ("flat", "9"), ("max_hit_points", "8"), ("copies", "2")):
        gm.locator(f"#npc-{name}").fill(value)
    button(gm, "Добавить НПС").click()
    expect(gm.locator("#npcs")).to_contain_text("Стражник 2")
    gm.get_by_text("Начать бой").click()
    for name in ("Стражник 1", "Стражник 2"):
        gm.locator("#fight").get_by_label(name, exact=True).check()
    button(gm, "В бой").click()
    button(gm, "Переставить: Ярина").focus()
    gm.keyboard.press("ArrowUp")
    expect(a.locator("#fight")).to_contain_text("Твой ход")
    expect(button(gm, "Переставить: Ярина")).to_be_focused()

    link(a.locator(".tabs"), "Лист").click()
    form = open_form(a, "melee")
    form.get_by_label("атака").check()
    form.get_by_label("Стражник 1").check()
    dice.show(7)
    roll_button(form).click()
    expect(a.locator('[data-pips="actions"]')).to_have_attribute("aria-label", "1/2")
    link(newest_card(gm), "Защита").click()
    button(newest_card(gm), "Запросить защиту").click()
    dice.show(7)
    button(gm.locator("#calls"), "Бросить d10").click()
    expect(b.locator("[data-entry] [data-roll]")).to_have_count(2)
    expect(b.locator("[data-roll]").last).to_have_attribute("data-outcome", "failure")

    guard = gm.locator("#fight li", has_text="Стражник 1")
    guard.locator("[data-counter]").click()
    guard.get_by_label("Сколько").fill("5")
    button(guard, "Отнять").click()
    expect(guard.locator("[data-counter]")).to_contain_text("3/8")

    button(gm, "Следующий ход").click()
    expect(b.locator("#fight")).to_contain_text("Твой ход")
    link(guard, "Стражник 1").click()
    link(guard, "Бросить").click()
    guard.get_by_label("Торвин").check()
    dice.show(3)
    button(guard, "Бросить и запросить защиту").click()
    expect(gm.locator("[data-entry]")).to_have_count(2)
    link(b, "Другие способы").click()
    b.locator("[data-banner]").get_by_label("Реакцией").check()
    expect(roll_button(b.locator("[data-banner] [id^=answer-] form"))).to_have_text("Бросить 2d10")
    link(b, "Другие способы").click()
    dice.show(9, 6)
    button(b.locator("[data-banner]"), "Реакцией").click()
    expect(b.locator('[data-pips="reactions"]')).to_have_attribute("aria-label", "0/1")
    expect(b.locator("[data-entry]").first.locator("[data-roll]").last).to_have_attribute("data-outcome", "success")

    choose(gm.locator("#fight-round"), "Новый раунд")
    expect(wall.locator("#fight")).to_contain_text("Раунд 2")
    expect(a.locator('[data-pips="actions"]')).to_have_attribute("aria-label", "2/2")
    roll_button(form).click()
    expect(a.locator('[data-pips="actions"]')).to_have_attribute("aria-label", "1/2")
    choose(gm.locator("#fight-round"), "Закончить бой")
    expect(a.locator("#fight")).to_be_hidden()


def test_a_step_die_day_that_ends_at_camp_run_from_a_phone(screens, step, dice):
    gm, a, b, wall = cast(screens, step, PHONE)
    button(a, "Щит").click()
    expect(a.locator('[data-skill="parry"] [data-die]')).to_have_text("d8")
    roll_button(open_form(a, "parry")).click()
    expect(newest_card(b)).to_contain_text("Щит: d6 → d8.")

    form = open_form(a, "ambidexterity")
    form.get_by_label("Урон основной руки").fill("1д8")
    form.get_by_label("Урон второй руки").fill("d4+2")
    dice.show(4, sides=4)
    dice.throw(3, 4)
    roll_button(form).click()
    expect(newest_card(b)).to_contain_text("Урон 6: больший из 3")

    a.locator("[data-counter]").last.click()
    a.get_by_label("Причина").fill("не сорваться")
    button(a, "Потратить").click()
    expect(a.locator("[data-counter]").last).to_contain_text("0/3")

    link(gm, "Сцена").click()
    gm.get_by_text("Устроить привал").click()
    button(gm, "Закончить день 1").click()
    dice.draws(120)
    answer(a)
    expect(gm.locator("#calls form[action$='at-once/'] button")).to_have_count(1)
    dice.draws(1)
    button(gm.locator("#calls"), "Бросить d4").click()

    expect(wall.locator("[data-entry]").first).to_contain_text("Привал · конец дня 1")
    expect(wall.locator("[data-entry]").first.locator("[data-roll]")).to_have_count(2)
    expect(a.locator("[data-counter]").last).to_contain_text("1/3")
    expect(b.locator("[data-banner]")).to_have_count(0)
    expect(gm.locator("#fight")).to_contain_text("День 2")


def test_the_gm_rolls_from_the_grid_and_voids_with_a_reason(screens, step):
    gm = screens.open(step.gm)
    link(gm, "Шансы").click()
    gm.locator("#grid tr", has_text="Акробатика").get_by_role("link").last.click()
    expect(roll_button(gm.locator("#bench"))).to_be_in_viewport()
    roll_button(gm.locator("#bench")).click()
    card = newest_card(gm)
    expect(card).to_contain_text("На d8")
    choose(card, "Отменить")
    card.get_by_label("Причина").fill("рано")
    button(card, "Отменить бросок").click()
    expect(card).to_contain_text("«рано»")
    choose(card, "Вернуть бросок")
    expect(card).not_to_have_attribute("data-voided", "")


def test_a_refused_tap_says_why(screens, step):
    page = screens.open(step.b, PHONE)
    button(page, "Удача −1").click()
    expect(page.locator("#notices")).to_have_text("Удача: не хватает, осталось 0.")
