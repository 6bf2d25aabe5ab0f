from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.characters.importing.tables import SAMPLES
from tests.support.browser import PHONE


def test_a_gm_imports_a_party_on_a_phone(screens, d10):
    page = screens.open(d10.gm, PHONE, d10.gm.url("import-party"))
    page.get_by_label("Файл").set_input_files(SAMPLES["d10"])
    page.get_by_role("button", name="Показать предпросмотр").click()
    expect(page.get_by_label("сен.20")).to_have_value("9/20")
    assert Axe().run(page).violations_count == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.get_by_label("сен.20").fill("8/20")
    page.get_by_label("сен.20").press("Enter")
    grid = page.get_by_role("group", name="Таблица 1")
    page.get_by_label("Столбец G").focus()
    scrolled = grid.evaluate("grid => grid.scrollLeft")
    page.get_by_label("Столбец G").select_option("skip")
    expect(page.locator("[data-draft]")).to_have_count(5)
    expect(page.get_by_label("Столбец G")).to_be_focused()
    assert grid.evaluate("grid => grid.scrollLeft") == scrolled > 0
    page.get_by_role("button", name="Импортировать отряд").click()
    expect(page.get_by_role("heading", name="Персонажи")).to_be_visible()
    assert d10.campaign.characters.get(name="Фёдор Кремень").stats["hit_points"] == 8
    page.go_back()
    expect(page.get_by_label("Файл")).to_be_visible()
