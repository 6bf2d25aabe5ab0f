"""The real page, behind a network that stalls, delays and cuts."""

import pytest
from django.test import Client
from playwright.sync_api import expect

from campaigns import links, seats
from campaigns.models import Link, Seat
from characters.models import Character
from rolls.models import Roll
from tests.support.blows import strike
from tests.support.browser import PHONE, button, connected, link, newest_card, open_form, roll_button
from tests.support.proxy import Proxy
from tests.support.scenes import clock
from tests.support.sheets import add_item
from tests.support.table import make_table, set_stats, stat

OFFLINE, REPEATED = "Нет связи", "уже было сделано"


@pytest.fixture
def proxy(screens):
    relay = Proxy(screens.url)
    yield relay
    relay.close()


@pytest.fixture
def phone(screens, proxy, d10):
    set_stats(d10.a.character, hit_points=20, max_hit_points=20, points=20)
    return screens.open(d10.a, PHONE, proxy.url + d10.a.url("table"))


def tap(target):
    """As a finger does: it does not wait for a busy button."""
    target.click(force=True, no_wait_after=True)


def notices(page):
    return page.locator("#notices")


def lose_reply(proxy, page, target):
    proxy.loses_replies = True
    target.click()
    expect(notices(page)).to_contain_text(OFFLINE)
    proxy.loses_replies = False


def answered(page, target):
    with page.expect_response(lambda response: response.request.method == "POST"):
        target.click()


def minus(page):
    return button(page.locator("#sheet"), "−1").first


def points(page):
    return page.locator("#sheet [data-counter=points]")


def hit_points(page):
    return page.locator("#sheet [data-counter=hit_points]")


def test_a_second_tap_on_a_stalled_roll_finds_the_button_busy(proxy, phone):
    form = open_form(phone, "athletics")
    proxy.hold_posts()
    roll_button(form).click()
    phone.wait_for_timeout(2000)
    expect(roll_button(form)).to_be_disabled()
    tap(roll_button(form))
    proxy.release_posts()

    expect(newest_card(phone)).to_be_attached()
    expect(roll_button(form)).to_be_enabled()
    assert (proxy.posts, Roll.objects.count()) == (1, 1)


def test_after_a_lost_reply_the_same_form_is_the_same_roll_and_the_next_is_another(proxy, phone):
    form = open_form(phone, "athletics")
    lose_reply(proxy, phone, roll_button(form))
    roll_button(form).click()
    expect(notices(phone)).to_contain_text(REPEATED)
    assert Roll.objects.count() == 1

    roll_button(form).click()
    expect(phone.locator("[data-roll]")).to_have_count(2)


def test_after_a_lost_reply_a_changed_form_is_a_second_roll(proxy, phone):
    form = open_form(phone, "athletics")
    lose_reply(proxy, phone, roll_button(form))
    form.locator("[name=difficulty]").fill("15")
    roll_button(form).click()
    expect(phone.locator("[data-roll]")).to_have_count(2)
    assert [roll.attempt.inputs.get("difficulty") for roll in Roll.objects.order_by("number")] == [None, 15]


def test_a_counter_tapped_again_after_a_lost_reply_moves_once(proxy, phone, d10):
    lose_reply(proxy, phone, minus(phone))
    expect(points(phone)).to_contain_text("19")  # the push has redrawn the form meanwhile
    minus(phone).click()
    expect(notices(phone)).to_contain_text(REPEATED)
    assert stat(d10.a.character, "points") == 19

    minus(phone).click()
    expect(points(phone)).to_contain_text("18")


def test_quick_taps_on_a_stalled_counter_all_count_and_a_late_one_does_not(proxy, phone, d10):
    proxy.hold_posts()
    minus(phone).evaluate("button => { button.click(); button.click(); button.click(); }")
    expect(minus(phone)).to_be_disabled()
    tap(minus(phone))
    proxy.release_posts()

    expect(minus(phone)).to_be_enabled()
    assert (proxy.posts, stat(d10.a.character, "points")) == (3, 17)


def test_taps_that_wait_their_turn_outlive_a_push(proxy, phone, d10):
    add_item(d10, d10.a.character, "Дротики", quantity=5)
    phone.get_by_role("radio", name="Вещи").check()
    link(phone, "Дротики").click()
    proxy.hold_posts()
    button(phone, "Дротики −1").evaluate("button => { button.click(); button.click(); button.click(); }")
    add_item(d10, d10.a.character, "Верёвка")
    expect(link(phone, "Верёвка")).to_be_visible()
    proxy.release_posts()
    expect(link(phone, "Дротики")).to_contain_text("× 2")


