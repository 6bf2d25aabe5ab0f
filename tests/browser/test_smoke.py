from playwright.sync_api import expect

from tests.support.browser import PHONE

SKILLS = {"d10": "athletics", "step": "acrobatics"}


def test_two_taps_roll_and_everyone_sees_it(screens, table):
    phone, laptop, gm = screens.open(table.a, PHONE), screens.open(table.b), screens.open(table.gm)
    row = phone.locator(f'[data-skill="{SKILLS[table.campaign.system]}"]')
    row.locator("a").first.click()
    row.locator("button[type=submit]").click()
    for page in (phone, laptop, gm):
        expect(page.locator("[data-roll]")).to_be_visible()
