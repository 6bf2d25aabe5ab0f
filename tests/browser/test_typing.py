"""Numbers typed with real keystrokes: `fill` would replace a field's text, which no person does."""

import pytest
from playwright.sync_api import expect

from rolls.models import Call, Roll
from tests.support.browser import PHONE, button, newest_card, open_form
from tests.support.factories import CharacterFactory
from tests.support.table import set_stats, stat


def number(scope, label):
    return scope.get_by_role("spinbutton", name=label, exact=True)


def tap_and_type(field, keys):
    field.click(position={"x": 2, "y": 10})  # in front of what it holds
    field.page.keyboard.type(keys)


def chance(form):
    return form.get_by_role("status", name="Шанс")


def unfolded_form(page):
    form = open_form(page, "athletics")
    form.locator("summary").click()
    return form


@pytest.mark.parametrize(("keys", "bonus"), [("+2", 2), ("−2", -2)])
def test_typing_replaces_the_zero_that_a_field_holds(screens, d10, keys, bonus):
    page = screens.open(d10.a, PHONE)
    form = unfolded_form(page)
    tap_and_type(number(form, "Сложность"), "15-2")
    tap_and_type(number(form, "Бонус"), keys + "\n")
    expect(newest_card(page)).to_be_visible()
    assert Roll.objects.get().attempt.inputs == {"difficulty": 13, "bonus": bonus}


def test_a_wrong_number_has_no_odds_and_rolls_nothing(screens, d10):
    form = unfolded_form(screens.open(d10.a, PHONE))
    tap_and_type(number(form, "Сложность"), "13")
    expect(chance(form)).to_have_text("50%")
    tap_and_type(number(form, "Бонус"), "1d4")
    expect(form).to_contain_text("исправь: Бонус")
    expect(form).not_to_contain_text("%")
    with form.page.expect_response(lambda response: response.status == 422):
        form.page.keyboard.press("Enter")
    expect(number(form, "Бонус")).to_have_value("1d4")
    expect(number(form, "Бонус")).to_be_visible()
    assert not Roll.objects.exists()


def test_steppers_and_arrows_move_a_number_or_a_sum(screens, d10):
    form = open_form(screens.open(d10.a, PHONE), "athletics")
    advantages, difficulty = number(form, "Преимущества"), number(form, "Сложность")
    for key, value in (("ArrowDown", "0"), ("ArrowUp", "1"), ("ArrowUp", "2"), ("ArrowDown", "1")):
        advantages.press(key)
        expect(advantages).to_have_value(value)
    button(form, "Преимущества −1").click()
    tap_and_type(difficulty, "15-2")
    button(form, "Сложность +1").click()
    expect(difficulty).to_have_value("15-1")
    expect(chance(form)).to_have_text("40%")


@pytest.mark.parametrize(("keys", "left"), [("+5", 22), ("-5", 12), ("8", 9)])
def test_enter_changes_a_counter_as_the_amount_reads(screens, d10, keys, left):
    set_stats(d10.a.character, hit_points=17, max_hit_points=30)
    page = screens.open(d10.a, PHONE)
    counter = page.locator("#sheet [data-counter=hit_points]")
    counter.click()
    expect(number(page, "Сколько")).to_be_focused()
    page.keyboard.type(keys + "\n")
    expect(counter).to_contain_text(str(left))
    assert stat(d10.a.character, "hit_points") == left


def test_a_signed_number_in_the_editor_is_a_change(screens, d10):
    set_stats(d10.a.character, hit_points=17, max_hit_points=30)
    page = screens.open(d10.a, PHONE, d10.a.url("edit-character", d10.a.character))
    with page.expect_navigation():
        tap_and_type(number(page, "Хиты"), "+5\n")
    assert stat(d10.a.character, "hit_points") == 22


def test_save_shows_a_wrong_field_that_search_has_hidden(screens, d10):
    page = screens.open(d10.a, PHONE, d10.a.url("edit-character", d10.a.character))
    athletics = number(page, "Атлетика")
    tap_and_type(athletics, "999")
    page.get_by_role("searchbox").press_sequentially("скрыт")
    expect(athletics).to_be_hidden()
    button(page, "Сохранить").click()
    expect(athletics).to_be_focused()
    expect(athletics).to_be_in_viewport()
    expect(athletics).to_have_value("999")
    expect(athletics).to_have_attribute("aria-invalid", "true")


def test_a_cell_of_the_grid_rolls_against_the_difficulty_that_it_shows(screens, d10):
    page = screens.open(d10.gm)
    page.get_by_role("link", name="Шансы").click()
    cell = page.locator("#grid").get_by_role("row", name="Атлетика").get_by_role("link").first
    page.locator("[name=against]").select_option("2")
    expect(cell).to_contain_text("70%")
    cell.click()
    form = page.locator("#bench form")
    expect(chance(form)).to_have_text("70%")
    button(form, "Бросить d10").click()
    expect(newest_card(page)).to_be_visible()
    assert Roll.objects.get().attempt.inputs["difficulty"] == 10


def test_the_call_keeps_its_difficulty_through_an_attribute_and_a_tap_on_its_rung(screens, d10):
    composer = screens.open(d10.gm).locator("#composer")
    rung = composer.locator("[data-sets=difficulty][value='20']")
    rung.click()
    composer.locator("[name=skill]").select_option("strength")
    expect(rung).to_have_count(0)
    composer.locator("[name=skill]").select_option("athletics")
    expect(number(composer, "Сложность")).to_have_value("20")
    rung.click()
    with composer.page.expect_response(lambda response: response.request.method == "POST"):
        composer.locator("#call-send").click()
    assert Call.objects.get().inputs["difficulty"] == 20


def test_the_call_has_its_difficulty_when_the_first_character_arrives(screens, d10):
    d10.campaign.characters.all().delete()
    composer = screens.open(d10.gm).locator("#composer")
    hero = CharacterFactory(campaign=d10.campaign)
    d10.gm.edit(hero, name="Первая")
    expect(number(composer, "Сложность")).to_have_value("15")
