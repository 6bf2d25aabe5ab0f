import re
from datetime import UTC, datetime

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.rolls.history.support import repeat
from tests.support.browser import PHONE, choose


def test_history_and_its_charts_fit_a_phone_and_pass_axe(screens, d10, dice):
    dice.show(2)
    repeat(d10.a.roll("athletics", difficulty=15), 50)
    d10.b.roll("dodge", note="Тёмный мост")
    page = screens.open(d10.b, PHONE, d10.b.url("history"))
    page.get_by_label("Поиск").fill("темный")
    page.keyboard.press("Enter")
    expect(page.locator("[data-roll]")).to_have_count(1)
    for link, words in [("Итоги", "как прошла игра"), ("Статистика", "Похоже на проклятие"), ("Игры", "52 броска")]:
        page.get_by_role("link", name=link).first.click()
        expect(page.locator("main")).to_contain_text(words)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        assert Axe().run(page).response["violations"] == []


def test_the_recap_is_dated_by_the_readers_clock(screens, d10):
    roll = d10.a.roll("athletics")
    d10.campaign.rolls.update(created_at=datetime(2026, 3, 6, 22, 30, tzinfo=UTC))
    page = screens.open(d10.b, PHONE, d10.b.url("recap", roll), timezone_id="Europe/Moscow")
    expect(page.locator("#recap")).to_have_value(
        re.compile(r"^Соляной тракт: как прошла игра · 7 марта 2026\sг\.\nБроск")
    )


def test_the_gm_voids_an_old_roll_on_its_own_page(screens, d10):
    page = screens.open(d10.gm, path=d10.gm.url("roll-page", d10.a.roll("athletics")))
    choose(page.locator("[data-roll]"), "Отменить")
    page.locator("[name=reason]").fill("Не тот навык")
    page.keyboard.press("Enter")
    expect(page.locator("[data-voided]")).to_contain_text("Не тот навык")
    choose(page.locator("[data-roll]"), "Вернуть бросок")
    expect(page.locator("[data-roll]:not([data-voided])")).to_be_visible()
