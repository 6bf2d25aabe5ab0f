"""Whose turn it is. Each fighter's turns are counted, so no change to the order can lose one or repeat one.

The table's turn passes among those whom players see, as if no one were hidden. A hidden fighter whose place it has
passed waits for the GM.
"""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from campaigns.shapes import Count, Slug

MAX_STEPS_BACK = 30


class Step(TypedDict):
    """What it takes to step back."""

    actor: Slug
    turn: Slug
    round: Annotated[Count, Field(ge=1)]
    done: dict[Slug, Count]  # the counts that have changed since, as they were


@dataclass
class Turns:
    order: list[str]
    hidden: list[str] = field(default_factory=list)
    out: Collection[str] = ()  # fallen, or out of play
    round: int = 1
    turn: str = ""  # the table's
    done: dict[str, int] = field(
        default_factory=dict
    )  # each one's last round with a turn behind them; it outlasts leaving
    steps: list[Step] = field(default_factory=list)

    @property
    def waiting(self) -> list[str]:
        """The hidden fighters whose turn has come."""
        if self.turn not in self.order:
            return []
        due = [uid for uid in self.hidden if uid not in self.out and self._due(uid) < self._due(self.turn)]
        return sorted(due, key=self._due)

    @property
    def acting(self) -> str:
        """Whose turn the GM sees."""
        return next(iter(self.waiting), self.turn)

    @property
    def has_begun(self) -> bool:
        return self.round > 1 or any(step["actor"] not in self.hidden for step in self.steps)

    def mark(self, uid: str) -> str:
        """Names one turn of one fighter, so that a page can say which one it means to end."""
        return f"{self.done[uid] + 1}:{uid}"

    def after(self, uid: str) -> "Turns":
        later = replace(self, done=dict(self.done), steps=[])
        later.finish(uid)
        return later

    def finish(self, uid: str) -> None:
        self._remember(uid)
        self._count(uid, self.done[uid] + 1)
        if uid == self.turn:
            self._pass_on()

    def finish_round(self) -> None:
        self._remember(self.acting)
        for uid in self.order:
            self._count(uid, self.round)
        self._pass_on()

    def step_back(self) -> None:
        """To the last turn of someone who can still take it."""
        while any(self._can_act(step["actor"]) for step in self.steps):
            step = self.steps.pop()
            self.round, self.turn, self.done = step["round"], step["turn"], self.done | step["done"]
            if self._can_act(step["actor"]):
                break
        self.settle()

    def join(self, uid: str) -> None:
        """In this round, unless they have had their turn in it and left."""
        self.order.append(uid)
        self.done[uid] = max(self.done.get(uid, 0), self.round - 1)

    def show(self, uid: str) -> None:
        """A turn that was waiting becomes the table's."""
        if uid in self.waiting:
            self.turn = uid
        self.hidden = [other for other in self.hidden if other != uid]

    def start_from_the_top(self) -> None:
        self.turn = min(self._candidates(), key=self._due)

    def settle(self) -> None:
        """Passes the turn on if its holder has left or been hidden. One who falls keeps it until it is ended."""
        if self.order and (self.turn not in self.order or (self.turn in self.hidden and self._seen_standing())):
            self._pass_on()

    def give_up(self, uid: str) -> None:
        if uid == self.turn:
            self._pass_on()

    def _due(self, uid: str) -> tuple[int, int]:
        return self.done[uid], self.order.index(uid)

    def _can_act(self, uid: str) -> bool:
        return uid in self.order and uid not in self.out

    def _seen_standing(self) -> list[str]:
        return [uid for uid in self.order if uid not in self.out and uid not in self.hidden]

    def _candidates(self) -> list[str]:
        return self._seen_standing() or [uid for uid in self.order if uid not in self.out] or self.order

    def _pass_on(self) -> None:
        self.turn = min(self._candidates(), key=self.done.__getitem__)
        done, place = self._due(self.turn)
        self.round = max(self.round, done + 1)
        for index, uid in enumerate(self.order):
            if uid in self.out:  # skipped
                self._count(uid, done + (index < place))

    def _remember(self, actor: str) -> None:
        self.steps = [*self.steps, Step(actor=actor, turn=self.turn, round=self.round, done={})][-MAX_STEPS_BACK:]

    def _count(self, uid: str, number: int) -> None:
        if number > self.done[uid]:
            if self.steps:
                self.steps[-1]["done"].setdefault(uid, self.done[uid])
            self.done[uid] = number
