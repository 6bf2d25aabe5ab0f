"""Players who roll as fast as they are answered, and remember what they were told."""

import asyncio
import re
import secrets
from collections import Counter
from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from benchmarks.drill.brawlers import Brawlers
from benchmarks.drill.faults import Faults
from benchmarks.people import Person

SECRET, RESENT, VOIDED, ONE_TAP = 0.1, 0.05, 0.03, 0.8  # shares of all rolls
SPENDING, THEN_A_TAP = 0.1, 0.1  # these move the character's СТР
THEN_A_BLOW = 0.1
COST = 1  # of an automatic success, in СТР
CARD = re.compile(r'data-roll="(\w+)"')
TOTAL = re.compile(r"data-total>(-?\d+)<")  # an automatic success has none


class Writers:
    def __init__(self, gm: Person, players: list[Person], faults: Faults, luck: Random) -> None:
        self.gm, self.players, self.faults, self.luck = gm, players, faults, luck
        self.told: dict[str, set[tuple[str, int | None]]] = {}  # by the request's key: each roll's id and total
        self.spent: Counter[int] = Counter()  # СТР, by seat
        self.counter_moves = 0
        self.brawlers = Brawlers(gm, players, faults, luck)
        self._gm_is_free = asyncio.Lock()

    async def roll(self, count: int) -> None:
        turns = iter(range(count))
        await asyncio.gather(*(self._play(player, turns) for player in self.players))

    async def _play(self, player: Person, turns: Iterator[int]) -> None:
        for _ in turns:
            # The note names the request too, so a doubled roll is found whatever the server does with keys.
            key = secrets.token_hex(8)
            fields = {"key": key, "note": key, "difficulty": "15"}
            fields |= {"audience": "private"} if self.luck.random() < SECRET else {}
            fields |= {"quick": ""} if self.luck.random() < ONE_TAP else {}
            may_spend = "audience" not in fields  # the sheet would give a secret roll away
            cost = COST if may_spend and self.luck.random() < SPENDING else 0
            fields |= {"spend": "on"} if cost else {}
            uid = await self._send(player, fields)
            self._count(player, cost)
            if self.luck.random() < RESENT:  # as if the reply had been lost
                await self._send(player, fields)
            if self.luck.random() < VOIDED:
                await self._void(uid)
                self._count(player, -cost)
            if self.luck.random() < THEN_A_TAP:
                await self._tap_minus(player)
            if self.luck.random() < THEN_A_BLOW:
                await self.brawlers.strike(player)

    def _count(self, player: Person, points: int) -> None:
        self.spent[player.seat] += points
        self.counter_moves += bool(points)

    async def _tap_minus(self, player: Person) -> None:
        fields = {"key": secrets.token_hex(8), "amount": "1", "direction": "-1"}
        for _ in range(2 if self.luck.random() < RESENT else 1):
            await self.faults.insist(player, lambda person: person.post(person.points_path, **fields))
        self._count(player, 1)

    async def _send(self, player: Person, fields: dict[str, str]) -> str:
        reply = await self.faults.insist(player, lambda person: person.roll(**fields))
        (uid,), total = CARD.findall(reply.text), TOTAL.search(reply.text)
        self.told.setdefault(fields["key"], set()).add((uid, int(total[1]) if total else None))
        return str(uid)

    async def _void(self, uid: str) -> None:
        """Changes a card that pages already show."""
        async with self._gm_is_free:
            await self.faults.insist(self.gm, lambda gm: gm.post(f"{gm.address}rolls/{uid}/void/"))

    def audit(self, stored: list[dict[str, Any]]) -> dict[str, int]:
        """A roll that is stored otherwise than it was acknowledged counts as lost."""
        stored = [roll for roll in stored if not roll["is_blow"]]
        kept = {(roll["note"], roll["uid"], roll["total"]) for roll in stored}
        return {
            "acknowledged": len(self.told),
            "lost": sum(any((key, *card) not in kept for card in cards) for key, cards in self.told.items()),
            "doubled": sum(count - 1 for count in Counter(roll["note"] for roll in stored).values()),
        }


def wrong_counters(start: int, spent: Mapping[int, int], stored: list[tuple[int, int]]) -> int:
    """How many characters have other СТР than their players' acknowledged rolls and taps should have left."""
    return sum(points != start - spent.get(seat, 0) for seat, points in stored)
