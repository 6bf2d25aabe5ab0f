from playwright.sync_api import expect

from tests.support.browser import PHONE, link, newest_card, roll_button


def test_a_formula_is_read_back_as_it_is_typed_and_then_rolled(screens, d10, dice):
    page = screens.open(d10.a, PHONE)
    link(page, "Свободный бросок").click()
    form = page.locator("form:has([name=formula])")
    formula, reading = form.locator("[name=formula]"), form.locator("[data-reading]")
    form.locator("[name=note]").fill("герой")
    formula.press_sequentially("4к6k5")
    expect(reading).to_contain_text("Оставь хотя бы один куб")
    formula.press("Backspace")
    formula.press_sequentially("3 сила")
    expect(reading).to_have_text("4 куба d6, оставить 3 наибольших. «сила» От 3 до 18, в среднем ≈12,24")
    expect(formula).to_be_focused()
    dice.throw(6, 1, 4, 5)
    roll_button(form).click()
    expect(newest_card(page)).to_contain_text("Итог: 15")
    expect(newest_card(page)).to_contain_text("герой · сила")
    formula.fill("4dF")
    expect(reading).to_contain_text("От −4 до 4, в среднем 0")
