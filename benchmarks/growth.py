"""The same step in a short campaign and in a long one, by turns."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from time import perf_counter

from benchmarks.audiences import CARD, watching
from benchmarks.delivery import PAUSE
from benchmarks.figures import Figures, ratio, spread
from benchmarks.people import Table, expect_ok

MISSED = 5  # rolls, by a page that reconnects
WARM_UP = 2

Step = Callable[[], Awaitable[float]]


def _loading(table: Table, route: str = "") -> Step:
    player = table.players[0]

    async def load() -> float:
        start = perf_counter()
        expect_ok(await player.get(table.routes[route] if route else player.address))
        return perf_counter() - start

    return load


def _reconnecting(table: Table) -> Step:
    async def reconnect() -> float:
        start = perf_counter()
        async with await table.players[0].open_socket(table.cursor - MISSED) as socket:
            greeting = await socket.recv()
            seconds = perf_counter() - start
        if json.loads(greeting)["html"].count(CARD) != MISSED:
            raise RuntimeError("A page that reconnected did not get the rolls that it had missed")
        return seconds

    return reconnect


async def compare(short: Step, long: Step, samples: int) -> Figures:
    times: dict[Step, list[float]] = {short: [], long: []}
    for _ in range(WARM_UP + samples):
        for step, taken in times.items():
            taken.append(await step())
            await asyncio.sleep(PAUSE)
    shorts, longs = (taken[WARM_UP:] for taken in times.values())
    return {"ratio": ratio(longs, shorts), "short": spread(shorts), "long": spread(longs)}


async def growth(short: Table, middling: Table, long: Table, samples: int) -> Figures:
    """The tables hold 100, 10,000 and 100,000 rolls. Rolling comes last, since it adds to them."""
    steps = {
        "page": await compare(_loading(short), _loading(long), samples),
        "history": await compare(_loading(short, "history"), _loading(long, "history"), samples),
        "reconnect": await compare(_reconnecting(short), _reconnecting(long), samples),
    }
    stats = await compare(_loading(middling, "statistics"), _loading(long, "statistics"), max(5, samples // 4))
    async with watching([short, long], len(short.people)) as (few, many):
        steps["roll"] = await compare(few.roll, many.roll, samples)
    return {
        "growth_ratio": max(step["ratio"] for step in steps.values()),
        "stats_growth_ratio": stats["ratio"],
        "growth": steps | {"statistics": stats},
    }
