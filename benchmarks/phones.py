"""Two players' phones in Chromium: what a first visit downloads, and how long a tap takes to show on the other."""

import shutil

from playwright.async_api import Browser, CDPSession, Page, async_playwright

from benchmarks.figures import Figures, spread
from benchmarks.people import SKILL, Person, Table

SLOWDOWN = 4
WARM_UP = 2
REST_MS = 600  # a card's landing is over by then

# Both pages read the machine's one clock. A task that is posted from a frame callback runs once that frame is painted.
NOTE_TAPS = "addEventListener('pointerup', (event) => (self.tapped = performance.timeOrigin + event.timeStamp), true)"
AWAIT_CARD = """() => {
  self.shown = new Promise((resolve) => {
    const painted = new MessageChannel();
    painted.port1.onmessage = () => resolve(performance.timeOrigin + performance.now());
    new MutationObserver((_changes, observer) => {
      observer.disconnect();
      requestAnimationFrame(() => painted.port2.postMessage(null));
    }).observe(document.getElementById("entries"), { childList: true });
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


async def on_phones(table: Table, taps: int) -> Figures:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        phones = [(*await _phone(browser, person), person) for person in table.players[:2]]
        first_load, _other = [await _first_load(*phone) for phone in phones]
        roller, watcher = (page for page, _tools, _person in phones)
        await roller.evaluate(NOTE_TAPS)
        await roller.tap(f"[data-skill={SKILL}] > a")
        await watcher.tap("[data-shows=feed]")
        for _page, tools, _person in phones:
            await tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        delays = []
        for _ in range(WARM_UP + taps):
            await watcher.wait_for_timeout(REST_MS)
            await watcher.evaluate(AWAIT_CARD)
            await roller.tap(f"[data-skill={SKILL}] button[id$=-roll]")
            delays.append((await watcher.evaluate("self.shown") - await roller.evaluate("self.tapped")) / 1000)
        await browser.close()
    tap = spread(delays[WARM_UP:])
    return {"first_load_kb": round(first_load / 1000, 1), "tap_to_card_ms": tap["median_ms"], "tap_to_card": tap}
