"""Signed-in people, who send what their browsers would."""

import secrets
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Any, Self
from urllib.parse import urlencode

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.connections import PATIENCE, Connection, Reply
from benchmarks.processes import HOST

SKILL = "athletics"

Fields = dict[str, str | list[str]]


@dataclass
class Person:
    connection: Connection
    address: str  # of the campaign page
    seat: int
    is_gm: bool
    cookies: dict[str, str]
    token: str
    query: str
    roll_path: str  # blank with no character
    points_path: str = ""  # the − and + of the character's СТР
    character: str = ""  # its uid

    @property
    def origin(self) -> str:
        return f"http://{HOST}:{self.connection.port}"

    @property
    def _headers(self) -> dict[str, str]:
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {"Cookie": cookie, "Accept-Language": "ru", "Accept-Encoding": "gzip", "Origin": self.origin}

    def on_another_device(self) -> Self:
        return replace(self, connection=type(self.connection)(self.connection.port))

    async def get(self, path: str) -> Reply:
        return await self.connection.request("GET", path, self._headers)

    async def fetch(self, path: str, **query: str | list[str]) -> Reply:
        address = f"{path}?{urlencode(query, doseq=True)}"
        return await self.connection.request("GET", address, self._headers | {"HX-Request": "true"})

    async def post(self, path: str, **fields: str | list[str]) -> Reply:
        htmx = {"HX-Request": "true", "X-CSRFToken": self.token, "Content-Type": "application/x-www-form-urlencoded"}
        return await self.connection.request("POST", path, self._headers | htmx, urlencode(fields, doseq=True).encode())

    async def roll(self, **fields: str) -> Reply:
        usual = {"key": secrets.token_hex(12), "skill": SKILL}
        return await self.post(self.roll_path, **usual | fields)

    async def open_socket(self, cursor: int) -> ClientConnection:
        return await connect(
            f"ws://{HOST}:{self.connection.port}{self.address}socket/?{self.query}&cursor={cursor}",
            additional_headers=self._headers,
            open_timeout=PATIENCE,
            ping_interval=None,
            max_size=None,
            proxy=None,
        )


@dataclass
class Table:
    people: list[Person]  # the GM first
    cursor: int
    routes: dict[str, str]
    check: dict[str, str]  # what its players roll
    party: list[str]  # uids
    npcs: list[str]
    weapon: str  # the uid that everyone's has

    @classmethod
    def seated(cls, made: dict[str, Any], ports: list[int]) -> Self:
        """The people are dealt out among the server's processes."""
        people = [Person(Connection(port), made["address"], **each) for each, port in zip(made["people"], cycle(ports))]
        return cls(people, **{name: value for name, value in made.items() if name not in ("people", "address")})

    @property
    def players(self) -> list[Person]:
        return [person for person in self.people if person.roll_path]


def expect_ok(reply: Reply) -> Reply:
    if reply.status not in (200, 204):
        raise RuntimeError(f"The server answered {reply.status}: {reply.text[:300]}")
    return reply
