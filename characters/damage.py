"""The gear that has dice, as the lines that people type and spreadsheets hold: «меч 1d8+1»."""

from django import forms
from django.utils.translation import gettext as _

from campaigns.models import NAME_LENGTH
from campaigns.text import fold
from characters.items import LINE_LENGTH, MAX_ITEMS, Item, Stored, load
from rules.dice.lines import NamedRoll, read_lines


def _is_line(item: Item) -> bool:
    return bool(item.damage or item.line)


def _line(item: Item) -> str:
    return item.line or f"{item.name} {item.damage}"


def lines_of(gear: list[Stored]) -> str:
    return "\n".join(_line(item) for item in load(gear) if _is_line(item))


def item_from(roll: NamedRoll) -> Item:
    name = (roll.name or roll.formula)[:NAME_LENGTH]
    return Item(name=name, damage=roll.formula, line=roll.text[:LINE_LENGTH], is_doubtful=roll.is_doubtful)


def with_lines(gear: list[Stored], text: str) -> list[Stored]:
    """An untouched line leaves its item alone, and a weapon whose dice change keeps its skill and the rest."""
    items = {item.uid: item for item in load(gear)}
    unmatched = [item for item in items.values() if _is_line(item)]
    typed: list[NamedRoll] = []
    for line in text.splitlines():
        if same := next((item for item in unmatched if _line(item) == line.strip()), None):
            unmatched.remove(same)
        else:
            typed += read_lines(line)
    for item in map(item_from, typed):
        if old := next((each for each in unmatched if fold(each.name) == fold(item.name)), None):
            unmatched.remove(old)
            item = old.but(name=item.name, damage=item.damage, line=item.line, is_doubtful=item.is_doubtful)
        items[item.uid] = item
    return [item.stored for item in items.values() if item not in unmatched]


def validate_damage(text: str) -> None:
    rolls = read_lines(text)
    if len(rolls) > MAX_ITEMS:
        raise forms.ValidationError(_("Too many lines: the limit is %(limit)d."), params={"limit": MAX_ITEMS})
    for roll in rolls:
        if not roll.formula or len(roll.name) > NAME_LENGTH:
            message = _("“%(line)s” is not a short name followed by dice, such as “sword 1d8+1”.")
            raise forms.ValidationError(message, params={"line": roll.line})
