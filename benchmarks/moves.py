"""What a table does, move by move. The benchmark plays it over sockets, and the profile inside one process."""

import json
import re
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from itertools import cycle
from typing import Protocol

from bs4 import BeautifulSoup

from benchmarks.people import SKILL, Fields, Person, Table, expect_ok

CALM, IN_A_FIGHT = ("roll", "answer", "counter"), ("exchange", "turn")
MOST_MISSES = 50  # in a row


@dataclass(frozen=True)
class Move:
    """A POST that every viewer gets one frame for."""

    person: Person
    path: str
    fields: Fields = field(default_factory=dict)

    async def send(self) -> str:
        return expect_ok(await self.person.post(self.path, key=secrets.token_hex(12), **self.fields)).text


FollowUp = Callable[[str], Awaitable[None]]  # given the GM's frame


class Stage(Protocol):
    table: Table

    async def play(self, move: Move, follow_up: FollowUp) -> float:
        """Seconds until every viewer has the move, and the GM's page has fetched what its frame made it ask for."""


class Game:
    """Each move returns its seconds. What must be done before it is off the clock."""

    def __init__(self, stage: Stage) -> None:
        self.stage, self.table, self.gm = stage, stage.table, stage.table.people[0]
        self._redraws = self.gm.on_another_device()  # the GM's own move may still await its reply
        self._players = cycle(self.table.players)
        self._targets = cycle(self.table.npcs)
        self._steps = cycle(("-1", "1"))
        self._awaited: list[Person] = []
        self._call = self._gms_html = ""
        self._call_form: Fields = {}
        self._fight: Fields = {}

    async def open_dashboard(self) -> int:
        """Returns its bytes, unpacked."""
        html = expect_ok(await self.gm.get(self.gm.address)).text
        # As static/js/redraws.js sends it while the whole party is ticked.
        self._call_form = _form_fields(html, "composer") | {"listed": "", "characters": []}
        return len(html.encode())

    async def _play(self, person: Person, path: str, **fields: str | list[str]) -> float:
        return await self.stage.play(Move(person, person.address + path, fields), self._follow_up)

    async def _follow_up(self, frame: str) -> None:
        """As static/js/redraws.js does: the call form fetches its odds again, unless a fight hides it."""
        news = json.loads(frame)
        self._gms_html = news["html"]
        if news["sheets"] and not self._fight:
            expect_ok(await self._redraws.fetch(f"{self.gm.address}calls/", **self._call_form))

    def _seen(self, pattern: str) -> str:
        if not (found := re.findall(pattern, self._gms_html)):
            raise RuntimeError(f"The GM's frame has nothing like {pattern}")
        return str(found[-1])

    async def roll(self) -> float:
        player = next(self._players)
        return await self._play(player, f"characters/{player.character}/roll/", skill=SKILL, **self.table.check)

    async def answer(self) -> float:
        """To a call for the whole party."""
        if not self._awaited:
            await self._cancel_call()
            await self._play(self.gm, "calls/", characters=self.table.party, skill=SKILL, **self.table.check)
            self._call, self._awaited = self._seen(r'id="request-(\w+)"'), self.table.players
        player = self._awaited.pop()
        return await self._play(player, f"characters/{player.character}/roll/at-once/", skill=SKILL, call=self._call)

    async def _cancel_call(self) -> None:
        if self._call and (self._awaited or len(self.table.party) > len(self.table.players)):
            await self._play(self.gm, f"calls/{self._call}/cancel/")
        self._call, self._awaited = "", []

    async def counter(self) -> float:
        await self._cancel_call()
        player = self.table.players[0]
        path = f"characters/{player.character}/counters/hit_points/step/"
        return await self._play(player, path, direction=next(self._steps), amount="1")

    async def start_fight(self) -> None:
        """Everyone fights, players' characters and NPCs by turns."""
        await self._cancel_call()
        everyone = [uid for pair in zip(self.table.party, self.table.npcs, strict=True) for uid in pair]
        await self._play(self.gm, "fight/enter/", characters=everyone, fight="")
        self._note_turn()

    async def end_fight(self) -> None:
        await self._play(self.gm, "fight/end/", **self._fight)
        self._fight = {}

    def _note_turn(self) -> None:
        self._fight = {name: self._seen(rf'name="{name}" value="([^"]*)"') for name in ("fight", "seen")}

    async def exchange(self) -> float:
        """In a new round, so that the NPC has a reaction left. A miss is struck again."""
        for _ in range(MOST_MISSES):
            await self._play(self.gm, "fight/round/", **self._fight)
            self._note_turn()
            player = next(self._players)
            path = f"characters/{player.character}/strike/"
            seconds = await self._play(player, path, weapon=self.table.weapon, target=next(self._targets))
            if "Урон" in self._gms_html and "защита" in self._gms_html.lower():
                return seconds
        raise RuntimeError("No blow had both a defence and damage on its card")

    async def turn(self) -> float:
        seconds = await self._play(self.gm, "fight/next/", **self._fight)
        self._note_turn()
        return seconds

    async def make(self, move: str) -> float:
        """Starts or ends the fight, as the move needs."""
        if (move in IN_A_FIGHT) != bool(self._fight):
            await (self.end_fight() if self._fight else self.start_fight())
        step: Callable[[], Awaitable[float]] = getattr(self, move)
        return await step()


def _form_fields(html: str, holder: str) -> dict[str, str | list[str]]:
    """What a browser would send of the form in this element, for a redrawing."""
    start = html.index("<form", html.index(f'id="{holder}"'))
    form, fields = BeautifulSoup(html[start : html.index("</form>", start)], "html.parser"), dict[str, list[str]]()
    for each in form.select("input[name]:not([type=checkbox], [type=radio]), input[checked], select option[selected]"):
        named = each.find_parent("select") or each
        fields.setdefault(str(named["name"]), []).append(
            str(each.get("value", "on" if "checked" in each.attrs else ""))
        )
    return {name: values for name, values in fields.items() if name != "csrfmiddlewaretoken"}
