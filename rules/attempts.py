"""Everything that decides a check, apart from its dice. It is plain data, and is what a roll stores."""

from dataclasses import dataclass, field, replace
from typing import Any

from rules.words import Names

Inputs = dict[str, Any]  # by the keys of a system's inputs
Stats = dict[str, Any]

# Where a modifier comes from. The key of an input that names someone, such as "helper", is a source too.
BLOW, CALL, CHIP, REWARD, SECRET = "blow", "call", "chip", "reward", "secret"


@dataclass(frozen=True)
class SkillFacts:
    """A skill or an attribute, as the catalog had it."""

    slug: str
    kind: str
    names: Names
    hook: str = ""
    usual_attribute: str = ""
    specialisation: str = ""

    @property
    def ref(self) -> str:
        return f"{self.slug}:{self.specialisation}" if self.specialisation else self.slug


@dataclass(frozen=True)
class Modifier:
    """A value that an input gets from somewhere other than the roller's form."""

    input: str
    value: Any
    source: str
    is_secret: bool = False


@dataclass(frozen=True)
class Gives:
    """What a condition, a situation or a piece of gear adds to an input of a check."""

    input: str
    amount: int = 1
    skills: tuple[str, ...] = ()  # slugs; with none it is for every check

    def covers(self, skill: SkillFacts) -> bool:
        return not self.skills or skill.slug in self.skills


@dataclass(frozen=True)
class Chip:
    """One named source of a modifier. See `rules.chips`."""

    key: str  # the uid of its source
    name: str
    origin: str  # "condition", "situation" or "gear"
    gives: Gives
    is_secret: bool = False
    counts: bool = True  # false if it is waived, or is a secret that this roll would give away


@dataclass(frozen=True)
class Rulings:
    """What the GM decided after the roll. No form of a player's reaches these."""

    outcome: str = ""  # in place of what the dice gave
    use: str = ""  # what a bare number is applied to: a key of `Spec.uses`


@dataclass(frozen=True)
class Attempt:
    skill: SkillFacts
    stats: Stats
    ratings: dict[str, int]  # the whole sheet, since a correction may name another skill
    partner: SkillFacts | None = None  # the attribute that goes with the skill
    inputs: Inputs = field(default_factory=dict)  # what a person entered
    named: dict[str, str] = field(default_factory=dict)  # the names of the characters that inputs point to
    modifiers: tuple[Modifier, ...] = ()
    chips: tuple[Chip, ...] = ()  # for any skill, like the ratings
    rulings: Rulings = Rulings()
    entered_by: str = ""  # who entered what a strict table would leave to the GM
    by_hand: bool = False  # physical dice
    in_fight: bool = False
    at_camp: bool = False

    @property
    def rating(self) -> int | None:
        """None if the skill is not on the sheet."""
        return self.ratings.get(self.skill.ref)

    @property
    def flat(self) -> int | None:
        """A quick NPC's one number, which stands for every skill that is not on the sheet."""
        flat: int | None = self.stats.get("flat")
        return flat

    def without(self, source: str) -> "Attempt":
        return replace(self, modifiers=tuple(each for each in self.modifiers if each.source != source))

    def has_modifier_from(self, source: str) -> bool:
        return any(modifier.source == source for modifier in self.modifiers)
