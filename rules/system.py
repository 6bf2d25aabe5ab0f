"""The one interface of a rule system. Only `spec` and `check` have to be written."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from typing import Any, Protocol

from rules.again import Offer, SecondThrow
from rules.attempts import Attempt, Inputs, Stats
from rules.blows import Blows
from rules.dice.names import Dice
from rules.phrases import COMMON_PHRASES
from rules.reference import Reference
from rules.results import Effect, Result
from rules.spec import Spec
from rules.values import Flag
from rules.words import Phrase, Words, phrase


class Check(Protocol):
    """One check, frozen and hashable."""

    @property
    def dice(self) -> tuple[int, ...]:
        """The sides of the dice that are picked up, before any of them explodes."""

    def resolve(self, dice: Dice) -> Result:
        """Asks first for the dice that the result shows, in their order: physical faces are dealt out so."""

    def odds(self) -> Mapping[str, Fraction]: ...


@dataclass(frozen=True)
class Keypad:
    """How physical dice are entered."""

    keys: Sequence[str]
    count: int  # after so many the form is sent; 0 where that cannot be known beforehand
    hints: Sequence[Words] = ()


@dataclass(frozen=True)
class Outlook:
    """What a form says of a check beside its chance."""

    caption: Phrase | None = None
    faces: Mapping[int, str] = field(default_factory=dict)  # where one die counts, the outcome of each face
    is_neutral: bool = False  # passing is neither good nor bad
    notes: Sequence[Phrase] = ()
    warnings: Sequence[Phrase] = ()
    dice: str = ""  # what they are called, where their sides do not say it: "4dF"
    keypad: Keypad | None = None  # the same, for their faces
    lists_outcomes: bool = False  # the chance of each is shown
    own: Mapping[str, Any] = field(default_factory=dict)  # for the system's own templates


class System(ABC):
    """A system under one revision of its table rules."""

    spec: Spec
    rolls_again = False  # some check of it has an `offer`
    blows = Blows()

    def __init__(self, table_rules: Mapping[str, Any] | None = None) -> None:
        self.table_rules = self.spec.default_table_rules | dict(table_rules or {})

    @abstractmethod
    def check(self, attempt: Attempt) -> Check: ...

    def lock(self, attempt: Attempt) -> Words | None:
        """Why this sheet may not make this check at all."""
        return None

    def contradiction(self, attempt: Attempt) -> Words | None:
        """Why these inputs cannot go together."""
        return None

    def is_bare_number(self, attempt: Attempt) -> bool:
        """Such a roll is no check, and takes no chips."""
        return False

    def groundwork(self, attempt: Attempt) -> Callable[[], object] | None:
        """Slow work that this check's odds still need. Once it has been done, they are at hand."""
        return None

    def costs(self, attempt: Attempt) -> Sequence[Effect]:
        """What the check spends, however the dice fall."""
        return ()

    def offer(self, attempt: Attempt, dice: Dice, *, is_veiled: bool) -> Offer | None:
        """To roll again. Where the difficulty is veiled, it is the same whatever that is."""
        return None

    def second_throw(self, attempt: Attempt, dice: Dice) -> SecondThrow | Callable[[], object] | None:
        """None unless the check is rolled again. Slow work comes back undone, as from `groundwork`."""
        return None

    def presets(self, attempt: Attempt, *, is_foe: bool, damage: Sequence[str]) -> Inputs:
        """What a blank form holds. A foe is an NPC in a fight; `damage` is the dice of the sheet's damage rolls."""
        return {}

    def outlook(self, attempt: Attempt) -> Outlook:
        return Outlook()

    def row(self, attempt: Attempt) -> dict[str, Any]:
        """For the system's `row.html`, which draws one skill of a sheet."""
        rating = attempt.flat if attempt.rating is None else attempt.rating
        return {"rating": "" if rating is None else self.spec.skills.show(rating)}

    def describe(self, given: Inputs) -> list[Phrase]:
        """A call's inputs in a few words."""
        entered = [each for each in self.spec.inputs if each.key in given]
        return [
            phrase("name", name=asdict(each.label))
            if isinstance(each.values, Flag)
            else phrase("named_value", name=asdict(each.label), value=given[each.key])
            for each in entered
        ]

    def relation(self, total: int, target: int) -> str:
        """The sign that stands between them on a card."""
        return "=" if total == target else ">" if total > target else "<"

    def warnings(self, stats: Stats) -> list[Phrase]:
        """What stands out on a sheet. Hit points may change a check only when they change these."""
        return []

    def summary(self, stats: Stats) -> Phrase | None:
        """A few words under a sheet's name."""
        return None

    def reference(self) -> Reference | None:
        return None

    def word(self, phrase: Phrase, language: str) -> str:
        """People's texts are only ever parameters, so none of them is read as a format."""
        words = self.spec.phrases.get(phrase["code"]) or COMMON_PHRASES[phrase["code"]]
        parameters = {
            name: value.get(language) or value["ru"] if isinstance(value, dict) else value
            for name, value in phrase.items()
        }
        return words.of(language, phrase.get("count")) % parameters
