"""Every page passes axe-core in both themes, and fits a phone even with a crowd of long names."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from campaigns.accounts import host_link
from campaigns.models import User
from characters.models import Character
from tests.support.blows import strike
from tests.support.browser import LAPTOP, PHONE, button, choose, link, open_form
from tests.support.factories import CharacterFactory
from tests.support.preparation import add_entry, add_plan
from tests.support.reach import open_to_choice

LONG_NAME = "Длинноимённый" * 3 + " из Заречья"
GM_PAGES = ["characters", "settings", "people", "skills", "campaign-data", "import-party", "history", "statistics"]
GM_PAGES += ["preparation", "table-counters"]
AXE = Axe()


def busy_evening(table, dice):
    """Every tone of card, a call, a fight, a prepared scene, and twelve characters."""
    gm, hero = table.gm, table.a.character
    table.set(name=LONG_NAME)
    Character.objects.filter(pk=hero.pk).update(
        name=LONG_NAME, gear=[{"uid": "a", "name": "меч", "damage": "1d8+1"}], notes="заметка"
    )
    CharacterFactory.create_batch(10, campaign=table.campaign)
    gm.do("counter-step", hero, "hit_points", amount=15, direction=-1)
    npc = table.npc(LONG_NAME)
    gm.do("fight", "enter", characters=[hero.uid, npc.uid])
    for draw, data in ((120, {"kind": "attack"}), (1, {}), (30, {"advantages": 1}), (100, {"audience": "blind"})):
        dice.draws(draw, 10)
        table.a.roll("stealth", difficulty=12, note=LONG_NAME, **data)
    gm.do("void", gm.roll("any", npc), reason="рано")
    roll = table.a.roll("stealth")
    gm.correct(roll, advantages=1)
    call = gm.ask("stealth", hero, table.b.character, situation=LONG_NAME)
    table.b.roll("stealth", call=call.uid)
    gm.do("change-links", "show")
    add_plan(table, LONG_NAME, {add_entry(table, LONG_NAME): 3})
    return roll


def faults(page):
    results = AXE.run(page, options={"resultTypes": ["violations"]}).response
    found = [f"{rule['id']}: {node['html'][:150]}" for rule in results["violations"] for node in rule["nodes"][:2]]
    too_wide = page.evaluate(
        """() => [...document.querySelectorAll("html, #sheet, #log, [data-column], #calls, #party")]
            .filter(box => box.scrollWidth > box.clientWidth + 1)
            .map(box => `too wide: ${box.id || box.className}`)"""
    )
    return [f"{page.url} {fault}" for fault in found + too_wide]


def faults_on_every_tab(page):
    found = []
    for tab in page.locator("[data-shows]:visible").all():
        tab.click()
        found += faults(page)
    return found or faults(page)


@pytest.mark.parametrize(("theme", "size"), [("dark", PHONE), ("light", LAPTOP)], ids=["dark phone", "light laptop"])
def test_live_pages(screens, table, dice, theme, size):
    busy_evening(table, dice)
    player, gm = (screens.open(person, size, color_scheme=theme) for person in (table.a, table.gm))
    if size == PHONE:
        for page, tab in ((player, "Лист"), (gm, "Отряд")):
            link(page.locator(".tabs"), tab).click()
    open_form(player, "stealth").locator("summary").click()
    found = faults_on_every_tab(player)

    link(gm, "Шансы").click()
    expect(gm.locator("#grid")).to_be_visible()
    if size == PHONE:
        link(gm, "Броски").click()
    choose(gm.locator("[data-roll]").first, "Исправить")
    expect(gm.locator("[data-roll] [id^=amend-] form")).to_be_visible()
    found += faults_on_every_tab(gm)
    gm.goto(table.wall_url)
    assert found + faults(gm) == []


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_other_pages(screens, table, dice, theme):
    roll = busy_evening(table, dice)
    gm, hero = table.gm, table.a.character
    paths = [gm.url(route, hero) for route in ("edit-character", "print-sheet", "sheet-history")]
    paths += [gm.url("rules"), gm.url("roll", hero) + "?skill=stealth"]
    if table.campaign.system == "d10":  # the rest do not differ by system
        paths += [*map(gm.url, GM_PAGES), gm.url("hand-over", hero), gm.url("roll-page", roll)]
        paths += ["/", "/new/", "/restore/", "/account/", "/sign-in/", "/no-such-page/", host_link()]
    page, stranger, found = screens.open(gm, PHONE, color_scheme=theme), screens.blank(PHONE, color_scheme=theme), []
    for path in paths:
        page.goto(path)
        found += faults(page)
    stranger.goto(f"/join/{table.campaign.invitation}/")
    assert found + faults(stranger) == []


def test_a_defence_under_a_long_order(screens, d10, dice):
    hero, foes = d10.a.character, [d10.npc(f"{LONG_NAME} {number}") for number in range(1, 17)]
    d10.gm.do("fight", "enter", characters=[each.uid for each in (*foes, hero)])
    dice.show(8)
    strike(d10.gm, foes[0], hero)
    d10.gm.ask("stealth", d10.b.character)
    phone = screens.open(d10.a, PHONE, color_scheme="light")
    link(phone.locator(".tabs"), "Бой").click()
    expect(button(phone, "Защититься")).to_be_in_viewport(ratio=1)
    gm = screens.open(d10.gm, color_scheme="dark")
    expect(gm.locator("#calls h2")).to_be_in_viewport()
    assert faults(phone) + faults(gm) == []


@pytest.mark.parametrize(("theme", "size"), [("dark", PHONE), ("light", LAPTOP)], ids=["dark phone", "light laptop"])
def test_the_hosts_pages_and_the_rules_editor(screens, d10, theme, size):
    User.objects.filter(pk=d10.gm.seat.user_id).update(is_superuser=True, may_start_campaigns=True)
    with open_to_choice():
        page = screens.open(d10.gm, size, "/reach/", color_scheme=theme)
        expect(page.get_by_label("Адрес туннеля")).to_be_visible()
        found = faults(page)
    page.goto("/new/")
    page.get_by_label("2d6: три исхода").check()
    page.get_by_label("Название кампании").fill(LONG_NAME)
    expect(page.locator("#glance li")).to_have_count(3)
    found += faults(page)
    button(page, "Сначала настроить правила").click()
    for name in ("Лист", "Сложность и бой", "Проверки"):
        button(page, name).click()
        expect(page.locator(".editor__tab[aria-current]")).to_have_text(name)
        found += faults(page)
    assert found == []


def test_reduced_motion_is_honoured(screens, step):
    pages = [screens.open(step.b, reduced_motion=motion) for motion in ("no-preference", "reduce")]
    step.a.roll("stealth")
    landing = (
        "card => { card.dataset.landing = ''; return getComputedStyle(card.querySelector('.die')).animationName; }"
    )
    assert [page.locator("[data-roll]").evaluate(landing) for page in pages] == ["land", "none"]


def test_the_theme_switch_overrides_the_device(screens, step):
    page = screens.open(step.a, color_scheme="dark")
    page.locator("header summary").click()
    page.get_by_role("button", name="Светлая").click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(241, 236, 225)")


def test_the_manifest_names_icons_that_exist(screens, site):
    page = screens.blank()
    page.goto("/")
    manifest = page.request.get(page.locator("link[rel=manifest]").get_attribute("href")).json()
    assert [page.request.get(icon["src"]).headers["content-type"] for icon in manifest["icons"]] == ["image/png"] * 2
