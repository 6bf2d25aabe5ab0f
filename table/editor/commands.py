"""What the editor's buttons do to a draft. A button's value is a verb and a path, as in "add checks.main.outcomes"."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaigns.models import Campaign, new_uid
from campaigns.replies import number_from
from characters.own_rules import definition_of, known_skills
from rolls.checks.dice import new_seed
from rules.outcomes import Tone
from rules.own.definition import Counter, Group, SheetNumber
from rules.spec import ATTRIBUTE
from table.editor.outcomes import outcome_values, plain_outcome
from table.editor.parts import Draft, Values, write
from table.editor.sheet import entry_values


def obey(campaign: Campaign, draft: Draft, command: str) -> str:
    """Returns the path or the id that should take the focus. A command whose row has gone does nothing."""
    verb, _space, path = command.partition(" ")
    rows, _dot, key = path.removesuffix(".").rpartition(".")
    keys = draft.getlist(rows)
    match verb:
        case "show":
            draft["tab"] = path
        case "roll":
            draft["trial.seed"] = new_seed()
        case "add":
            return _add(draft, path)
        case "return" if key not in keys:
            return _bring_back(campaign, draft, rows, key)
        case "up" if key in keys[1:]:
            at = keys.index(key)
            keys[at - 1 : at + 1] = key, keys[at - 1]
            draft.setlist(rows, keys)
        case "remove" if key in keys:
            draft.setlist(rows, [each for each in keys if each != key])
            for name in [name for name in draft if name.startswith(path)]:
                del draft[name]
            return f"add-{rows}"
    return ""


def _new_key() -> str:
    return f"k{new_uid()[:8]}"


def _add(draft: Draft, rows: str) -> str:
    key, kind = _new_key(), rows.rpartition(".")[2]
    path = f"{rows}.{key}."
    if kind == "checks":
        _copy_check(draft, path)
    draft.setlist(rows, [key, *draft.getlist(rows)] if kind == "outcomes" else [*draft.getlist(rows), key])
    write(draft, path, _new_row(draft, kind))
    return path


def _new_row(draft: Draft, kind: str) -> Values:
    rows: dict[str, Values] = {
        "checks": {"name": _("Another check")},
        "outcomes": outcome_values(plain_outcome(Tone.CRIT_SUCCESS, 5)),
        "specials": {"when": {_new_key(): {"fact": "tops", "compare": ">="}}, "then": "tag", "tag": _("Twist")},
        "groups": {"name": _("Skill")},
        "counters": {"name": _("Counter")},
        "numbers": {"name": _("Number")},
        "rungs": {"name": _("Difficulty"), "value": _next_rung(draft)},
    }
    return rows.get(kind, {})


def _next_rung(draft: Draft) -> int:
    values = (number_from(draft, f"play.rungs.{key}.value") for key in draft.getlist("play.rungs"))
    return max((value + 1 for value in values if value is not None), default=number_from(draft, "play.usual") or 0)


def _copy_check(draft: Draft, path: str) -> None:
    """Kinds of check mostly differ in little, so a new one starts as the one that is shown."""
    checks = [f"checks.{key}." for key in draft.getlist("checks")]
    source = next((each for each in checks if each == draft.get("tab")), "".join(checks[:1]))
    for name, values in list(draft.lists()):
        if source and name.startswith(source):
            draft.setlist(path + name.removeprefix(source), list(values))
    draft["tab"] = path


def _bring_back(campaign: Campaign, draft: Draft, rows: str, key: str) -> str:
    """The group of attributes has a fixed key, so it comes this way even if the campaign has never had it."""
    definition, path = definition_of(campaign), f"{rows}.{key}."
    sheet = definition.sheet
    lists: dict[str, Sequence[Group | Counter | SheetNumber]] = {
        "sheet.groups": sheet.groups,
        "sheet.counters": sheet.counters,
        "sheet.numbers": sheet.numbers,
    }
    if entry := next((each for each in lists.get(rows, ()) if each.key == key), None):
        write(draft, path, entry_values(entry, definition, known_skills(campaign)))
    elif (rows, key) == ("sheet.groups", ATTRIBUTE):
        write(draft, path, {"name": _("Attribute")})
    else:
        return ""
    draft.appendlist(rows, key)
    return path
