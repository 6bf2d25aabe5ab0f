import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, button, open_form, roll_button
from tests.support.catalog import change_own_skill, change_shared, make_host


@pytest.mark.parametrize("query", ["Ремесло (кузнец)", "ремесло кузнец", "ремесло: кузнец"])
def test_the_editors_search_leads_to_a_specialisation_that_is_not_on_the_sheet_yet(screens, step, query):
    page = screens.open(step.a, PHONE, step.a.url("edit-character", step.a.character))
    page.get_by_role("searchbox").fill(query)
    expect(page.locator("[data-name]:visible")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(page.locator('[name="new-name:craft"]')).to_be_focused()


def test_the_editors_search_puts_a_specialisation_that_is_on_the_sheet_first(screens, step):
    step.a.edit(**{"new-name:craft": "кузнец", "new-value:craft": 8})
    page = screens.open(step.a, PHONE, step.a.url("edit-character", step.a.character))
    page.get_by_role("searchbox").fill("Ремесло(кузнец)")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Ремесло (кузнец)")).to_be_focused()


def test_open_pages_follow_the_admins_change(screens, step):
    step.gm.ask("acrobatics", step.a.character)
    phone, dashboard = screens.open(step.a, PHONE), screens.open(step.gm)
    expect(phone.locator("#calls")).to_contain_text("Акробатика")
    dashboard.get_by_role("link", name="Шансы").click()
    expect(dashboard.locator("#grid")).to_contain_text("Акробатика")
    change_shared(make_host(), "acrobatics", retired="on")
    expect(phone.locator('[data-skill="acrobatics"]')).to_have_count(0)
    expect(phone.locator("#calls")).not_to_contain_text("Акробатика")
    expect(dashboard.locator("#grid")).not_to_contain_text("Акробатика")
    expect(dashboard.locator('option[value="acrobatics"]')).to_have_count(0)


def test_an_open_form_stops_promising_a_retired_attribute(screens, d10):
    form = open_form(screens.open(d10.a, PHONE), "athletics")
    expect(form).to_contain_text("d10 + 8")
    change_own_skill(d10, "strength", retired="on")
    expect(form).to_contain_text("d10 + 2")
    expect(roll_button(form)).to_be_enabled()


def test_a_gm_sees_what_retiring_will_touch(screens, d10):
    page = screens.open(d10.gm, PHONE, d10.gm.url("edit-skill", "strength"))
    page.locator("[name=retired]").check()
    button(page, "Сохранить").click()
    expect(page.locator("[data-impact]")).to_be_in_viewport()
    assert not d10.campaign.skills.get(slug="strength").retired
    button(page, "Подтвердить изменение").click()
    expect(page.locator("[data-impact]")).to_have_count(0)
    assert d10.campaign.skills.get(slug="strength").retired


def test_the_call_form_does_not_slip_to_another_skill(screens, d10):
    page = screens.open(d10.gm)
    with page.expect_response(lambda response: "skill=athletics" in response.url):
        page.locator("#call-skill").select_option("athletics")
    change_own_skill(d10, "athletics", retired="on")
    expect(page.locator("#call-who")).to_contain_text("«Атлетика» убрана из игры")
    expect(page.locator("#call-skill")).to_have_value("athletics")


def test_a_chosen_attribute_that_is_retired_gives_way_to_the_usual_one(screens, d10):
    form = open_form(screens.open(d10.a, PHONE), "athletics")
    form.locator("[name=attribute]").select_option("agility")
    expect(form).to_contain_text("d10 + 6")
    change_own_skill(d10, "agility", retired="on")
    expect(form).to_contain_text("d10 + 8")
    expect(form.locator("[name=attribute]")).to_have_value("")
