"""A table's moves beside a plain roll: at a small table, at a big one, and next door to one at the limits."""

import asyncio
import statistics
from collections import defaultdict

from benchmarks.audiences import watching
from benchmarks.delivery import PAUSE
from benchmarks.figures import Figures, ratio, spread
from benchmarks.installs import Install
from benchmarks.moves import CALM, IN_A_FIGHT, Game
from benchmarks.people import Table

VIEWERS = 6
WARM_UP = 2
MOVES = (*CALM, *IN_A_FIGHT)
IN_A_ROW = 10  # of one move in the mixed run, before the next
READINGS = 5  # of the memory


async def moves(plain: Table, small: Table, big: Table, samples: int) -> Figures:
    """The three tables take turns, so that whatever else the machine does falls on all."""
    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    async with watching([plain, small, big], VIEWERS) as (reference, *audiences):
        games = dict(zip(("small", "big"), map(Game, audiences), strict=True))
        sizes = {name: await game.open_dashboard() for name, game in games.items()}
        for move in MOVES[1:]:
            for _ in range(WARM_UP + samples):
                times[move, "plain_roll"].append(await reference.roll())
                for name, game in games.items():
                    await asyncio.sleep(PAUSE)
                    times[move, name].append(await game.make(move))
                await asyncio.sleep(PAUSE)
        fight_sizes = {name: await game.open_dashboard() for name, game in games.items()}
    times = {key: taken[WARM_UP:] for key, taken in times.items()}
    return {
        **{f"{move}_ratio": ratio(times[move, "small"], times[move, "plain_roll"]) for move in MOVES[1:]},
        "big_table_ratio": max(ratio(times[move, "big"], times[move, "small"]) for move in MOVES[1:]),
        "big_dashboard_ratio": max(round(each["big"] / each["small"], 2) for each in (sizes, fight_sizes)),
        "moves": {move: {name: spread(times[move, name]) for name in ("plain_roll", *games)} for move in MOVES[1:]},
        "dashboard_bytes": {"calm": sizes, "fight": fight_sizes},
    }


async def bystander(plain: Table, crowded: Table, samples: int) -> Figures:
    """One table rolls without a break, while the other opens its dashboard and makes every move."""

    async def play(game: Game) -> None:
        await game.open_dashboard()
        for move in MOVES:
            await game.make(move)

    async with watching([plain, crowded], VIEWERS) as (quiet, noisy):
        alone = [await quiet.roll() for _ in range(WARM_UP + samples)][WARM_UP:]
        beside, playing = [], asyncio.create_task(play(Game(noisy)))
        while not playing.done():
            beside.append(await quiet.roll())
            await asyncio.sleep(PAUSE)
        await playing
    return {
        "bystander_ratio": round(max(beside) / statistics.median(alone), 1),
        "bystander": {"alone": spread(alone), "beside": spread(beside), "slowest_ms": round(1000 * max(beside))},
    }


async def mixed_memory(install: Install, table: Table, actions: int) -> Figures:
    """The servers' MiB, by the number of moves made."""
    readings = {}
    async with watching([table], VIEWERS) as (audience,):
        game = Game(audience)
        await game.open_dashboard()
        for made in range(1, actions + 1):
            await game.make(MOVES[made // IN_A_ROW % len(MOVES)])
            if made % (actions // READINGS) == 0:
                readings[made] = round(sum(server.memory_kib for server in install.servers) / 1024, 1)
    return {"mixed_memory_mib": readings}
