"""An open page with no browser: it loads once, then keeps up by socket and by polling, as the page's script does."""

import asyncio
import json
import re
from contextlib import suppress
from copy import copy
from time import monotonic
from typing import Any

from bs4 import BeautifulSoup, Tag
from websockets.exceptions import WebSocketException

from benchmarks.drill.faults import RETRY_SECONDS, Faults
from benchmarks.people import Person

# These are pushed without the panel around them.
INNER_PARTS = "[data-tile], [data-row], [id^=head-], [id^=states-], #turn, #fight-round, #fight-start"
LIVE_PARTS = f".entry, #sheet, #party:not([data-has-rest]), #calls, #fight, {INNER_PARTS}"
ENTRY = re.compile(r'id="entry-(\d+)"')


def _own_words(part: Tag) -> list[str]:
    part = copy(part)
    for inner in part.select(INNER_PARTS):
        inner.replace_with(str(inner["id"]))
    return part.get_text().split()


class OpenPage:
    def __init__(self, person: Person, faults: Faults) -> None:
        self.person, self.faults = person, faults
        self.cursor = 0
        self.received: list[str] = []
        self.feeds: list[set[int]] = []  # the entries shown; a page that falls far behind starts a new feed

    async def load(self) -> None:
        html = await self._fresh()
        self._apply({"html": html, "cursor": int(re.findall(r'data-cursor="(\d+)"', html)[0])})

    async def keep_up(self) -> None:
        person = self.person.on_another_device()
        while True:
            since = monotonic()
            try:
                async with await person.open_socket(self.cursor) as socket:
                    while True:
                        frame = await socket.recv()
                        since = monotonic()
                        self._apply(json.loads(frame))
            except (OSError, WebSocketException) as error:
                person = self.faults.failed(person, since, f"socket: {error!r}")
            await asyncio.sleep(RETRY_SECONDS)
            await self._poll(person)

    async def _poll(self, person: Person) -> None:
        since = monotonic()
        with suppress(OSError):  # the socket is tried next, and reports it
            reply = await person.get(f"{person.address}poll/?{person.query}&cursor={self.cursor}")
            if reply.status == 200:
                self._apply(json.loads(reply.text))
            else:
                self.faults.failed(person, since, f"poll: {reply.status}")

    def _apply(self, frame: dict[str, Any]) -> None:
        html = frame["html"]
        self.received.append(html)
        self.cursor = frame["cursor"] or self.cursor
        numbers = set(map(int, ENTRY.findall(html)))
        if 'id="feed"' in html:
            self.feeds.append(numbers)
        else:  # news of an entry that is older than the feed is left out
            oldest = min(self.feeds[-1], default=0)
            self.feeds[-1].update(number for number in numbers if number >= oldest)

    async def _fresh(self) -> str:
        person = self.person.on_another_device()
        reply = await self.faults.insist(person, lambda each: each.get(each.address))
        person.connection.close()
        return reply.text

    async def differences(self) -> list[str]:
        """The parts that read otherwise than on a fresh load."""
        fresh = BeautifulSoup(await self._fresh(), "html.parser").select(LIVE_PARTS)
        return [str(part["id"]) for part in fresh if _own_words(part) != self._words(str(part["id"]))]

    def _words(self, part: str) -> list[str] | None:
        html = next((html for html in reversed(self.received) if f'id="{part}"' in html), "")
        start = html.rfind("<", 0, html.find(f'id="{part}"'))
        shown = BeautifulSoup(html[start:], "html.parser").find(id=part)
        return _own_words(shown) if shown else None

    def has_gaps(self, stored: list[dict[str, Any]]) -> bool:
        """Whether a feed ever skipped a roll, or showed one that this viewer may not see."""
        seat, is_gm = self.person.seat, self.person.is_gm
        due = [roll["number"] for roll in stored if is_gm or roll["is_public"] or roll["seat"] == seat]
        spans = [(feed, range(min(feed), max(feed) + 1)) for feed in self.feeds if feed]
        return any(feed != {number for number in due if number in span} for feed, span in spans)
