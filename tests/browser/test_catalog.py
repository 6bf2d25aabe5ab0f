import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE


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
