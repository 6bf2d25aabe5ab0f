import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import NO_BROWSER, Screens, launch


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        if chromium is None:
            pytest.skip(NO_BROWSER)
        yield chromium
        chromium.close()


@pytest.fixture
def screens(browser, live):
    """Name it before any fixture that writes to the database."""
    opened = Screens(browser, live.url)
    yield opened
    opened.close()
    assert opened.errors == []
