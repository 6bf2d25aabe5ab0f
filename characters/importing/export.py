"""The party as rows that the import reads back unchanged. Characters run across."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaigns.text import fold
from campaigns.viewer import Viewer
from characters.fields import read_field
from characters.importing.vocabulary import IS_NPC, Vocabulary
from characters.importing.words import EXPORT_MARK
from characters.sheets import Line, active_sheets, known_characters


def _shown(value: object) -> object:
    return (_("yes") if value else _("no")) if isinstance(value, bool) else value


def _ratings(lines: list[list[Line]], vocabulary: Vocabulary) -> Iterator[list[object]]:
    rated = [{fold(line.ref): line for line in own if line.value is not None} for own in lines]
    for ref, line in {ref: line for own in rated for ref, line in own.items()}.items():
        values = [own[ref].value if ref in own else None for own in rated]
        shown = ["" if value is None else vocabulary.spec.skills.show(value) for value in values]
        yield [line.name, *(int(text) if text.isdecimal() else text for text in shown)]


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
    yield [_("Skills")]
    skills = _ratings([sheet.ratings.skills for sheet in sheets], vocabulary)
    yield from sorted(skills, key=lambda cells: fold(str(cells[0])))
    yield []
    for name in vocabulary.hiding_fields() if viewer.is_gm else []:
        yield row(name, [name.removeprefix("hidden:") in sheet.hidden_skills for sheet in sheets])
    as_typed = {each.uid: read_field(each, "damage") for each in known_characters(viewer)}
    yield row("damage", [as_typed.get(sheet.uid) for sheet in sheets])
    for name in ("notes", "gm_notes"):
        if any(name in sheet.notes for sheet in sheets):
            yield row(name, [sheet.notes.get(name) for sheet in sheets])
