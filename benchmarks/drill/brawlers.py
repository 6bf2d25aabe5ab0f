"""Blows among the writers' characters. Any step may be sent twice, and hit points must end as the cards said."""

import asyncio
import re
import secrets
from collections import Counter
from random import Random
from typing import Any

from benchmarks.drill.faults import Faults
from benchmarks.people import Person

TWICE, VOIDED, RESTORED = 0.3, 0.3, 0.5  # shares of all steps, of applied blows, and of voided ones
CARD = re.compile(r'data-roll="(\w+)"')
DUE = re.compile(r'name="seen" value="(\w+-(\d+))"')  # on a card that waits for "Apply"


class Brawlers:
    def __init__(self, gm: Person, players: list[Person], faults: Faults, luck: Random) -> None:
        self.gm, self.players, self.faults, self.luck = gm.on_another_device(), players, faults, luck
        self.blows: set[str] = set()
        self.lost: Counter[int] = Counter()  # hit points, by seat
        self._gm_is_free = asyncio.Lock()

    async def strike(self, player: Person) -> None:
        victim = self.luck.choice([each for each in self.players if each.seat != player.seat])
        path = f"{player.address}characters/{player.character}/strike/"
        (uid,) = CARD.findall(await self._send(player, path, target=victim.character, skill="melee"))
        self.blows.add(uid)
        async with self._gm_is_free:
            blow = f"{self.gm.address}rolls/{uid}/"
            if not (due := DUE.search(await self._send(self.gm, f"{blow}blow/defend/"))):
                return
            for _ in range(2 if self.luck.random() < TWICE else 1):  # two taps, each with its own key
                await self._send(self.gm, f"{blow}blow/apply/", seen=due[1])
            if self.luck.random() < VOIDED:
                await self._send(self.gm, f"{blow}void/")
                if self.luck.random() >= RESTORED:
                    return
                await self._send(self.gm, f"{blow}do/restore/")
        self.lost[victim.seat] += int(due[2])

    async def _send(self, person: Person, path: str, **fields: str) -> str:
        fields["key"] = secrets.token_hex(8)
        for _ in range(2 if self.luck.random() < TWICE else 1):  # as if the reply had been lost
            reply = await self.faults.insist(person, lambda each: each.post(path, **fields))
        return reply.text

    def audit(self, start: int, stored: dict[str, Any]) -> dict[str, int]:
        kept = {roll["uid"] for roll in stored["rolls"] if roll["is_blow"]}
        return {
            "blows": len(self.blows),
            "blows_wrong": len(kept ^ self.blows),
            "hit_points_moved": self.lost.total(),
            "hit_points_wrong": sum(left != start - self.lost[seat] for seat, left in stored["hit_points"]),
        }
