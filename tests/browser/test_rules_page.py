import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser import PHONE

WITH_AN_ADVANTAGE = {"d10": "51%", "step": "70%"}


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_odds_follow_typing_on_a_phone(screens, table, theme):
    page = screens.open(table.a, PHONE, table.a.url("rules"), color_scheme=theme)
    field = page.locator("[name=advantages]")
    field.fill("")
    expect(page.locator("#try [id$=_error]")).to_be_visible()
    page.keyboard.type("1")
    expect(page.locator("#try-answer [data-chance]")).to_have_text(WITH_AN_ADVANTAGE[table.campaign.system])
    expect(field).to_be_focused()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert Axe().run(page).response["violations"] == []


def test_a_check_can_be_tried_without_javascript(screens, step):
    page = screens.open(step.a, PHONE, step.a.url("rules"), java_script_enabled=False)
    page.get_by_role("radio", name="d4").check()
    page.get_by_role("button", name="Показать шансы").click()
    expect(page.locator("#try-answer [data-chance]")).to_have_text("25%")
