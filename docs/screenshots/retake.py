"""Retakes the README's screenshots from a fresh demo: .venv/bin/python -m docs.screenshots.retake"""

import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

FOLDER = Path(__file__).parent
LOCALES = {"en": "en-GB", "ru": "ru-RU"}
SEATS = 6


@contextmanager
def demo() -> Iterator[dict[str, str]]:
    """The sign-in links, by "<system> <seat>"."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "prival", "serve", "--demo", "--port", str(port), "--data", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                lines = islice((line.split() for line in server.stdout or [] if "/demo/" in line.split()[-1]), SEATS)
                yield {f"{system} {seat}": link for system, seat, link in lines}
            finally:
                server.terminate()


def open_page(browser: Browser, link: str, locale: str, width: int, height: int, scale: int = 1) -> Page:
    page = browser.new_page(
        viewport={"width": width, "height": height}, device_scale_factor=scale, locale=locale, color_scheme="dark"
    )
    page.goto(link)
    page.wait_for_selector("#connection[data-state=live]")
    return page


def retake(browser: Browser, language: str) -> None:
    with demo() as links:
        locale = LOCALES[language]
        gm = open_page(browser, links["d10 gm"], locale, 1440, 900)
        player = open_page(browser, links["d10 player1"], locale, 1440, 900)
        phone = open_page(browser, links["step player1"], locale, 390, 780, scale=2)
        player.click(".call .btn--fire")
        phone.click(".call .btn--fire")
        phone.click("[data-skill=acrobatics] > a")
        phone.fill("[data-skill=acrobatics] [name=disadvantages]", "1")
        wall = open_page(browser, gm.locator("#invitation [readonly]").last.input_value(), locale, 1440, 810)
        for name, page in (("dashboard", gm), ("phone", phone)):
            page.wait_for_timeout(1000)  # the dice land
            page.screenshot(path=FOLDER / f"{name}-{language}.png")
        player.click("[data-skill=shooting] > a")
        player.fill("[data-skill=shooting] [name=difficulty]", "15")
        player.click("[data-skill=shooting] [type=submit]")
        wall.wait_for_timeout(2000)
        wall.screenshot(path=FOLDER / f"wall-{language}.png")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for each in LOCALES:
            retake(chromium, each)
