"""The receipts of 1.0.0. They are frozen: only the sections that differ from today's are here."""

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from campaigns.shapes import Number, Slug
from rolls.receipts import schema
from rolls.receipts.schema import Chance, Face, Head, Phrase, Phrases, Source, Term


class Die(TypedDict):
    sides: Face
    face: Face
    kept: bool
    source: Source


class Dice(TypedDict):
    dice: Annotated[list[Die], Field(max_length=30)]
    terms: Annotated[list[Term], Field(max_length=60)]
    total: Number | None
    tags: Phrases
    notes: Phrases


class Target(TypedDict):
    value: Number | None
    label: Phrase | None
    reason: Phrase | None
    notes: Phrases
    odds: dict[Slug, Chance]


class Verdict(TypedDict):
    outcome: Slug
    label: Phrase | None
    notes: Phrases


class Hints(TypedDict):
    notes: Phrases
    defence_against: Annotated[int, Field(ge=-(10**4), le=10**4)] | None
    may_heal: bool


class Receipt(TypedDict):
    format: Literal[1]
    head: Head
    dice: Dice
    target: Target
    outcome: Verdict
    gm: Hints


def upgraded(old: Receipt) -> schema.Receipt:
    """Its dice were known by their places, and its outcomes were their own tones."""
    dice: list[schema.Die] = [
        {
            "name": "" if die["source"] == "fixed" else f"check.{place}.0",
            "sides": die["sides"],
            "face": die["face"],
            "kept": die["kept"],
            "source": die["source"],
        }
        for place, die in enumerate(old["dice"]["dice"])
    ]
    thrown, target, hints = old["dice"], old["target"], old["gm"]
    return {
        "format": 2,
        "head": old["head"],
        "dice": {
            "dice": dice,
            "terms": thrown["terms"],
            "total": thrown["total"],
            "tags": thrown["tags"],
            "notes": thrown["notes"],
        },
        "target": {
            "value": target["value"],
            "label": target["label"],
            "reason": target["reason"],
            "notes": target["notes"],
            "odds": target["odds"],
            "chance": _chance(target["odds"]),
        },
        "outcome": {**old["outcome"], "tone": old["outcome"]["outcome"]},
        "gm": {"notes": hints["notes"], "to_oppose": hints["defence_against"], "has_uses": hints["may_heal"]},
    }


def _chance(odds: dict[str, str]) -> str | None:
    if not odds or "value" in odds:
        return None
    return str(Fraction(odds.get("success", 0)) + Fraction(odds.get("crit_success", 0)))
