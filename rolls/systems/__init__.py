"""What a rule system adds to rolling: its conditions, its check, and the account of the result."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from django import forms

from campaigns.systems import load_system
from characters.damage import Damage
from characters.models import localized
from characters.sheets import Line, Ratings
from rolls.phrases import PHRASES
from rolls.receipts import Phrase, Receipt
from rules.checks import Check, Result

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Conditions = dict[str, Any]


class Mode(StrEnum):
    """Where conditions are being entered."""

    ROLL = "roll"
    ANSWER = "answer"  # to a call, on top of the call's own
    CALL = "call"
    CORRECT = "correct"


@dataclass(frozen=True)
class Attempt:
    """Everything that decides a check, apart from luck."""

    ratings: Ratings
    line: Line
    conditions: Conditions  # with the defaults filled in
    table_rules: dict[str, Any]
    in_fight: bool = False
    at_camp: bool = False


@dataclass(frozen=True)
class Luck:
    draws: Sequence[int]
    typed: int = 0  # how many of them came from physical dice
    extra: Mapping[str, list[int]] = field(default_factory=dict)  # the faces of `extra_dice`


@dataclass(frozen=True)
class Offer:
    """What a form may choose from. A call has no one sheet, so it has empty ratings."""

    mode: Mode
    ratings: Ratings
    line: Line | None
    # Most rolls name no other character, so these two are listed only for a field that is drawn or filled in.
    party: Callable[[], Sequence[tuple[str, str, Ratings]]] = list  # uid, name, ratings
    targets: Callable[[], Sequence[tuple[str, str]]] = list
    damage: Sequence[Damage] = ()
    is_foe: bool = False  # an NPC in a fight

    def target_choices(self) -> list[tuple[str, str]]:
        return [("", "—"), *self.targets()]


@dataclass(frozen=True)
class Effects:
    """What a roll does to sheets."""

    counters: dict[str, int] = field(default_factory=dict)  # the roller's
    tag: str | None = None  # on the target


class RollSystem(ABC):
    phrases: Mapping[str, "StrOrPromise"] = {}
    # Every condition, with the value that means "nothing special".
    defaults: Conditions = {"advantages": 0, "disadvantages": 0}
    trusted_conditions: frozenset[str] = frozenset({"advantages"})  # a strict table leaves them to the GM
    gm_conditions: frozenset[str] = frozenset()
    secret_conditions: frozenset[str] = frozenset()  # what "hide the difficulty" hides
    pips: Mapping[str, "StrOrPromise"] = {}  # the stats that checks spend in a round of a fight
    usual_defence: str = ""  # the slug that a campaign's first defence is preset to
    camp_hook: str = ""  # of the skill that the party rolls at camp, if the system has camps

    def condition_fields(self, offer: Offer) -> dict[str, forms.Field]:
        """Beyond Advantages and Disadvantages, which every system has."""
        return {}

    @abstractmethod
    def check(self, attempt: Attempt) -> Check: ...

    @abstractmethod
    def explain(self, receipt: Receipt, attempt: Attempt, result: Result, luck: Luck) -> None:
        """Fills in the sum, the target and the reason."""

    @abstractmethod
    def caption(self, attempt: Attempt) -> str:
        """One line on what the roll needs, shown beside its chance."""

    @abstractmethod
    def row(self, attempt: Attempt) -> dict[str, Any]:
        """For the system's `row.html`: one skill on a sheet."""

    def lock(self, attempt: Attempt) -> str:
        """Why the check may not be made, if so."""
        return ""

    def is_neutral(self, attempt: Attempt) -> bool:
        """Whether passing is neither good nor bad."""
        return False

    def preview(self, attempt: Attempt) -> dict[str, Any]:
        """For the system's `conditions.html`. `warnings` is a list of lines."""
        return {}

    def extra_dice(self, attempt: Attempt) -> dict[str, Sequence[int]]:
        """Dice thrown beside the check's own, such as damage."""
        return {}

    def effects(self, attempt: Attempt, outcome: str | None) -> Effects:
        """The outcome is None while the table may not know it."""
        return Effects()

    def pip(self, attempt: Attempt) -> str:
        return ""

    def defence(self, total: int | None) -> Conditions:
        """The conditions of a defence against an attack's total."""
        raise NotImplementedError

    def answer_switches(self, conditions: Conditions) -> dict[str, str]:
        """The conditions that deserve a button of their own on this call's banner, with their labels."""
        return {}

    def grid_conditions(self) -> list[tuple[str, Conditions]]:
        """What the dashboard's grid can show chances against; the first is its default."""
        return [("", {})]

    def describe_call(self, conditions: Conditions) -> list[str]:
        """The secret conditions, in a few words."""
        return []

    def relation(self, total: int, target: int) -> str:
        """The sign that stands between them on a card."""
        return "=" if total == target else ">" if total > target else "<"

    def word(self, phrase: Phrase) -> str:
        parameters = {name: localized(value) if isinstance(value, dict) else value for name, value in phrase.items()}
        words = self.phrases if phrase["code"] in self.phrases else PHRASES
        return str(words[phrase["code"]] % parameters)


def system_of(key: str) -> RollSystem:
    system: RollSystem = load_system(__name__, key)
    return system
