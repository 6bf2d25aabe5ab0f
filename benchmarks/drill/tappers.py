"""Real pages in Chromium on a bad network. Their players tap, lose patience and tap again, as people do."""

import asyncio
import secrets
import shutil
from collections import Counter
from itertools import product
from typing import Any

from playwright.async_api import Browser, Locator, Page, Request, async_playwright, expect

from benchmarks.connections import PATIENCE
from benchmarks.drill.network import Mishap, Network
from benchmarks.figures import progress
from benchmarks.people import SKILL, Person

IMPATIENCE_SECONDS = 1.5
REST_SECONDS = 0.6  # between two things that a person means; any sooner, the page takes it for a bounce
CATCH_UP_MS = 30_000


class Tapper:
    def __init__(self, person: Person, page: Page, network: Network) -> None:
        self.person, self.page, self.network = person, page, network
        self.notes: list[str] = []  # one for each roll that was meant
        self.points_spent = 0
        self._went_through: asyncio.Queue[bool] = asyncio.Queue()
        page.on("requestfinished", self._note_outcome)
        page.on("requestfailed", self._note_outcome)

    async def _note_outcome(self, request: Request) -> None:
        if request.method == "POST":
            response = None if request.failure else await request.response()
            if response and not response.ok:
                progress(f"  a real page was answered {response.status}")
            self._went_through.put_nowait(bool(response and response.ok))

    async def roll(self, mishap: Mishap) -> None:
        row = self.page.locator(f"[data-skill={SKILL}]")
        if not await row.locator("form").count():
            await row.locator("> a").tap()
        note = row.locator("[name=note]")
        await note.wait_for(state="attached")
        if not await note.is_visible():
            await row.locator("details:has([name=note]) > summary").tap()
        self.notes.append(secrets.token_hex(8))
        await note.fill(self.notes[-1])
        await self._insist(row.locator("button[id$=-roll]"), mishap)

    async def spend_a_point(self, mishap: Mishap) -> None:
        self.points_spent += 1
        await self._insist(self.page.locator("#sheet").get_by_role("button", name="СТР −1"), mishap)

    async def _insist(self, button: Locator, mishap: Mishap) -> None:
        """However many taps it takes, it is meant once."""
        async with asyncio.timeout(PATIENCE):
            self.network.plan(mishap)
            await button.tap()
            await self.network.has_struck.wait()
            if mishap in (Mishap.STALL_REQUEST, Mishap.STALL_REPLY):
                await asyncio.sleep(IMPATIENCE_SECONDS)
                await button.tap(force=True)  # a finger does not wait for a busy button
                self.network.mend()
            while not await self._went_through.get():
                self.network.mend()
                await asyncio.sleep(IMPATIENCE_SECONDS)
                await button.tap()
        await asyncio.sleep(REST_SECONDS)

    async def shows_each_roll_once(self) -> bool:
        try:
            for note in self.notes:
                await expect(self.page.locator("#feed [data-roll]", has_text=note)).to_have_count(
                    1, timeout=CATCH_UP_MS
                )
        except AssertionError:
            return False
        return True


async def _play(browser: Browser, person: Person, rounds: int) -> tuple[Tapper, bool]:
    async with Network(person.connection.port) as network:
        context = await browser.new_context(viewport={"width": 360, "height": 740}, locale="ru-RU", has_touch=True)
        await context.add_cookies(
            [{"name": name, "value": value, "url": network.origin} for name, value in person.cookies.items()]
        )
        tapper = Tapper(person, await context.new_page(), network)
        await tapper.page.goto(network.origin + person.address)
        await tapper.page.wait_for_selector("#connection[data-state=live]", state="attached")
        for _round, mishap in product(range(rounds), Mishap):
            await tapper.roll(mishap)
            await tapper.spend_a_point(mishap)
        is_level = await tapper.shows_each_roll_once()
        await context.close()
    return tapper, is_level


async def tap_on_bad_networks(players: list[Person], rounds: int) -> dict[Tapper, bool]:
    """Each player meets every mishap with a roll and with a counter. Tells whether each page ended up level."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        played = await asyncio.gather(*(_play(browser, player, rounds) for player in players))
        await browser.close()
    return dict(played)


def audit(tappers: list[Tapper], stored: list[dict[str, Any]]) -> dict[str, int]:
    """A second tap may roll a form that has been cleared, so any roll that no one meant counts as doubled."""
    meant = Counter(note for tapper in tappers for note in tapper.notes)
    kept = Counter(roll["note"] for roll in stored)
    return {
        "real_page_intents": sum(len(tapper.notes) + tapper.points_spent for tapper in tappers),
        "lost": (meant - kept).total(),
        "doubled": (kept - meant).total(),
    }
