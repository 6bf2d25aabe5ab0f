"""What history and statistics ask of a receipt. It is stored beside the receipt, so that the database can count."""

from collections.abc import Sequence
from datetime import timedelta
from fractions import Fraction

from campaigns.text import fold
from rolls.receipts.schema import Head, Receipt
from rules.outcomes import PASSING, Tone

NIGHT_GAP = timedelta(hours=6)
MAX_CHARTED_SIDES = 20


def search_key(head: Head) -> str:
    """Only what anyone who knows of the roll may read."""
    return fold(" ".join([head["character"], head["by"], head["player"], *head["title"].values()]))


def is_neutral(receipt: Receipt) -> bool:
    return bool(receipt["outcome"]["label"]) or receipt["outcome"]["tone"] == Tone.NEUTRAL


def _before(rewards: set[str], versions: Sequence[Receipt]) -> Receipt:
    """A GM rewards failures. To count the reward, or to drop the roll, would flatter the dice."""
    for receipt in reversed(versions):
        if not any(each["code"] in rewards for each in (*receipt["dice"]["tags"], *receipt["outcome"]["notes"])):
            return receipt
    return versions[0]


def wager(versions: Sequence[Receipt]) -> tuple[float | None, bool]:
    """The chance of success and whether it came; no chance where the dice had nothing to decide.

    People roll again after a bad throw, so only the first one is a fair measure of luck.
    """
    receipt = _before({"ruled", "vivid"}, versions)
    first = receipt["target"].get("first") or {
        "chance": receipt["target"]["chance"],
        "tone": receipt["outcome"]["tone"],
    }
    chance = Fraction(first["chance"] or 0)
    if is_neutral(receipt) or not 0 < chance < 1:
        return None, False
    return float(chance), first["tone"] in PASSING


def faces_key(versions: Sequence[Receipt]) -> str | None:
    """The dice that the app threw, dropped ones too, as "10:3 10:7". Sorted, so that equal throws group together."""
    dice = _before({"vivid"}, versions)["dice"]["dice"]  # a ruling may be hidden from those who see the dice
    thrown = sorted(
        (die["sides"], die["face"])
        for die in dice
        if die["source"] in ("app", "supplied") and die["sides"] <= MAX_CHARTED_SIDES
    )
    return " ".join(f"{sides}:{face}" for sides, face in thrown) or None


def read_faces_key(key: str) -> list[tuple[int, int]]:
    return [(int(sides), int(face)) for sides, _colon, face in (die.partition(":") for die in key.split())]
