"""From a fresh install to a roll that a GM and two players see."""

import pytest
from playwright.sync_api import expect

from campaigns.accounts import host_link
from tests.support.browser import LAPTOP, PHONE, button, connected, link, newest_card, open_form, roll_button
from tests.support.factories import PASSWORD


def fill_d10(page):
    page.get_by_label("Сила", exact=True).fill("6")
    page.get_by_label("Атлетика").fill("2")


def fill_step(page):
    page.get_by_label("Акробатика").select_option("8")


def join(screens, invitation, size, name):
    page = screens.blank(size)
    page.goto(invitation)
    page.get_by_label("Твоё имя").fill(name)
    button(page, "Сесть за стол").click()
    connected(page)
    return page


@pytest.mark.parametrize(
    ("system", "fill", "skill", "outcome", "account"),
    [
        ("d10 против СЛЖ", fill_d10, "athletics", "value", "куб 8 + Атлетика 2 + Сила 6 = 16"),
        ("Ступени кубов", fill_step, "acrobatics", "success", "На d8 выпало 6, нужно 4+."),
    ],
    ids=["d10", "step"],
)
def test_first_evening(screens, site, dice, system, fill, skill, outcome, account):
    gm = screens.blank()
    gm.goto(host_link())
    gm.get_by_label("Твоё имя").fill("Ведущая")
    gm.get_by_label("Пароль").fill(PASSWORD)
    button(gm, "Создать").click()
    gm.get_by_label("Название кампании").fill("Первый вечер")
    gm.get_by_role("radio", name=system).check()
    button(gm, "Начать кампанию").click()
    expect(link(gm, "Пустить игроков")).to_be_in_viewport()
    invitation = gm.get_by_label("Ссылка-приглашение").input_value()

    phone, laptop = join(screens, invitation, PHONE, "Катя"), join(screens, invitation, LAPTOP, "Дима")
    link(phone, "Новый персонаж").click()
    phone.get_by_label("Имя персонажа").fill("Ярина")
    fill(phone)
    phone.get_by_role("button", name="Сохранить", exact=True).click()
    expect(gm.locator("#party [id^=member-]")).to_contain_text("Катя, в сети")

    dice.draws(90)
    roll_button(open_form(phone, skill)).click()

    for page in (phone, laptop, gm):
        expect(page.locator("[data-roll]")).to_have_count(1)
        expect(newest_card(page)).to_be_in_viewport()
        expect(newest_card(page)).to_have_attribute("data-outcome", outcome)
        expect(newest_card(page)).to_contain_text(account)
