import pytest
from playwright.sync_api import expect

from campaigns.models import Seat
from rolls.checks.requests import Request
from rolls.checks.rolling import roll_check
from tests.support.browser import PHONE, button, connected, newest_card, open_form, roll_button
from tests.support.proxy import Proxy


@pytest.fixture
def proxy(screens):
    relay = Proxy(screens.url)
    yield relay
    relay.close()


def through(proxy, screens, person):
    return screens.open(person, path=proxy.url + person.url("table"))


def shown(page):
    return [page.locator(panel).inner_text() for panel in ("#feed", "#sheet", "#calls")]


def roll_many(table, count):
    viewer = table.a.viewer
    return [roll_check(viewer, table.a.character.uid, Request("stealth")) for _ in range(count)]


def test_after_a_dropped_network_the_page_equals_a_fresh_load(screens, proxy, step):
    old, blind = step.a.roll("stealth"), step.a.roll("acrobatics", audience="blind")
    step.a.roll("parry")
    page = through(proxy, screens, step.b)
    proxy.cut()
    expect(page.locator("#connection")).to_contain_text("Нет связи")

    roll_many(step, 3)
    step.gm.do("void", old)
    step.gm.do("change-roll", blind, "reveal-all")
    step.gm.ask("stealth", step.b.character)
    step.gm.do("counter-step", step.b.character, "hit_points", amount=2, direction=-1)
    proxy.is_down = False
    page.evaluate("dispatchEvent(new Event('online'))")
    step.a.roll("luck")

    connected(page)
    expect(page.locator("[data-roll]")).to_have_count(7)
    assert shown(page) == shown(screens.open(step.b))


@pytest.mark.parametrize(
    "waking",
    [
        "document.dispatchEvent(new Event('visibilitychange'))",
        "dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))",
        "setInterval(() => document.body.dispatchEvent(new PointerEvent('pointerdown', {bubbles: true})), 500)",
        "0",
    ],
    ids=["the tab wakes", "the back button", "a tap", "only the heartbeat"],
)
def test_a_socket_that_died_in_silence_is_not_trusted(screens, proxy, step, waking):
    page = through(proxy, screens, step.b)
    page.evaluate(
        """() => {
            const status = document.getElementById("connection");
            window.states = [];
            new MutationObserver(() => states.push(status.dataset.state)).observe(status, { attributes: true });
        }"""
    )
    proxy.freeze()
    roll = step.a.roll("stealth")
    page.evaluate(waking)

    # A tap must not have to wait for the heartbeat, which comes 15 s after the page opened.
    expect(newest_card(page)).to_have_attribute("data-roll", roll.uid, timeout=30_000 if waking == "0" else 14_000)
    connected(page)
    assert page.evaluate("states[0]") in ("connecting", "offline")


def test_with_no_socket_the_page_says_so_and_keeps_up_by_polling(screens, proxy, step):
    page = screens.open(step.b, PHONE)
    proxy.strips_upgrade = True
    page.goto(proxy.url + step.b.url("table"))
    expect(page.locator("#connection")).to_contain_text("Связь медленная")

    roll = step.a.roll("stealth")
    expect(newest_card(page)).to_have_attribute("data-roll", roll.uid)
    roll_button(open_form(page, "stealth")).click()
    expect(page.locator("[data-roll]")).to_have_count(2)


def test_a_removed_players_tab_is_shown_the_door(screens, step):
    page = screens.open(step.b)
    step.gm.do("change-seat", step.b.seat.pk, "remove")
    expect(page.get_by_role("heading", name="Такой страницы нет")).to_be_visible()


def test_an_old_card_stays_put_while_more_load_and_new_ones_land(screens, step):
    rolls = roll_many(step, 65)
    page = screens.open(step.b)
    card = page.locator(f'[data-roll="{rolls[-28].uid}"]')
    page.locator("#older").scroll_into_view_if_needed()
    place = card.bounding_box()

    page.locator("#older").evaluate("link => { link.click(); link.click(); }")
    rolls += roll_many(step, 2)

    expect(page.locator("[data-roll]")).to_have_count(67)
    assert page.locator("[data-roll]").evaluate_all("cards => cards.map(card => card.dataset.roll)") == [
        each.uid for each in rolls[::-1]
    ]
    assert card.bounding_box()["y"] == pytest.approx(place["y"], abs=2)
    button(page, "Новые броски").click()
    expect(newest_card(page)).to_be_in_viewport()


def test_the_cards_on_an_open_page_are_capped(screens, step):
    page, wall = screens.open(step.b), screens.open(step.b, path=step.wall_url)
    last = roll_many(step, 130)[-1]
    for each, most in ((page, 100), (wall, 5)):
        expect(newest_card(each)).to_have_attribute("data-roll", last.uid)
        assert each.locator("[data-roll]").count() <= most
    expect(page.locator("#older")).to_be_visible()


def test_a_tunnels_own_404_does_not_strand_the_page(screens, proxy, step):
    page = through(proxy, screens, step.b)
    page.evaluate("window.isTheSamePage = true")
    page.route("**/poll/**", lambda route: route.fulfill(status=404, body="The tunnel is offline"))
    for _a_reload_would_come_between in range(2):
        with page.expect_response("**/poll/**"):
            proxy.cut()

    page.unroute("**/poll/**")
    proxy.is_down = False
    connected(page)
    assert page.evaluate("window.isTheSamePage")


def test_a_removed_player_who_only_polls_is_shown_the_door(screens, proxy, step):
    page = screens.open(step.b)
    proxy.strips_upgrade = True
    page.goto(proxy.url + step.b.url("table"))
    expect(page.locator("#connection")).to_have_attribute("data-state", "polling")
    Seat.objects.filter(pk=step.b.seat.pk).update(removed=True)
    expect(page.get_by_role("heading", name="Такой страницы нет")).to_be_visible()
