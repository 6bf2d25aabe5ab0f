"""Two players' phones in Chromium: what a first visit downloads, and how long a tap takes to show."""

import asyncio
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import Browser, CDPSession, Page, async_playwright

from benchmarks.connections import PATIENCE
from benchmarks.figures import Figures, spread
from benchmarks.people import SKILL, Person, Table

SLOWDOWN = 4
WARM_UP = 2
PRESS_MS = 80  # from a finger's coming down to its lifting
REST_MS = 600  # a card's landing is over by then

# Both pages read the machine's one clock. A task that is posted from a frame callback runs once that frame is painted.
NOTE_TAPS = "addEventListener('pointerup', (event) => (self.tapped = performance.timeOrigin + event.timeStamp), true)"
AWAIT_CHANGE = """(element) => {
  self.shown = new Promise((resolve) => {
    const painted = new MessageChannel();
    painted.port1.onmessage = () => resolve(performance.timeOrigin + performance.now());
    new MutationObserver((_changes, observer) => {
      observer.disconnect();
      requestAnimationFrame(() => painted.port2.postMessage(null));
    }).observe(element, { childList: true });
  });
}"""


async def _phone(browser: Browser, person: Person) -> tuple[Page, CDPSession]:
    context = await browser.new_context(viewport={"width": 360, "height": 740}, locale="ru-RU", has_touch=True)
    await context.add_cookies(
        [{"name": name, "value": value, "url": person.origin} for name, value in person.cookies.items()]
    )
    page = await context.new_page()
    return page, await context.new_cdp_session(page)


async def _first_load(page: Page, tools: CDPSession, person: Person) -> float:
    """Bytes with an empty cache: every reply with its headers, and the socket's frames."""
    sizes: list[float] = []
    tools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    tools.on(
        "Network.webSocketFrameReceived", lambda event: sizes.append(len(event["response"]["payloadData"].encode()))
    )
    await tools.send("Network.enable")
    await page.goto(person.origin + person.address, wait_until="networkidle")
    await page.wait_for_selector("#connection[data-state=live]", state="attached")
    await tools.send("Network.disable")
    return sum(sizes)


async def _tap(page: Page, tools: CDPSession, selector: str) -> None:
    await page.locator(selector).scroll_into_view_if_needed()
    box = await page.locator(selector).bounding_box()
    assert box is not None
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    down = asyncio.create_task(tools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]}))
    await asyncio.sleep(PRESS_MS / 1000)
    await tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    await down


async def _delay(tapper: tuple[Page, CDPSession], tapped: str, watcher: Page, watched: str) -> float:
    """Seconds from the finger's lifting to the painting of a change in `watched`."""
    await watcher.wait_for_timeout(REST_MS)
    await watcher.eval_on_selector(watched, AWAIT_CHANGE)
    await _tap(*tapper, tapped)
    async with asyncio.timeout(PATIENCE):
        return float(await watcher.evaluate("self.shown") - await tapper[0].evaluate("self.tapped")) / 1000


@asynccontextmanager
async def _slowed(tools: CDPSession) -> AsyncIterator[None]:
    """One phone at a time: the slowing burns a core, and two would starve the server."""
    await tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    yield
    await tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})


async def on_phones(table: Table, taps: int) -> Figures:
    row, forms = f"[data-skill={SKILL}]", []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        rolling, watching = [await _phone(browser, person) for person in table.players[:2]]
        first_load = await _first_load(*rolling, table.players[0])
        await _first_load(*watching, table.players[1])
        roller, watcher = rolling[0], watching[0]
        await roller.evaluate(NOTE_TAPS)
        async with _slowed(rolling[1]):
            for _ in range(WARM_UP + taps):
                forms.append(await _delay(rolling, f"{row} > a", roller, f"{row} .slot"))
                await roller.tap(f"{row} > a")
        await roller.tap(f"{row} > a")
        await watcher.tap("[data-shows=feed]")
        async with _slowed(watching[1]):
            button = f"{row} button[id$=-roll]"
            cards = [await _delay(rolling, button, watcher, "#entries") for _ in range(WARM_UP + taps)]
        await browser.close()
    tap, form = spread(cards[WARM_UP:]), spread(forms[WARM_UP:])
    medians = {"tap_to_card_ms": tap["median_ms"], "form_ms": form["median_ms"]}
    return {"first_load_kb": round(first_load / 1000, 1), **medians, "tap_to_card": tap, "form": form}
