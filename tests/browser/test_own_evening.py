"""An evening under a GM's own rules: a preset, the editor, a call, a correction and a push."""

from playwright.sync_api import expect

from campaigns.models import Campaign
from tests.support.browser import PHONE, button, choose, connected, newest_card
from tests.support.factories import SeatFactory
from tests.support.table import Person, stat


def seat(campaign, name, hero):
    player = Person(SeatFactory(campaign=campaign, name=name))
    player.do("new-character", name=hero, own_will=3, max_own_will=3, **{"skill:climbing": 2, "skill:might": 1})
    player.character = campaign.characters.get(name=hero)
    return player


def test_a_changed_preset_is_played_by_a_gm_and_two_phones(screens, d10, dice):
    d10.gm.seat.user.may_start_campaigns = True
    d10.gm.seat.user.save()
    gm = screens.open(d10.gm, {"width": 1366, "height": 768}, path="/new/")
    gm.get_by_label("Пул d10: счёт успехов").check()
    gm.get_by_label("Название кампании").fill("Перевал")
    button(gm, "Сначала настроить правила").click()
    gm.get_by_role("radio", name="d8", exact=True).first.check()
    expect(gm.locator("#sentence")).to_contain_text("d8")
    button(gm, "Сохранить").click()
    expect(gm.locator("#notices")).to_contain_text("Правила сохранены")

    campaign = Campaign.objects.get(name="Перевал")
    anya, borya = seat(campaign, "Аня", "Ярина"), seat(campaign, "Боря", "Торвин")
    one, other = screens.open(anya, PHONE), screens.open(borya, PHONE)
    gm.goto(campaign.get_absolute_url())
    connected(gm)
    composer = gm.locator("form:has(#call-send)")
    composer.locator("[name=skill]").select_option("climbing")
    composer.locator("[data-sets=difficulty][value='3']").click()
    expect(composer.locator("[data-candidate] [data-chance]")).to_have_text(["5,3%", "5,3%"])
    composer.locator("#call-send").click()

    dice.show(7, 6, 2, sides=8)
    button(other.locator("[data-banner]"), "Бросить 3d8").click()
    card = newest_card(gm)
    expect(card).to_have_attribute("data-outcome", "failure")
    choose(card, "Исправить")
    card.locator("[data-sets=difficulty][value='2']").click()
    expect(card.locator("output")).to_have_text("31,6%")
    card.locator("form .btn--warm").click()
    expect(newest_card(other)).to_have_attribute("data-outcome", "success")
    expect(one.locator("[data-again]")).to_have_count(0)

    dice.show(8, 3, 4, sides=8)
    button(one.locator("[data-banner]"), "Бросить 3d8").click()
    one.get_by_role("link", name="Усилие воли · Воля −1").click()
    again = one.locator("[data-again] form")
    again.get_by_role("checkbox", name="d8: 3").check()
    again.get_by_role("checkbox", name="d8: 4").check()
    expect(again.locator("output")).to_have_text("14,1%")
    dice.throw(6, 7)
    button(again, "Усилие воли").dblclick()
    for page in (one, other, gm):
        pushed = page.locator("#feed [data-roll]", has_text="Ярина")
        expect(pushed).to_have_attribute("data-outcome", "success")
        expect(pushed.locator("[data-pool] .die")).to_have_count(5)
    expect(one.locator("[data-again]")).to_have_count(0)
    assert stat(anya.character, "own_will") == 2
