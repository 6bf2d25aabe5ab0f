"""From a preset, through the editor by keyboard, to a roll under the changed rules."""

from playwright.sync_api import expect

from campaigns.models import Campaign
from tests.support.browser import PHONE, button, connected, link, newest_card, open_form, roll_button
from tests.support.factories import SeatFactory
from tests.support.table import Person


def press(page, control, *keys):
    control.focus()
    for key in keys:
        page.keyboard.press(key)


def test_a_gm_changes_a_preset_by_keyboard_and_a_player_rolls_under_it(screens, d10, dice):
    d10.gm.seat.user.may_start_campaigns = True
    d10.gm.seat.user.save()
    gm = screens.open(d10.gm, {"width": 1366, "height": 768}, path="/new/")
    gm.get_by_label("2d6: три исхода").check()
    gm.get_by_label("Название кампании").fill("Перевал")
    button(gm, "Начать кампанию").click()
    connected(gm)
    host = Person(Campaign.objects.get(name="Перевал").seats.get())
    host.do("new-character", name="Ярина", **{"skill:wits": 1})
    player = Person(SeatFactory(campaign=host.campaign, name="Аня"))
    host.campaign.characters.update(player=player.seat)
    host.roll("wits", host.campaign.characters.get())
    phone = screens.open(player, PHONE)
    form = open_form(phone, "wits")
    expect(form).to_contain_text("2d6")

    link(gm, "Настройки").click()
    link(gm, "Свои правила").click()
    sentence = gm.locator("#sentence")
    expect(gm.locator(".chart__tried")).to_contain_text("44,4%")
    press(gm, gm.get_by_role("radio", name="d6"), "ArrowRight", "ArrowRight")
    expect(sentence).to_contain_text("Брось 2d10")
    expect(gm.get_by_role("radio", name="d10", exact=True)).to_be_focused()
    press(gm, gm.get_by_label("Число цели"), "Control+a", "1", "1", "Enter")
    expect(sentence).to_contain_text("11–13 — Успех с ценой")
    expect(gm.locator(".chart__tried")).to_have_text("36% 28% 36% +1")

    press(gm, gm.locator("#specials summary"), "Enter", "Tab", "Enter")
    expect(gm.get_by_label("Условие", exact=True)).to_be_focused()
    gm.get_by_label("Условие", exact=True).select_option(label="выпал дубль")
    expect(sentence).to_contain_text("Выпал дубль — пометка «Поворот»")

    # What is typed while a reply is on its way stays, with the focus.
    held, tag = [], gm.get_by_label("Пометка", exact=True)
    gm.route("**/rules/edit/", lambda route: held.append(route), times=1)
    with gm.expect_request("**/rules/edit/"):
        press(gm, tag, "End", "!")
    gm.keyboard.type("?")
    gm.wait_for_timeout(50)
    held[0].continue_()
    expect(sentence).to_contain_text("«Поворот!?»")
    expect(tag).to_be_focused()

    press(gm, button(gm, "Бросить"), "Enter")
    expect(gm.locator("#trial-card .die")).to_have_count(2)
    press(gm, button(gm, "Сохранить"), "Enter")
    expect(gm.locator("#consequences")).to_be_focused()
    gm.wait_for_function("() => !document.querySelector('[aria-busy]')")
    press(gm, gm.locator("#consequences"), "Tab", "Enter")
    expect(gm.locator("#notices")).to_contain_text("Правила сохранены")

    expect(form).to_contain_text("2d10")
    dice.show(6, 6, sides=10)
    roll_button(form).click()
    expect(newest_card(phone)).to_contain_text("Поворот!?")
    expect(newest_card(phone)).to_contain_text("Успех с ценой")
