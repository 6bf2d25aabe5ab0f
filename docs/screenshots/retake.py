"""Retakes the README's screenshots from a fresh demo: .venv/bin/python -m docs.screenshots.retake

It needs pngquant, which makes the files about a third of the size.
"""

import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from urllib.parse import urljoin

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


def save(page: Page, name: str, language: str) -> None:
    page.mouse.move(0, 0)
    page.wait_for_timeout(1000)  # the dice land
    path = FOLDER / f"{name}-{language}.png"
    path.write_bytes(subprocess.check_output(["pngquant", "--strip", "-"], input=page.screenshot()))


def go_to_campaign(page: Page, name: str) -> None:
    page.goto(urljoin(page.url, "/"))
    page.locator("main a", has_text=name).click()
    page.wait_for_selector("#connection[data-state=live]")


def tap(page: Page, selector: str) -> None:
    """Waits for the reply, and for the push that redraws the page."""
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.locator(selector).first.click()
    page.wait_for_timeout(700)


def play_a_round(gm: Page, player: Page) -> None:
    """The GM strikes for three of the party and the player for the fourth, which brings an NPC's turn."""
    for page in (gm, player):
        go_to_campaign(page, "Волчий перевал")
    for wolf in (1, 2, 3):
        gm.click("#turn a[href*='/strike/']")
        tap(gm, f"#turn .aim:has-text('волк {wolf}')")
        if gm.locator("[data-urgent]").count():
            tap(gm, "[data-urgent]")
        tap(gm, "#next-turn")
    tap(player, "#turn .aim")
    tap(player, "#end-turn")
    tap(gm, ".scene__clock [aria-label$='+1']")


def retake(browser: Browser, language: str) -> None:
    with demo() as links:
        locale = LOCALES[language]
        gm = open_page(browser, links["d10 gm"], locale, 1440, 810)
        player = open_page(browser, links["d10 player1"], locale, 1440, 810)
        phone = open_page(browser, links["step player1"], locale, 390, 780, scale=2)
        wall = open_page(browser, gm.locator("#invitation [readonly]").last.input_value(), locale, 1440, 810)

        tap(player, ".call .btn--fire")
        save(gm, "dashboard", language)

        tap(phone, ".call .btn--fire")
        phone.click("[data-skill=acrobatics] > a")
        phone.fill("[data-skill=acrobatics] [name=disadvantages]", "1")
        save(phone, "phone", language)

        player.click("[data-skill=athletics] > a")
        player.fill("[data-skill=athletics] [name=difficulty]", "10")
        tap(player, "[data-skill=athletics] [type=submit]")
        save(wall, "wall", language)

        play_a_round(gm, player)
        save(gm, "fight", language)

        go_to_campaign(gm, "Небесная почта")
        gm.goto(urljoin(gm.url, "rules/edit/"))
        save(gm, "rules", language)
        for page in (gm, player, phone, wall):
            page.close()


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for each in LOCALES:
            retake(chromium, each)
