"""One table does the heaviest things that it can, while another on the same process times its rolls."""

import asyncio
import html
import re
from collections.abc import Coroutine
from time import perf_counter
from typing import Any

from benchmarks.figures import Figures
from benchmarks.people import Person, Table, expect_ok

ROLLS = 10_000  # in the heavy table's history
DOWNLOADS, CANCEL_SECONDS = 8, 2
SHEETS = 400  # the most that one import takes
COLUMNS = (
    "Хиты;Сила;Ловкость;Тело;Разум;Чутьё;Обаяние;Акробатика;Атлетика;Внимательность;Взлом;Врачевание;Выживание;"
    "Знания;Ближний бой;Скрытность;Стойкость;Стрельба;Убеждение;Уклонение"
)
STALL_SECONDS = 1
PAUSE_SECONDS = 0.1


async def _cancel_downloads(gm: Person) -> None:
    devices = [gm.on_another_device() for _ in range(DOWNLOADS)]
    downloads = [asyncio.create_task(each.get(f"{gm.address}history/rolls.xlsx")) for each in devices]
    finished, _pending = await asyncio.wait(downloads, timeout=CANCEL_SECONDS)
    for download, device in zip(downloads, devices, strict=True):
        download.cancel()
        device.connection.close()
    if len(finished) == DOWNLOADS:
        raise RuntimeError("No download lasted long enough to be cancelled")
    expect_ok(await gm.get(f"{gm.address}party.xlsx"))  # it waits behind whatever is left of them


async def _import_party(gm: Person, rating: int) -> None:
    rows = [f"Стражник {number}" + f";{rating}" * len(COLUMNS.split(";")) for number in range(SHEETS)]
    preview = expect_ok(await gm.post(f"{gm.address}import/", cells="\n".join([f"Имя;{COLUMNS}", *rows]))).text
    fields = {
        name: html.unescape(value) for name, value in re.findall(r'name="(table|import)"\s+value="(.+?)"', preview)
    }
    reply = await gm.post(f"{gm.address}import/preview/", **fields)
    if reply.status != 302:
        raise RuntimeError(f"The import was not confirmed: {reply.status}")


async def _rolls_during(work: Coroutine[Any, Any, None], roller: Person) -> list[float]:
    seconds = []
    async with asyncio.TaskGroup() as group:
        working = group.create_task(work)
        while not working.done():
            start = perf_counter()
            expect_ok(await roller.roll())
            seconds.append(perf_counter() - start)
            await asyncio.sleep(PAUSE_SECONDS)
    return seconds


async def beside_heavy_work(heavy: Table, other: Table) -> Figures:
    gm = heavy.people[0]
    roller = next(player for player in other.players if player.connection.port == gm.connection.port)
    expect_ok(await roller.roll())  # a process's first roll loads its templates
    downloads = await _rolls_during(_cancel_downloads(gm), roller)
    imports = await _rolls_during(_import_party(gm, rating=3), roller)
    imports += await _rolls_during(_import_party(gm, rating=4), roller)  # now it changes every cell of every sheet
    return {
        "stalled_rolls": sum(seconds >= STALL_SECONDS for seconds in downloads + imports),
        "slowest_roll_beside_downloads_ms": round(1000 * max(downloads)),
        "slowest_roll_beside_import_ms": round(1000 * max(imports)),
    }
