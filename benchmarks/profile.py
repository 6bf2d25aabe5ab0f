"""Where a move's time goes: `python -m benchmarks.profile [MOVE …] [--size 50]`.

It plays in one process with no sockets: the request, the push to six pages, and what the GM's page then fetches.
"""

import argparse
import cProfile
import os
import pstats
import statistics
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import thread_time
from urllib.parse import parse_qsl

import django
from django.db import connection, reset_queries
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.connections import Connection, Reply
from benchmarks.installs import environment_in
from benchmarks.moves import FollowUp, Game, Move
from benchmarks.people import Table
from benchmarks.play import MOVES
from benchmarks.processes import HOST
from prival.server.runtime import settle_interpreter

PARTS = ("request", "push", "fetch")


class Direct(Connection):
    """Django's handler, with no server in front."""

    def __init__(self, port: int) -> None:
        super().__init__(port)
        self._client = Client()

    async def request(self, method: str, path: str, headers: dict[str, str], body: bytes = b"") -> Reply:
        kind, headers = headers.get("Content-Type", ""), headers | {"Host": HOST}
        response = self._client.generic(method, path, body, kind, headers=headers)
        return Reply(response.status_code, response.content, response.has_header("Content-Encoding"))


class Meter:
    """A stage that keeps what its last move took."""

    def __init__(self, table: Table) -> None:
        from campaigns.models import Seat
        from campaigns.viewer import Viewer
        from table.live.pages import page_from

        self.table, self.cursor = table, table.cursor
        seats = [(Seat.objects.get(pk=person.seat), dict(parse_qsl(person.query))) for person in table.people]
        self.pages = [page for seat, query in seats if (page := page_from(Viewer.at(seat), query, ""))]
        self.profile: cProfile.Profile | None = None
        self.is_profiling = False
        self.ms: dict[str, float] = {}
        self.queries: dict[str, list[str]] = {}
        self.pushed = 0

    @contextmanager
    def _timing(self, part: str) -> Iterator[None]:
        reset_queries()
        with CaptureQueriesContext(connection) as queries:
            start = thread_time()
            if self.profile:
                self.profile.enable()
            yield
            if self.profile:
                self.profile.disable()
            self.ms[part] = 1000 * (thread_time() - start)
        self.queries[part] = [query["sql"] for query in queries]

    async def play(self, move: Move, follow_up: FollowUp) -> float:
        from table.live.news import News, events_after

        self.profile = cProfile.Profile() if self.is_profiling else None
        with self._timing("request"):
            await move.send()
        with self._timing("push"):
            events = events_after(self.pages[0].viewer.campaign.pk, self.cursor)
            news = News(events[0].campaign, events)
            frames = [news.frame(page) or "" for page in self.pages]
        self.cursor, self.pushed = news.cursor or self.cursor, len("".join(frames).encode())
        with self._timing("fetch"):
            await follow_up(frames[0])
        return sum(self.ms.values()) / 1000


async def report(table: Table, options: argparse.Namespace) -> None:
    meter = Meter(table)
    game = Game(meter)
    print(f"dashboard: {await game.open_dashboard() / 1000:.0f} KB")
    for move in options.moves or MOVES:
        times, profiles = defaultdict(list), []
        for _ in range(options.samples):
            await game.make(move)
            for part in PARTS:
                times[part].append(meter.ms[part])
        costs = (
            f"{part} {statistics.median(times[part]):5.1f} ms, {len(meter.queries[part]):2} queries" for part in PARTS
        )
        print(f"{move:9}", *costs, f"{meter.pushed / 1000:.0f} KB pushed", sep=" | ")
        if options.sql:
            print(*(f"  {part}: {sql[:40]} … {sql[-150:]}" for part in PARTS for sql in meter.queries[part]), sep="\n")
        if options.moves:
            meter.is_profiling = True
            for _ in range(options.samples):
                await game.make(move)
                profiles.append(meter.profile)
            meter.is_profiling = False
            pstats.Stats(*profiles).sort_stats(options.sort).print_stats(options.only, options.lines)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.profile", description="Prints where a move's time goes."
    )
    parser.add_argument("moves", nargs="*", metavar="MOVE", help=f"one to profile by function: {', '.join(MOVES)}")
    parser.add_argument("--size", type=int, default=5, help="characters, and as many NPCs (default: 5)")
    parser.add_argument("--samples", type=int, default=10, help="of each move (default: 10)")
    parser.add_argument("--sort", choices=("cumulative", "tottime"), default="cumulative")
    parser.add_argument("--only", default="", metavar="REGEX", help="list only the functions that match")
    parser.add_argument("--lines", type=int, default=40, help="of the profile (default: 40)")
    parser.add_argument("--sql", action="store_true", help="list each move's queries")
    options = parser.parse_args()
    if not set(options.moves) <= set(MOVES) or options.size < 5 or options.samples < 1:
        parser.error(f"the moves are {', '.join(MOVES)}; the least --size is 5, and the least --samples 1")
    with tempfile.TemporaryDirectory(prefix="prival-") as folder:
        environment = environment_in(Path(folder))
        os.environ.clear()
        os.environ.update(environment)
        django.setup()
        from benchmarks.seed import seed
        from prival.server.startup import prepare_database
        from prival.server.static_files import collect_static_files

        prepare_database()
        collect_static_files()
        table = Table.seated(seed(only={"cast": options.size})["only"][0], [80])
        for person in table.people:
            person.connection = Direct(80)
        settle_interpreter()
        with suppress(StopIteration):  # nothing here waits, and Django refuses to work inside an event loop
            report(table, options).send(None)


if __name__ == "__main__":
    main()