def test_quick_taps_on_a_stalled_clock_all_count(screens, proxy, d10):
    clock(d10)
    gm = screens.open(d10.gm, path=proxy.url + d10.gm.url("table"))
    proxy.hold_posts()
    button(gm, "Погоня +1").evaluate("button => { button.click(); button.click(); button.click(); }")
    proxy.release_posts()
    expect(gm.locator("[data-clock]")).to_contain_text("3/6")


def test_another_amount_after_a_lost_reply_counts_too(proxy, phone, d10):
    amount, subtract = phone.locator("[name=amount]:not([type=hidden])"), button(phone, "Отнять")
    hit_points(phone).click()
    amount.fill("3")
    lose_reply(proxy, phone, subtract)
    amount.fill("5")
    answered(phone, subtract)
    assert stat(d10.a.character, "hit_points") == 12

    expect(amount).to_have_count(0)
    hit_points(phone).click()
    amount.fill("3")
    answered(phone, subtract)
    assert stat(d10.a.character, "hit_points") == 9


@pytest.mark.parametrize("has_script", [True, False])
@pytest.mark.parametrize("way", ["invitation", "return link"])
def test_two_taps_on_a_slow_door_seat_and_sign_in(screens, proxy, step, way, has_script):
    page = screens.blank(PHONE, java_script_enabled=has_script)
    if way == "invitation":
        page.goto(f"{proxy.url}/join/{step.campaign.invitation}/")
        page.get_by_label("Твоё имя").fill("Катя")
    else:
        page.goto(proxy.url + seats.return_link(step.gm.viewer, step.a.seat.pk))
    box = page.get_by_role("main").get_by_role("button").bounding_box()
    proxy.delay = 0.5
    finger = page.context.new_cdp_session(page)  # Playwright's own clicks wait for the page that is loading
    for _tap in range(2):
        for kind in ("mousePressed", "mouseReleased"):
            place = {"x": box["x"] + 20, "y": box["y"] + 20, "button": "left", "clickCount": 1}
            finger.send("Input.dispatchMouseEvent", {"type": kind} | place)
        page.wait_for_timeout(700)

    expect(page.locator("#sheet")).to_be_visible()
    assert Seat.objects.count() == (4 if way == "invitation" else 3)


def test_a_join_whose_reply_was_lost_seats_the_browser_on_a_reload(screens, proxy, step):
    page = screens.blank(PHONE)
    page.goto(f"{proxy.url}/join/{step.campaign.invitation}/")
    page.get_by_label("Твоё имя").fill("Катя")
    proxy.loses_replies = True
    with page.expect_event("load"):
        tap(page.get_by_role("main").get_by_role("button"))
    assert Seat.objects.count() == 4
    proxy.loses_replies = False
    page.reload()

    expect(page.locator("#sheet")).to_be_visible()
    assert Seat.objects.count() == 4


def save(page):
    with page.expect_navigation():
        page.get_by_role("button", name="Сохранить", exact=True).click()


def test_save_back_save_makes_one_character(screens, step):
    page = screens.open(step.a, path=step.a.url("new-character"))
    page.locator("[name=name]").fill("Новенькая")
    page.locator("[name=hit_points]").fill("12")
    save(page)
    address = page.url
    page.go_back()
    expect(page.locator("[name=hit_points]")).to_have_value("12")
    save(page)
    assert (page.url, Character.objects.filter(name="Новенькая").count()) == (address, 1)


def test_an_editor_reached_by_back_does_not_undo_what_came_after(screens, d10):
    hero = d10.a.character
    set_stats(hero, hit_points=15, max_hit_points=20)
    page = screens.open(d10.a, path=d10.a.url("edit-character", hero))
    page.locator("[name=hit_points]").fill("11")
    save(page)
    d10.gm.do("counter-step", hero, "hit_points", amount=4, direction=-1)
    page.go_back()
    expect(page.locator("[name=hit_points]")).to_have_value("7")
    page.locator('[name="skill:athletics"]').fill("4")
    save(page)
    assert (stat(hero, "hit_points"), hero.ratings["athletics"]) == (7, 4)


def test_an_unsaved_editor_reached_by_back_keeps_its_typing_and_sees_a_clash(screens, d10):
    hero = d10.a.character
    set_stats(hero, hit_points=15, max_hit_points=20)
    page = screens.open(d10.a, path=d10.a.url("edit-character", hero))
    page.locator("[name=hit_points]").fill("11")
    page.goto(d10.a.url("table"))
    d10.gm.do("counter-step", hero, "hit_points", amount=8, direction=-1)
    page.go_back()
    expect(page.locator("[name=hit_points]")).to_have_value("11")
    save(page)
    expect(page.get_by_role("alert").first).to_be_visible()
    assert stat(hero, "hit_points") == 7


