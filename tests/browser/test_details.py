from playwright.sync_api import expect

from tests.support.browser import PHONE, connected, link


def test_open_pages_follow_a_renamed_campaign(screens, step):
    old, new = step.campaign.name, "Тракт $& <b>"
    pages = [screens.open(step.a, PHONE), screens.open(step.gm), wall := screens.blank()]
    wall.goto(step.wall_url)
    connected(wall)
    step.gm.do("settings", name=new)
    for page in pages:
        expect(page.get_by_role("banner")).to_contain_text(new)
        expect(page).to_have_title(f"{new} · Привал")
        expect(page.locator("body")).not_to_contain_text(old)


def test_enter_that_ends_a_composition_stays_in_the_search_box(screens, step):
    page = screens.open(step.a, PHONE)
    search, input_method = page.get_by_role("searchbox"), page.context.new_cdp_session(page)
    search.click()
    input_method.send("Input.imeSetComposition", {"text": "акро", "selectionStart": 4, "selectionEnd": 4})
    input_method.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    expect(search).to_be_focused()
    input_method.send("Input.insertText", {"text": "акро"})
    page.keyboard.press("Enter")
    expect(link(page, "Акробатика")).to_be_focused()


def test_print_is_in_sight_without_scrolling_past_the_skills(screens, step):
    phone = screens.open(step.a, PHONE)
    phone.locator("#sheet .more > summary").click()
    expect(link(phone, "Печать")).to_be_in_viewport()
