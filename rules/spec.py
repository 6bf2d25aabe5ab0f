"""What a rule system declares. Forms, the checks inside actions, campaign files and imports all follow from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any

from rules.attempts import Inputs, Modifier
from rules.inputs import Input
from rules.outcomes import PASSING, NamedOutcome, Tone
from rules.values import Choice, Flag, Number, Parameter
from rules.words import Words

ATTRIBUTE = "attribute"  # the kind of skill that is added to others
POINTS = Number(0, 9999)


@dataclass(frozen=True, kw_only=True)
class Skills:
    """The kinds of skill, and how they are rated."""

    kinds: Mapping[str, Words]
    retired_kinds: Mapping[str, Words] = field(default_factory=dict)  # only retired skills have them
    rating: Number | Choice
    ratings_by_kind: Mapping[str, Number | Choice] = field(default_factory=dict)  # where a kind differs
    flat: Parameter  # a quick NPC's one number
    hooks: Mapping[str, Words] = field(default_factory=dict)  # own mechanics that the admin can give a skill
    gm_hooks: frozenset[str] = frozenset()  # only the GM rates such a skill, and may hide it
    catalog: Path | None = None  # a CSV file of the skills that ship with the system
    hooks_are_chosen: bool = False  # on a skill's form: they are kinds of check, and no rulebook's mechanics
    shares_catalog: bool = True  # otherwise the catalog is an example that a campaign copies

    def rating_of(self, kind: str) -> Number | Choice:
        return self.ratings_by_kind.get(kind, self.rating)

    def show(self, rating: int) -> str:
        """A GM's own rules may have changed since the rating was given."""
        options = self.rating.options if isinstance(self.rating, Choice) else {}
        return options[rating].en if rating in options else str(rating)


@dataclass(frozen=True)
class Counter:
    key: str
    label: Words
    maximum: str = ""  # the stat that caps it
    is_spent: bool = False  # too few points is a refusal, where damage just stops at 0
    starts_full: bool = False

    @property
    def stat(self) -> Parameter:
        return Parameter(self.key, self.label, POINTS)


@dataclass(frozen=True)
class Switch:
    key: str
    label: Words
    is_burden: bool = False  # at a strict table only the GM turns it off

    @property
    def stat(self) -> Parameter:
        return Parameter(self.key, self.label, Flag(), False)


@dataclass(frozen=True)
class Ladder:
    """The named values of the input that is a check's difficulty."""

    input: str
    rungs: Mapping[int, Words]
    usual: int


@dataclass(frozen=True)
class Defence:
    """How a check opposes an attack."""

    usual_skill: str
    against: str  # the input that takes the attack's number
    inputs: Inputs = field(default_factory=dict)
    switch: str = ""  # an input that deserves a button of its own on the defender's banner


@dataclass(frozen=True)
class Use:
    """What the GM can add a roll's bare number to."""

    label: Words
    stats: tuple[str, ...]


@dataclass(frozen=True)
class ImportWords:
    """How spreadsheets name things, beyond the labels. Each set of names is separated by commas."""

    kinds: Mapping[str, str] = field(default_factory=dict)  # the headings of a table's sections
    stats: Mapping[str, str] = field(default_factory=dict)
    attributes: str = ""  # names that can only be attributes
    rating: str = r"\+?(?P<number>-?\d{1,9})(?:[.,]0+)?"  # matched in lower case


@dataclass(frozen=True)
class Initiative:
    """A skill's slug or a formula."""

    skill: str = ""
    formula: str = ""


@dataclass(frozen=True, kw_only=True)
class Spec:
    key: str
    name: Words
    summary: Words
    table_rules: tuple[Parameter, ...] = ()  # settings for what the rulebook leaves open

    # A sheet
    skills: Skills
    stats: tuple[Parameter, ...] = ()  # every number and switch, those of the counters too, in the editor's order
    retired_stats: tuple[Parameter, ...] = ()  # on no page but a history, though sheets keep their values
    counters: tuple[Counter, ...] = ()
    health: Counter | None = None  # the counter that stands beside a name, and that a quick NPC has
    switches: tuple[Switch, ...] = ()
    tags: Mapping[str, Words] = field(default_factory=dict)  # what a roll can leave on its target
    import_words: ImportWords = field(default_factory=ImportWords)

    # A check
    inputs: tuple[Input, ...] = ()
    outcomes: Mapping[str, NamedOutcome]  # from the best to the worst
    phrases: Mapping[str, Words] = field(default_factory=dict)  # stored receipts hold these codes: never drop one
    ladder: Ladder | None = None
    reward: Modifier | None = None  # what the GM can give for a vivid description
    uses: Mapping[str, Use] = field(default_factory=dict)

    # An evening
    pips: Mapping[str, Words] = field(default_factory=dict)  # the stats that checks spend in a round of a fight
    waiver: str = ""  # the input that makes a check cost no pip
    defence: Defence | None = None
    initiative: Initiative = Initiative()  # the GM may name another
    camp_hook: str = ""  # of the skill that the party rolls at camp

    @cached_property
    def inputs_by_key(self) -> dict[str, Input]:
        return {each.key: each for each in self.inputs}

    @cached_property
    def stats_by_key(self) -> dict[str, Parameter]:
        """With a quick NPC's number, which only some sheets have, and those that are retired."""
        return {each.key: each for each in (*self.stats, *self.retired_stats, self.skills.flat)}

    @property
    def default_table_rules(self) -> dict[str, Any]:
        return {each.key: each.default for each in self.table_rules}

    @property
    def default_stats(self) -> dict[str, Any]:
        return {each.key: each.default for each in self.stats}

    @property
    def has_secret_inputs(self) -> bool:
        return any(each.is_secret for each in self.inputs)

    @property
    def plain_success(self) -> str:
        """The outcome that the GM can rule, if the system has one."""
        return next((key for key, outcome in self.outcomes.items() if outcome.tone == Tone.SUCCESS), "")

    def counter(self, key: str) -> Counter | None:
        return next((each for each in self.counters if each.key == key), None)

    def chance(self, odds: Mapping[str, Fraction]) -> Fraction | None:
        """The chance of passing, or None where some throw would have no verdict."""
        tones = {key: self.outcomes[key].tone for key in odds}
        if Tone.NEUTRAL in tones.values():
            return None
        return sum((odds[key] for key, tone in tones.items() if tone in PASSING), Fraction())
