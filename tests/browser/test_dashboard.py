"""The GM's dashboard as a whole: what fits on a laptop, and its tiles and menus in use."""

from playwright.sync_api import expect

from table.tiles import FIRST_TILES
from tests.support.browser import PHONE, button, choose, link, newest_card
from tests.support.factories import CharacterFactory
from tests.support.table import SHEETS, stat

SMALL_LAPTOP = {"width": 1366, "height": 768}
SCENE_STRIP = 62  # px, with its gap
NAMES = ("Мирко", "Агна", "Ольрик", "Сольвей")


def six_at_the_table(table):
    ratings, numbers = SHEETS[table.campaign.system][0]
    others = [CharacterFactory(campaign=table.campaign, name=each, ratings=ratings, numbers=numbers) for each in NAMES]
    table.npc()
    party = [table.a.character, table.b.character, *others]
    for each in party:
        table.gm.roll("stealth", each, difficulty=12)
    table.a.roll("stealth", difficulty=15, note="Влезть на воз")
    table.b.roll("stealth", difficulty=10, disadvantages=1)
    return party


def test_six_characters_the_call_form_and_eight_cards_fit_a_small_laptop(screens, table):
    six_at_the_table(table)
    gm = screens.open(table.gm, SMALL_LAPTOP)
    gm.locator("#main > [data-column] > :first-child").evaluate(f"strip => strip.style.minHeight = '{SCENE_STRIP}px'")
    for selector, count in (("#party [data-tile]", 6), ("[data-candidate]", 6), ("#feed [data-roll]", 8)):
        expect(gm.locator(selector)).to_have_count(count)
        for each in gm.locator(selector).all():
            expect(each).to_be_in_viewport(ratio=0.99)
    expect(button(gm, "Запросить бросок")).to_be_in_viewport(ratio=0.99)
    assert gm.locator("html, #composer").evaluate_all("all => all.map(e => e.scrollHeight - e.clientHeight)") == [0, 0]


def test_tiles_and_menus_on_a_phone(screens, d10):
    hero = d10.a.character
    last = [d10.npc(f"Бандит {number + 10}") for number in range(FIRST_TILES + 1)][-1]
    d10.a.roll("athletics", difficulty=15)
    gm = screens.open(d10.gm, PHONE)

    tile = gm.locator(f"#member-{hero.uid}")
    tile.locator("[data-counter=points]").click()
    expect(tile.get_by_label("Сколько")).to_be_focused()
    gm.keyboard.type("1")
    d10.gm.edit(hero, hit_points=7, max_hit_points=20)
    expect(tile.locator("[data-counter=hit_points]")).to_contain_text("7/20")
    gm.keyboard.press("Enter")
    expect(tile.locator("[data-counter=points]")).to_contain_text("1")
    choose(tile, "Усталость")
    expect(tile.locator("[aria-pressed]")).to_have_attribute("aria-pressed", "true")
    assert stat(hero, "tired")

    link(gm, "Сцена").click()
    expect(gm.locator(f"#member-{last.uid}")).to_have_count(0)
    link(gm, "Остальные: 1").click()
    expect(gm.locator(f"#member-{last.uid}")).to_be_visible()
    d10.gm.edit(last, name="Волкодав")
    expect(gm.locator(f"#member-{last.uid}")).to_contain_text("Волкодав")

    link(gm, "Броски").click()
    card = newest_card(gm)
    expect(card.locator("[data-sum]")).to_be_hidden()
    card.locator("[data-verdict]").click()
    expect(card.locator("[data-sum]")).to_be_visible()
    menu = card.get_by_label("Действия")
    menu.press("Enter")
    expect(link(card, "Отменить")).to_be_in_viewport(ratio=0.99)
    gm.keyboard.press("Tab")
    gm.keyboard.press("Escape")
    expect(link(card, "Отменить")).to_be_hidden()
    expect(menu).to_be_focused()


def test_after_back_the_chances_are_those_of_the_skill_that_is_shown(screens, step):
    gm = screens.open(step.gm)
    skill, chances = gm.locator("#composer [name=skill]"), gm.locator("#composer [data-chance]")
    skill.select_option("stealth")
    expect(chances).to_have_text(["75%", "25%"])
    gm.goto("/account/")
    gm.go_back()
    expect(skill).to_have_value("stealth")
    expect(chances).to_have_text(["75%", "25%"])


def test_the_call_form_of_a_party_of_hundreds_redraws_and_keeps_its_ticks(screens, step):
    CharacterFactory.create_batch(450, campaign=step.campaign)
    gm = screens.open(step.gm)
    first, second = (gm.locator(f"#candidate-{each.character.uid}") for each in (step.b, step.a))
    second.get_by_role("checkbox").uncheck()
    gm.locator("#composer [name=skill]").select_option("stealth")
    expect(first.locator("[data-chance]")).to_have_text("75%")
    expect(button(gm, "Запросить бросок")).to_contain_text("451")
    expect(second.get_by_role("checkbox")).not_to_be_checked()
