"""A plan as the GM reads it."""

from dataclasses import dataclass
from typing import Any

from campaigns.language import say
from characters.fields import TEXT_FIELDS, read_field
from characters.history import value_label
from characters.importing.plan import Plan, PlannedSheet

MOST_QUESTIONS = 300  # on one page; the rest come once these are answered


@dataclass(frozen=True)
class Change:
    label: str
    old: str
    new: str


def _groups(plan: Plan, sheet: PlannedSheet) -> dict[str, list[Change]]:
    vocabulary = plan.vocabulary
    groups: dict[str, list[Change]] = {"stats": [], "attributes": [], "skills": [], "texts": []}
    for name, value in sheet.changes.items():
        if skill := vocabulary.skill_of(name):
            group = "attributes" if skill.is_attribute else "skills"
        else:
            group = "texts" if name in TEXT_FIELDS else "stats"
        old = value_label(name, read_field(sheet.before, name), vocabulary) if sheet.draft.existing else ""
        groups[group].append(Change(vocabulary.label(name), old, value_label(name, value, vocabulary)))
    return groups


def preview_context(plan: Plan) -> dict[str, Any]:
    questions = plan.reading.questions
    shown = sorted(questions.asked.values(), key=lambda question: not question.is_open)[:MOST_QUESTIONS]
    kinds = {kind: say(label) for kind, label in plan.vocabulary.spec.skills.kinds.items()}
    return {
        "digest": plan.digest,
        "open_count": len(questions.doubts),
        "doubts": [question for question in shown if question.is_open],
        "settled": [question for question in shown if question.is_doubt and not question.is_open],
        "options": [question for question in shown if not question.is_doubt],
        "titles": plan.reading.titles,
        "new_skills": [(skill, kinds[skill.kind]) for skill in plan.new_skills],
        "sheets": [(sheet, _groups(plan, sheet)) for sheet in plan.sheets],
        "has_changes": any(sheet.changes or not sheet.draft.existing for sheet in plan.sheets),
    }
