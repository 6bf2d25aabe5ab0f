"""Rolls as rows of a spreadsheet. They are made from cards, so a cell that the viewer may not see is empty."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaigns.viewer import Viewer
from rolls.checks.cards import UNSHOWN_COLUMNS, fetch_effects
from rolls.history.listing import Item, item_of
from rolls.models import Roll
from rolls.receipts.schema import Die
from rolls.templatetags.dice import REMARKS, face_of

BATCH = 500


def _cells(item: Item) -> list[object]:
    card, now = item.card, item.card.now
    return [
        card.at,
        now.character,
        now.by,
        now.title,
        ", ".join(map(_die, now.dice)),
        now.total,
        now.target,
        now.verdict,
        None if now.chance is None else round(float(now.chance) * 100, 1),
        now.note,
        item.situation,
        ", ".join([*now.tags, *card.effects, *(card.blow.words if card.blow else ())]),
        " ".join(filter(None, [now.reason, *now.notes])),
        card.secrecy,
        len(card.earlier),
        _("yes") if card.voided else "",
        card.void_reason,
        card.uid,
    ]


def _header() -> list[str]:
    return [
        _("Time (UTC)"),
        _("Character"),
        _("Who rolled"),
        _("Skill"),
        _("Dice"),
        _("Total"),
        _("Against"),
        _("Outcome"),
        _("Chance in percent"),
        _("Note"),
        _("What is happening"),
        _("Marks"),
        _("Explanation"),
        _("Secrecy"),
        _("Corrections"),
        _("Voided"),
        _("Reason for voiding"),
        _("Roll id"),
    ]


def _die(die: Die) -> str:
    state = ["ghost"] if die["source"] == "fixed" else [] if die["kept"] else ["dropped"]
    remark = "; ".join(str(REMARKS[mark]) for mark in (*die.get("marks", ()), *state) if mark in REMARKS)
    return face_of(die) + (f" ({remark})" if remark else "")


def rows_of(viewer: Viewer, rolls: QuerySet[Roll]) -> Iterator[list[object]]:
    """Oldest first. Short reads, because one long one would keep SQLite from trimming its log while others play."""
    yield [*_header()]
    rolls = rolls.select_related("call").defer(*UNSHOWN_COLUMNS).order_by("number")
    after = -1
    while batch := list(rolls.filter(number__gt=after)[:BATCH]):
        fetch_effects(batch)
        yield from (_cells(item_of(viewer, roll)) for roll in batch)
        after = batch[-1].number
