"""Starting a campaign from a preset and from a rules file."""

from playwright.sync_api import expect

from campaigns.models import Campaign
from rules.own.presets import presets
from tests.support.browser import PHONE, button, connected, open_form, roll_button
from tests.support.factories import SeatFactory
from tests.support.table import Person


def test_a_preset_plays_at_once_and_a_bad_file_is_refused(screens, d10, dice):
    d10.gm.seat.user.may_start_campaigns = True
    d10.gm.seat.user.save()
    gm = screens.open(d10.gm, {"width": 1366, "height": 768}, path="/new/")
    gm.get_by_label("2d6: три исхода").check()
    expect(gm.locator("#glance")).to_contain_text("44,4%")
    gm.get_by_label("Название кампании").fill("Перевал")
    gm.get_by_label("Из файла").check()
    newer = presets()["sixes"].file.written().replace(b'"version": 1', b'"version": 9')
    gm.get_by_label("Файл правил").set_input_files({"name": "a.json", "mimeType": "application/json", "buffer": newer})
    button(gm, "Начать кампанию").click()
    expect(gm.get_by_text("Этот файл сделан в более новом Привале")).to_be_visible()
    gm.get_by_label("Пул d10: счёт успехов").check()
    button(gm, "Начать кампанию").dblclick()
    connected(gm)

    host = Person(Campaign.objects.get(name="Перевал").seats.get())
    host.do("new-character", name="Ярина", **{"skill:climbing": 2, "skill:might": 2})
    player = Person(SeatFactory(campaign=host.campaign, name="Аня"))
    host.campaign.characters.update(player=player.seat)
    phone = screens.open(player, PHONE)
    dice.show(8, 3, 6, 2)
    form = open_form(phone, "climbing")
    roll_button(form).click()
    expect(gm.locator("[data-roll]").first).to_contain_text("Успехов от 6: 2, а нужно ≥ 2.")
