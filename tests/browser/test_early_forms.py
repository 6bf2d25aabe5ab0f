from playwright.sync_api import expect

from tests.support.browser import PHONE, newest_card, roll_button


def test_a_form_is_fetched_once_as_the_finger_comes_down_and_again_if_that_failed(screens, step):
    page, fetched = screens.open(step.a, PHONE, has_touch=True), []
    page.on("request", lambda request: "skill=" in request.url and fetched.append(request.resource_type))
    stealth, acrobatics = (page.locator(f"[data-skill={slug}]") for slug in ("stealth", "acrobatics"))

    stealth.locator("> a").tap()
    expect(stealth.locator("> a")).to_have_attribute("aria-expanded", "true")
    assert fetched == ["fetch"]
    roll_button(stealth.locator("form")).tap()
    expect(newest_card(page)).to_be_visible()

    page.route("**/*skill=acrobatics*", lambda route: route.abort(), times=1)
    acrobatics.locator("> a").tap()
    expect(acrobatics.locator("form")).to_be_visible()
    assert fetched == ["fetch", "fetch", "xhr"]
