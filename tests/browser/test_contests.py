from playwright.sync_api import expect

from tests.browser.test_access_for_all import faults
from tests.support.browser import PHONE, button, choose, link, newest_card

DASHBOARD = {"width": 1366, "height": 768}


def test_sneaking_past_a_guard_and_a_line_of_narration(screens, step, dice):
    step.npc(flat=8)
    gm, phone = screens.open(step.gm, DASHBOARD), screens.open(step.b, PHONE)
    wall = screens.open(step.b, path=step.wall_url)
    form = gm.locator("#composer")

    # The GM's four taps. The guard's Perception is already chosen.
    dice.show(5, sides=8)
    form.get_by_label("Навык", exact=True).select_option("stealth")
    form.get_by_text("Встречная проверка").click()
    form.locator("#call-contest").get_by_label("Стражник").check()
    button(form, "Начать встречную").click()

    dice.show(9, sides=12)
    phone.locator("[data-banner] button[type=submit]").first.click()
    expect(wall.locator("[data-ruling]")).to_have_text("Пока впереди: Торвин")
    dice.show(1, sides=4)
    gm.locator("#calls").get_by_role("button", name="Бросить").click()
    for page in (gm, phone, wall):
        expect(page.locator("[data-ruling]")).to_have_text("Побеждает: Торвин")
        expect(page.locator("[data-entry]")).to_have_count(1)
        expect(page.locator("#announcer p", has_text="Побеждает")).to_have_count(1)
    expect(phone.locator("[data-ruling]")).to_be_in_viewport()
    assert faults(gm) == faults(wall) == []

    # From a card: Ярина tries to beat Торвин's roll.
    card = gm.locator("#feed [data-roll]", has_text="Торвин")
    choose(card, "Встречная проверка")
    card.locator(".slot").get_by_label("Ярина").check()
    button(card, "Начать встречную").dblclick()
    expect(gm.locator("[data-entry]")).to_have_count(2)
    dice.show(4, sides=4)
    gm.locator("#calls").get_by_role("button", name="Бросить").click()
    expect(newest_card(wall)).to_contain_text("Ярина")
    expect(wall.locator(".stage [data-ruling]").first).to_have_text("Побеждает: Торвин")

    link(gm, "Рассказать").click()
    expect(gm.locator("#narration-text")).to_be_focused()
    gm.keyboard.type("Стражник зевает.")
    gm.keyboard.press("Enter")
    expect(wall.locator("[data-line]")).to_be_visible()
    expect(phone.locator("[data-line]")).to_contain_text("Стражник зевает.")
    button(gm, "Забрать слова").click()
    for page in (phone, wall):
        expect(page.locator("[data-entry]")).to_have_count(2)
    expect(gm.locator("[data-line] s")).to_be_visible()
