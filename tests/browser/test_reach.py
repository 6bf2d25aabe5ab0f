"""From a first start to a player who comes through a tunnel, loses the phone, and comes back."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from campaigns.models import User
from tests.support.browser import PHONE, button, connected, link
from tests.support.proxy import Proxy
from tests.support.reach import open_to_choice


def test_a_tunnel_is_opened_and_a_player_comes_back_by_a_word(screens, d10):
    User.objects.filter(pk=d10.gm.seat.user_id).update(is_superuser=True)
    tunnel = Proxy(screens.url)
    public = f"http://table.localhost:{urlsplit(tunnel.url).port}"  # Chromium keeps such names on this machine
    with open_to_choice():
        dashboard, host = screens.open(d10.gm), screens.open(d10.gm)
        expect(dashboard.locator("[data-qr]")).to_have_count(0)
        link(host, "Пустить игроков").click()
        host.get_by_label("Адрес туннеля").fill(f"{screens.url} -> {public}")
        button(host, "Пустить по этому адресу").click()
        expect(host.locator("[data-visited]")).to_contain_text("никто не заходил")

        expect(dashboard.locator("[data-qr]")).to_have_count(1)
        invitation = dashboard.get_by_label("Ссылка-приглашение").input_value()
        assert invitation.startswith(public)
        phone = screens.blank(PHONE)
        phone.goto(invitation)
        phone.get_by_label("Твоё имя").fill("Катя")
        phone.get_by_label("Тайное слово").fill("костёр")
        button(phone, "Сесть за стол").click()
        connected(phone)
        expect(host.locator("[data-visited]")).to_contain_text("броски приходят сразу")

        other = screens.blank(PHONE)
        other.goto(invitation)
        link(other, "Я здесь уже играю").click()
        other.get_by_label("Твоё имя").fill("Катя")
        other.get_by_label("Тайное слово").fill("Костер")
        button(other, "Вернуться за стол").dblclick()
        connected(other)
        connected(phone)

        tunnel.close()
        dashboard.reload()
        connected(dashboard)
