"""Whole rounds of a fight, tap by tap."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from campaigns.models import Campaign
from characters import bestiary
from rolls.models import Fight
from tests.support.blows import defend, give, strike
from tests.support.browser import PHONE, button, choose, link
from tests.support.factories import CharacterFactory, SeatFactory, UserFactory
from tests.support.table import Person, Table, set_stats, stat

SMALL_LAPTOP = {"width": 1366, "height": 768}
IS_IN_REACH = """(control) => {
  const { left, top, right, bottom } = control.getBoundingClientRect();
  return [top + 2, bottom - 2].every((y) => control.contains(document.elementFromPoint((left + right) / 2, y)));
}"""
SCROLLED = "() => [...document.querySelectorAll('*')].filter((each) => each.scrollTop).map((each) => each.className)"


class Hand:
    """A mouse that never scrolls. It counts its taps, and each lands where the control was when it set out."""

    def __init__(self, page):
        self.page, self.taps, self.places = page, 0, {}

    def tap(self, control, stays_as=None):
        expect(control).to_be_enabled()
        self.page.wait_for_function("() => document.getAnimations().every((each) => each.playState !== 'running')")
        box = control.bounding_box()
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.move(*middle)
        assert control.evaluate(IS_IN_REACH), f"out of view: {control}"
        assert control.bounding_box() == box, f"moved: {control}"
        assert self.places.setdefault(stays_as or self.taps, box) == box, f"not where it was last time: {control}"
        self.page.mouse.click(*middle)
        self.taps += 1


def armed(character, skill="", hit_points=30):
    set_stats(character, hit_points=hit_points, max_hit_points=hit_points)
    give(character, "Меч", damage="d6", skill=skill)
    return character


def start(table, *fighters):
    table.gm.do("fight", "enter", characters=[each.uid for each in fighters])


def hit_points(fighters):
    return sum(stat(each, "hit_points") for each in fighters)


def acting(gm):
    return gm.locator("#turn h2")


def names(gm):
    return gm.locator(".fighter__name")


def aim(page, character):
    return page.locator(f'#turn button[name=target][value="{character.uid}"]')


def apply_button(gm):
    return button(gm.locator("#feed"), "Применить")


def no_violations(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


@pytest.mark.parametrize(("applies_itself", "most_taps"), [(False, 25), (True, 16)])
def test_a_round_of_six_players_against_eight_npcs(screens, d10, dice, applies_itself, most_taps):
    d10.set(applies_damage=applies_itself)
    players = [d10.a, d10.b]
    for name in ("Мирко", "Агна", "Ольрик", "Сольвей"):
        seat = SeatFactory(campaign=d10.campaign)
        players.append(Person(seat, CharacterFactory(campaign=d10.campaign, player=seat, name=name)))
    party = [armed(each.character, "melee") for each in players]
    foes = [armed(d10.npc(f"Бандит {number}", flat=4, gm_notes="Бьёт раненых.")) for number in range(1, 9)]
    order = [*(each for pair in zip(party, foes, strict=False) for each in pair), *foes[6:]]
    d10.gm.do("scene-clock", name="Тревога", size=6)
    start(d10, *order)
    gm = screens.open(d10.gm, SMALL_LAPTOP)
    hand, hits = Hand(gm), 0
    assert all(each.evaluate(IS_IN_REACH) for each in names(gm).all())

    for turn, fighter in enumerate(order):
        expect(acting(gm)).to_have_text(fighter.name)
        is_hit, before = turn % 3 != 0, hit_points(order)
        dice.clear()
        dice.show(8 if is_hit else 1)
        dice.show(1)
        if fighter.is_npc:
            victim = players[foes.index(fighter) % len(players)]
            hand.tap(aim(gm, victim.character), stays_as=victim.character.uid)
            expect(gm.locator("[data-entry]")).to_have_count(turn + 1)
            if is_hit:
                defend(victim)
        else:
            player = players[party.index(fighter)]
            strike(player, fighter, foes[party.index(fighter)])
            expect(gm.locator("[data-entry]")).to_have_count(turn + 1)
        if is_hit and not applies_itself:
            hand.tap(apply_button(gm))
            expect(apply_button(gm)).to_have_count(0)
        hits += hit_points(order) < before
        if fighter.is_npc:
            hand.tap(gm.locator("#next-turn"), stays_as="next")
        else:
            player.do("end-turn", fighter, fight=Fight.objects.get().pk, seen=f"1:{fighter.uid}")

    expect(gm.locator("#fight-title")).to_have_text("Раунд 2")
    assert hits == 9
    assert gm.evaluate(SCROLLED) == []
    assert hand.taps <= most_taps


def test_a_step_dice_fight_on_two_phones(screens, step, dice):
    hero, wolf = armed(step.a.character, "acrobatics"), armed(step.npc("Волк"), hit_points=3)
    gm, player = screens.open(step.gm, PHONE), screens.open(step.a, PHONE)
    start(step, hero, wolf, step.b.character)
    expect(aim(player, wolf)).to_be_visible()
    no_violations(player)
    button(player, "Закончить ход").click()

    expect(acting(gm)).to_have_text("Волк")
    no_violations(gm)
    dice.show(1, sides=6)
    Hand(gm).tap(aim(gm, hero))
    expect(player.locator("[data-entry]")).to_have_count(1)
    choose(gm.locator("#fight-round"), "Новый раунд")

    step.set(applies_damage=True)
    expect(aim(player, wolf)).to_be_visible()
    dice.show(8, sides=8)
    dice.show(1, sides=6)
    aim(player, wolf).click()
    expect(player.locator("#fight s")).to_have_text("Волк")
    button(player, "Закончить ход").click()
    expect(acting(gm)).to_have_text("Торвин")
    choose(gm.locator("#fight-round"), "Закончить бой")
    expect(player.locator("#sheet")).to_be_visible()


def test_the_gm_drags_reinforces_and_calls_several(screens, d10):
    hero, wolf = armed(d10.a.character, "melee"), armed(d10.npc("Волк"))
    bestiary.save(d10.gm.viewer, wolf.uid)
    start(d10, hero, d10.b.character, wolf)
    gm = screens.open(d10.gm, SMALL_LAPTOP)
    button(gm, "Переставить: Волк").drag_to(button(gm, "Переставить: Ярина"), target_position={"x": 10, "y": 3})
    expect(names(gm)).to_have_text(["Волк", "Ярина", "Торвин"])

    choose(gm.locator("#fight-round"), "Подкрепление")
    button(gm, "Ввести в бой").click()
    expect(names(gm)).to_have_count(4)
    expect(gm.locator("#fight-form")).to_be_empty()

    asked = []
    gm.on("request", lambda request: asked.append(request.url))
    d10.gm.do("counter", hero, "hit_points", amount=7, direction=-1)
    expect(aim(gm, hero)).to_contain_text("23")
    assert asked == []

    choose(gm.locator("#fight-round"), "Несколько сразу")
    wolves = gm.locator("#fight-form").get_by_label("Волк")
    expect(wolves).to_have_count(2)
    for each in wolves.all():
        each.check()
    no_violations(gm)
    button(gm.locator("#fight-form"), "Запросить бросок").click()
    expect(gm.locator("[data-candidate]:has(:checked)")).to_contain_text(["Волк", "Волк"])
    gm.locator("#call-send").click()
    expect(acting(gm)).to_be_visible()
    expect(gm.locator("[data-entry]")).to_have_count(1)


def press_on(page, control, key="Enter"):
    """Reaches the control with Tab alone."""
    expect(control).to_be_enabled()
    for _stop in range(150):
        if control.evaluate("(each) => each === document.activeElement"):
            return page.keyboard.press(key)
        is_ahead = control.evaluate("(each) => document.activeElement.compareDocumentPosition(each) & 4")
        page.keyboard.press("Tab" if is_ahead else "Shift+Tab")
    raise AssertionError(f"Tab does not reach {control}")


def table_under(preset, client):
    client.force_login(UserFactory(), backend="django.contrib.auth.backends.ModelBackend")
    client.post("/new/", {"name": "Перевал", "system": preset, "example_set": "on"})
    campaign = Campaign.objects.get()
    gm, players = Person(campaign.seats.get()), []
    for name in ("Ярина", "Торвин"):
        seat = SeatFactory(campaign=campaign)
        players.append(Person(seat, CharacterFactory(campaign=campaign, player=seat, name=name)))
    return Table(campaign, gm, *players)


def test_a_fight_under_a_preset_by_keyboard_alone(screens, site, dice, client):
    table = table_under("d20", client)
    hero, wolf = armed(table.a.character), armed(table.npc("Волк", flat=9))
    table.set(applies_damage=True)
    gm = screens.open(table.gm, SMALL_LAPTOP)
    press_on(gm, link(gm, "Начать бой"))
    press_on(gm, gm.locator("#fight").get_by_label("Волк", exact=True), "Space")
    press_on(gm, button(gm, "В бой"))
    press_on(gm, button(gm, "Инициатива: "))
    expect(names(gm).first).to_have_text("Волк")
    press_on(gm, button(gm, "Переставить: Ярина"), "ArrowUp")
    expect(names(gm)).to_have_text(["Волк", "Ярина", "Торвин"])
    dice.show(19, sides=20)
    press_on(gm, aim(gm, hero))
    expect(gm.locator(f"#member-{hero.uid} [data-counter]")).to_contain_text(re.compile(r"2\d/30"))
    press_on(gm, gm.locator("#next-turn"))
    expect(acting(gm)).to_have_text("Ярина")
    expect(gm.locator("#next-turn")).to_be_focused()
    assert stat(wolf, "hit_points") == 30
