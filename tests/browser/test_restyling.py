"""A `:has` on the feed or above it, with more of its selector after it, makes each new card restyle the others."""

import json

from playwright.sync_api import expect

from tests.support.browser import PHONE

CARDS = 20
PAINTED = "() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))"


def test_a_new_card_on_a_phone_does_not_restyle_the_older_ones(screens, d10):
    for _ in range(CARDS):
        d10.b.roll("athletics", difficulty=15)
    page = screens.open(d10.a, PHONE)
    page.locator("[data-shows=feed]").click()
    page.evaluate(PAINTED)
    older = page.locator("#entries *").filter(visible=True).count()

    screens.browser.start_tracing(page=page, categories=["devtools.timeline"])
    d10.b.roll("athletics", difficulty=15)
    expect(page.locator("[data-entry]")).to_have_count(CARDS + 1)
    page.evaluate(PAINTED)
    events = json.loads(screens.browser.stop_tracing())["traceEvents"]
    restyled = max(each["args"].get("elementCount", 0) for each in events if each["name"] == "UpdateLayoutTree")
    assert 0 < restyled < older / 4
