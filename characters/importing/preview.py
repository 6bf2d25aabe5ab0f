"""A plan as the GM reads it: the doubts, each table as it was read, and what will change."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from django.utils.translation import gettext as _

from campaigns.language import say
from characters.fields import read_field
from characters.history import value_label
from characters.importing.plan import Plan, PlannedSheet
from characters.importing.questions import Question
from characters.importing.reading import NO_CHARACTERS
from characters.importing.tables import Kind, Means, Table
from characters.importing.tabs import Cell
from characters.items import Item
from characters.models import Skill

MOST_DOUBTS = 300  # on one page; the rest come once these are answered
MOST_CELLS = 6000  # of all the grids
MOST_ROWS, MOST_COLUMNS, FEWEST_ROWS = 200, 100, 4


@dataclass(frozen=True)
class Change:
    label: str
    old: str
    new: str


class Grid:
    """A table's cells as they stand in the file, with the question about each row and column in the margin."""

    def __init__(self, table: Table, doubted: set[str], room: int) -> None:
        self.table = table
        self.settings = [table.kind_question, *(each for each in table.settings if each.choices.get("join") is None)]
        self.seams = [each for each in table.settings if each not in self.settings][:MOST_ROWS]
        width = min(len(table.rows[0]), MOST_COLUMNS)
        height = FEWEST_ROWS if table.kind == Kind.NOTHING else max(FEWEST_ROWS, min(MOST_ROWS, room // width))
        rows = [row[:width] for row in table.rows[:height]]
        self.size, self.is_cut = width * len(rows), len(table.rows) > height or len(table.rows[0]) > width
        labels = [(each.label, each.question) for each in table.columns]
        entries = [(each.cells[0], each.question) for each in table.entries]
        over, beside = (entries, labels) if table.is_across else (labels, entries)
        top = {cell.column: question for cell, question in over if question}
        side = {cell.row: question for cell, question in beside if question}
        heads = {each.label.place for each in table.columns} | {each.head.place for each in table.entries}

        def look(cell: Cell) -> str:
            answers = [each.answer for each in (top.get(cell.column), side.get(cell.row)) if each]
            if cell.place in doubted:
                return "doubt"
            if table.kind == Kind.NOTHING or Means.SKIP in answers:
                return "out"
            return "head" if cell.place in heads else ""

        self.top = [(cell, top.get(cell.column)) for cell in rows[0]]
        self.rows = [(row[0], side.get(row[0].row), [(cell, look(cell)) for cell in row]) for row in rows]
        margins = [each[1] for each in self.top] + [each[1] for each in self.rows]
        self.questions = [*self.settings, *self.seams, *filter(None, margins)]


class Preview:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.vocabulary, questions = plan, plan.vocabulary, plan.reading.questions
        self.open_count, self.doubts = len(questions.doubts), questions.doubts[:MOST_DOUBTS]
        self.settled = [each for each in questions.asked.values() if each.reason and not each.is_open][:MOST_DOUBTS]
        self.options = questions.options
        self.warning = NO_CHARACTERS if plan.reading.is_empty else ""
        self.grids: list[Grid] = []
        doubted, room = {each.cell.place for each in questions.doubts}, MOST_CELLS
        for table in plan.reading.tables:
            self.grids.append(Grid(table, doubted, room))
            room -= self.grids[-1].size
        in_grids = [question for grid in self.grids for question in grid.questions]
        self.questions: list[Question] = [*self.doubts, *self.settled, *self.options, *in_grids]
        self.sheets = [(sheet, self._groups(sheet)) for sheet in plan.sheets]
        self.skills = [(skill, "; ".join(self._skill_changes(skill))) for skill in plan.skills]

    def _skill_changes(self, skill: Skill) -> Iterator[str]:
        vocabulary, changed = self.vocabulary, self.plan.differences(skill)
        if not skill.pk:
            yield say(vocabulary.spec.skills.kinds[skill.kind]).lower()
        elif skill.retired:
            yield _("removed")
        elif "name_ru" in changed:
            yield _("in place of “%(name)s”") % {"name": vocabulary.stored[skill.slug].name}
        if attribute := vocabulary.by_slug.get(changed.get("usual_attribute", "")):
            yield f"+ {attribute.name}"
        if "description_ru" in changed:
            yield skill.description

    def _shown(self, name: str, value: object) -> str:
        if not isinstance(value, dict):
            return value_label(name, value, self.vocabulary)
        item = Item.model_construct(**value)
        skill = self.vocabulary.label(f"skill:{item.skill}") if item.skill else ""
        armour = f"{_('Armour')} {item.armour}" * bool(item.armour)
        parts = [f"×{item.quantity}", item.damage, skill, armour, _("Stowed") * item.is_stowed, item.note]
        return " · ".join(filter(None, parts))

    def _groups(self, sheet: PlannedSheet) -> dict[str, list[Change]]:
        groups: dict[str, list[Change]] = {"stats": [], "attributes": [], "skills": [], "gear": [], "texts": []}
        for name, value in sheet.changes.items():
            before, label = read_field(sheet.before, name), self.vocabulary.label(name)
            old, new = self._shown(name, before) if sheet.draft.existing else "", self._shown(name, value)
            if skill := self.vocabulary.skill_of(name):
                group = "attributes" if skill.is_attribute else "skills"
            elif name.startswith("item:"):
                group, label = "gear", (value or before)["name"]
            elif name in (Means.NOTES, Means.GM_NOTES):
                group, (old, new) = "texts", _changed_lines(before, value)
            else:
                group = "stats"
            groups[group].append(Change(label, old, new))
        return groups


def _changed_lines(before: str, after: str) -> tuple[str, str]:
    old, new = before.splitlines(), after.splitlines()
    spans = [each for each in SequenceMatcher(None, old, new).get_opcodes() if each[0] != "equal"]
    return (
        "\n".join(line for _how, start, end, *_new in spans for line in old[start:end]),
        "\n".join(line for *_old, start, end in spans for line in new[start:end]),
    )