def test_a_form_changed_offline_promises_nothing_until_it_is_redrawn(screens, proxy, step):
    page = screens.open(step.a, PHONE, proxy.url + step.a.url("table"))
    form = open_form(page, "acrobatics")
    expect(roll_button(form)).to_have_text("Бросить d8")
    proxy.cut()
    form.locator("[name=disadvantages]").fill("2")
    expect(roll_button(form)).to_have_text("Бросить")
    expect(form).not_to_contain_text("%")

    proxy.is_down = False
    expect(roll_button(form)).to_have_text("Бросить d4")
    expect(form).to_contain_text("%")


def test_an_open_form_follows_a_table_that_turns_strict(screens, step):
    page = screens.open(step.a, PHONE)
    form = open_form(page, "acrobatics")
    for name in ("advantages", "disadvantages"):
        form.locator(f"[name={name}]").fill("2")
    step.gm.do("settings", name="Брод", strict="on")

    expect(form.locator("[name=advantages]")).to_have_count(0)
    expect(roll_button(form)).to_have_text("Бросить d4")
    roll_button(form).click()
    expect(newest_card(page)).to_contain_text("d4")


def test_an_open_form_offers_no_roll_once_its_loan_has_ended(screens, step):
    hero = step.a.character
    step.gm.do("hand-over", hero, player=step.a.seat.pk, borrower=step.b.seat.pk)
    page = screens.open(step.b, PHONE, step.b.url("character", hero))
    form = open_form(page, "acrobatics")
    step.gm.do("hand-over", hero, player=step.a.seat.pk, borrower="")
    expect(form.get_by_role("alert")).to_be_visible()
    expect(roll_button(form)).to_be_hidden()

    step.gm.do("hand-over", hero, player=step.a.seat.pk, borrower=step.b.seat.pk)
    expect(roll_button(form)).to_be_visible()
    expect(form.get_by_role("alert")).to_have_count(0)


def test_losing_a_seat_does_not_cancel_the_way_to_another_table(screens, step):
    """The demo's links sign in on the way, so the open table's socket is closed while the next page loads."""
    other = make_table("d10")
    Seat.objects.filter(pk=other.a.seat.pk).update(user=step.a.seat.user)
    page = screens.open(step.a)

    def lose_the_seat(route):
        step.gm.do("change-seat", step.a.seat.pk, "remove")
        page.wait_for_timeout(1000)
        route.continue_()

    page.route(f"**{other.a.url('table')}", lose_the_seat)
    page.goto(other.a.url("table"))
    connected(page)
    assert page.url.endswith(other.a.url("table"))


@pytest.mark.parametrize("choice", ["Светлая", "English"])
def test_a_new_link_stays_on_show_when_the_theme_or_language_changes(screens, step, choice):
    page = screens.open(step.a, PHONE, "/account/")
    page.locator('form[action="/account/device/"]').get_by_role("button").click()
    shown = page.get_by_role("textbox").input_value()
    page.get_by_label("Меню").first.click()
    with page.expect_navigation():
        button(page, choice).click()
    expect(page.get_by_role("textbox")).to_have_value(shown)
    assert Client().get(shown).status_code == 200
    assert links.find(shown.split("/")[-2]).purpose == Link.Purpose.DEVICE


def test_a_double_tap_that_a_slow_phone_hears_late_is_one_roll(proxy, phone):
    target, fingers = roll_button(open_form(phone, "athletics")), phone.context.new_cdp_session(phone)

    def tap_made_at(moment):
        box = target.bounding_box()
        spot = {"x": box["x"] + 20, "y": box["y"] + 20, "button": "left", "clickCount": 1, "timestamp": moment}
        for kind in ("mousePressed", "mouseReleased"):
            fingers.send("Input.dispatchMouseEvent", {"type": kind, **spot})

    first = phone.evaluate("Date.now() / 1000")
    for moment in (first, first + 0.2):
        tap_made_at(moment)
        expect(newest_card(phone)).to_be_attached()
        expect(target).to_be_enabled()

    assert (proxy.posts, Roll.objects.count()) == (1, 1)


def test_a_second_tap_does_not_answer_the_banner_that_took_the_place_of_the_first(proxy, phone, d10, dice):
    wolf = d10.npc("Волк")
    for _blow in range(2):
        dice.show(5)
        strike(d10.gm, wolf, d10.a.character)
    defences = button(phone, "Защититься")
    expect(defences).to_have_count(2)
    proxy.hold_posts()
    defences.first.click()
    expect(defences.last).to_be_disabled()
    tap(defences.last)
    proxy.release_posts()

    expect(defences).to_have_count(1)
    expect(defences).to_be_enabled()
    assert proxy.posts == 1
