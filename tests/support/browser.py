"""Finding Chromium, and opening pages as the cast."""

import shutil
import subprocess
import sys
from pathlib import Path

from django.conf import settings
from playwright.sync_api import Error, expect

PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1440, "height": 900}
NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
NO_BROWSER = "Browser tests need Chromium: put one on PATH (apt install chromium), or run: playwright install chromium"

expect.set_options(timeout=15_000)


def launch(playwright):
    """A Chromium on PATH, or else Playwright's own; None if neither can be had."""
    path = next(filter(None, map(shutil.which, NAMES)), None)
    try:
        if path is None and not Path(playwright.chromium.executable_path).exists():
            subprocess.run(
                [sys.executable, "-m", "playwright", "install", "chromium"], capture_output=True, timeout=600
            )
        return playwright.chromium.launch(executable_path=path)
    except (Error, subprocess.TimeoutExpired):
        return None


class Screens:
    """Each page is a browser of its own, in Russian. Script errors and CSP violations are collected."""

    def __init__(self, browser, url):
        self.browser, self.url = browser, url
        self.contexts, self.errors = [], []

    def blank(self, size=LAPTOP, **options):
        context = self.browser.new_context(
            **{"viewport": size, "locale": "ru-RU", "color_scheme": "dark", "base_url": self.url} | options
        )
        self.contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.errors.append(line.text))
        return page

    def open(self, person, size=LAPTOP, path=None, **options):
        page = self.blank(size, **options)
        session = person.client.cookies[settings.SESSION_COOKIE_NAME]
        page.context.add_cookies([{"name": session.key, "value": session.value, "url": self.url}])
        page.goto(path or person.url("table"))
        if options.get("java_script_enabled", True) and page.locator("#connection").count():
            connected(page)
        return page

    def close(self):
        for context in self.contexts:
            context.close()


def connected(page):
    expect(page.locator("#connection")).to_have_attribute("data-state", "live")


def open_form(page, slug):
    row = page.locator(f'[data-skill="{slug}"]')
    row.locator("> a").click()
    expect(row.locator("form")).to_be_visible()
    return row.locator("form")


def roll_button(form):
    return form.locator("button[type=submit]")


def button(scope, name):
    return scope.get_by_role("button", name=name)


def link(scope, name):
    return scope.get_by_role("link", name=name)


def newest_card(page):
    return page.locator("#feed [data-roll]").first


def choose(scope, name):
    """An item from the menu of a card, a call or a tile."""
    menu = scope.locator("details:has(> summary[aria-label^='Действия'])").first
    menu.locator("summary").click()
    link(menu, name).or_(button(menu, name)).click()
