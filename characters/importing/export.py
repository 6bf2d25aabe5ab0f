"""The party as rows that the import reads back unchanged. Characters run across, and their gear is a table below."""

from collections import Counter
from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaigns.language import say
from campaigns.models import Secrecy
from campaigns.text import fold
from campaigns.viewer import Viewer
from characters.fields import read_field
from characters.importing.vocabulary import IS_NPC, Vocabulary
from characters.importing.words import EXPORT_MARK
from characters.models import Skill
from characters.sheets import Line, Sheet, active_sheets, known_characters


def _shown(value: object) -> object:
    return (_("yes") if value else _("no")) if isinstance(value, bool) else value


def _ratings(lines: list[list[Line]], vocabulary: Vocabulary) -> Iterator[list[object]]:
    rated = [{fold(line.ref): line for line in own if line.value is not None} for own in lines]
    for ref, line in {ref: line for own in rated for ref, line in own.items()}.items():
        values = [own[ref].value if ref in own else None for own in rated]
        shown = ["" if value is None else vocabulary.spec.skills.show(value) for value in values]
        yield [line.name, *(int(text) if text.isdecimal() else text for text in shown)]


def _skills(sheets: list[Sheet], vocabulary: Vocabulary) -> Iterator[list[object]]:
    """Under their kinds, where another campaign could not tell those from a shared catalog."""
    kinds = [kind for kind in vocabulary.spec.skills.kinds if kind != Skill.ATTRIBUTE]
    for kind in kinds if len(kinds) > 1 and not vocabulary.spec.skills.shares_catalog else [""]:
        yield [say(vocabulary.spec.skills.kinds[kind]) if kind else _("Skills")]
        lines = [[line for line in sheet.ratings.skills if kind in ("", line.skill.kind)] for sheet in sheets]
        yield from sorted(_ratings(lines, vocabulary), key=lambda cells: fold(str(cells[0])))


def _counters(sheets: list[Sheet], vocabulary: Vocabulary) -> Iterator[list[object]]:
    """The GM's own stand apart, so that another campaign keeps them secret too."""
    seen = [{gauge.counter.key: gauge.value for gauge in sheet.table_gauges} for sheet in sheets]
    shown = [each for key, each in vocabulary.counters.items() if any(key in own for own in seen)]
    for heading, are_secret in ((_("Counters"), False), (_("GM's counters"), True)):
        if counters := [each for each in shown if (each.secrecy == Secrecy.GM) == are_secret]:
            yield [heading]
        for each in counters:
            yield [each.name, *(own.get(each.key) for own in seen)]


def _gear(sheets: list[Sheet]) -> Iterator[list[object]]:
    if any(sheet.gear for sheet in sheets):
        yield []
        yield [_("Character"), _("Item"), _("Quantity"), _("Damage"), _("Skill"), _("Armour"), _("Stowed"), _("Notes")]
    namesakes: Counter[str] = Counter()
    for sheet in sheets:
        namesakes[sheet.name] += 1
        owner = sheet.name if namesakes[sheet.name] == 1 else f"{sheet.name} [{namesakes[sheet.name]}]"
        for held in sheet.gear:
            item, skill = held.item, held.line.name if held.line and held.line.ref == held.item.skill else None
            cells = item.name, item.quantity, item.damage, skill, item.armour or None, _shown(item.is_stowed), item.note
            yield [owner, *cells]


def party_rows(viewer: Viewer) -> Iterator[list[object]]:
    """A counter and its maximum are two rows, since Excel would take 9/20 for a date."""
    vocabulary, sheets = Vocabulary(viewer.campaign), active_sheets(viewer)

    def row(name: str, values: list[object]) -> list[object]:
        return [vocabulary.label(name), *map(_shown, values)]

    yield [EXPORT_MARK]
    yield [_("Name"), *(sheet.name for sheet in sheets)]
    if any(sheet.is_npc for sheet in sheets):
        yield row(IS_NPC, [sheet.is_npc for sheet in sheets])
        flats = [sheet.ratings.flat for sheet in sheets]
        yield row("flat", [None if flat is None else vocabulary.spec.skills.show(flat) for flat in flats])
    for name in vocabulary.stat_fields:
        yield row(name, [sheet.ratings.stats.get(name) for sheet in sheets])
    if vocabulary.attributes:
        yield [_("Attributes")]
        yield from _ratings([sheet.ratings.attributes for sheet in sheets], vocabulary)
    yield from _skills(sheets, vocabulary)
    yield from _counters(sheets, vocabulary)
    yield []
    for name in vocabulary.hiding_fields() if viewer.is_gm else []:
        yield row(name, [name.removeprefix("hidden:") in sheet.hidden_skills for sheet in sheets])
    as_typed = {each.uid: read_field(each, "damage") for each in known_characters(viewer)}
    yield row("damage", [as_typed.get(sheet.uid) for sheet in sheets])
    for name in ("notes", "gm_notes"):
        if any(name in sheet.notes for sheet in sheets):
            yield row(name, [sheet.notes.get(name) for sheet in sheets])
    yield from _gear(sheets)
