"""The editor's other tabs: the sheet, and difficulties with fights."""

from collections.abc import Mapping, Sequence

from django import forms
from django.utils.translation import gettext as _

from rules.own import limits
from rules.own.definition import Counter, Definition, Group, SheetNumber, in_use
from rules.own.files import FileSkill, RulesFile
from rules.spec import ATTRIBUTE
from table.editor.parts import Part, Values, named
from table.editor.skills import SkillLists, name_of, written


class GroupPart(Part):
    def read(self, checks: Sequence[Values], names: Sequence[str], lists: SkillLists, has_attributes: bool) -> Values:
        self.line("name")
        group: Values = {"key": self.key, "name": self.name(_("Name of the group"))}
        self.line("main")
        if len(checks) > 1:
            keys = ["", *(check["key"] for check in checks[1:])]
            group["check"] = self.link("check", _("Usual check"), dict(zip(keys, names, strict=True)))
        check = next((each for each in checks if each["key"] == group.get("check")), checks[0])
        if check["rating"] == "size":
            dice = {str(sides): f"d{sides}" for sides in check["dice"]["ladder"]}
            die = self.link("untrained_die", _("With no rating"), dice | {"": _("cannot be rolled")})
            group["untrained"] = int(die) if die else None
        else:
            group |= {"least": self.number("least", _("Ratings from"), 0), "most": self.number("most", _("up to"), 5)}
            ways = {"number": _("counts as"), "locked": _("cannot be rolled")}
            is_locked = self.choice("blank", _("With no rating"), ways, is_labelled=True) == "locked"
            label = _("The value with no rating")
            group["untrained"] = None if is_locked else self.number("untrained", label, 0, is_labelled=False)
            if has_attributes and self.key != ATTRIBUTE:
                group["adds_attribute"] = self.yes("adds_attribute", _("an attribute is added"))
        self.line("list")
        answer = self.ask("textarea", "skills", _("Names, one to a line or with commas"))
        try:
            lists.read(answer.text, self.key)
        except forms.ValidationError as error:
            answer.error = error.messages[0]
        return group


class CounterPart(Part):
    def read(self) -> Values:
        name, start = (
            self.name(_("Name of the counter")),
            self.number("start", _("starts at"), 0, (0, limits.MAX_NUMBER)),
        )
        return {
            "key": self.key,
            "name": name,
            "start": start,
            "has_maximum": self.yes("has_maximum", _("has a maximum")),
        }


class NumberPart(Part):
    def read(self) -> Values:
        name = self.name(_("Name of the number"))
        return {"key": self.key, "name": name, "start": self.number("start", _("starts at"), 0)}


class RungPart(Part):
    def read(self) -> Values:
        value = self.number("value", _("Difficulty"), None, is_labelled=False)
        return {"value": value, "name": self.name(_("Name of the difficulty"))}


class SheetPart(Part):
    def read_counters(self) -> list[Values]:
        return [part.read() for part in self.rows("counters", CounterPart, limits.MAX_COUNTERS)]

    def read(self, checks: Sequence[Values], names: Sequence[str], lists: SkillLists) -> Values:
        parts = self.rows("groups", GroupPart, limits.MAX_GROUPS)
        self.has_attributes = any(part.key == ATTRIBUTE for part in parts)
        attributes_first = sorted(parts, key=lambda part: part.key != ATTRIBUTE)
        groups = {part.key: part.read(checks, names, lists, self.has_attributes) for part in attributes_first}
        return {
            "groups": [groups[part.key] for part in parts],
            "hit_points": self.yes("hit_points", _("Hit points")),
            "numbers": [part.read() for part in self.rows("numbers", NumberPart, limits.MAX_COUNTERS)],
        }


class PlayPart(Part):
    def read(self, numbers: Mapping[str, str], skills: Sequence[FileSkill]) -> Values:
        names = {skill.key: name_of(skill) for skill in skills}
        rungs = self.rows("rungs", RungPart, limits.MAX_RUNGS, ("difficulties", "rungs"))
        self.line("difficulty")
        difficulties = {
            "rungs": [part.read() for part in rungs],
            "usual": self.number("usual", _("Usual difficulty"), 0),
            "is_assumed": self.yes("is_assumed", _("A roll with no difficulty takes the usual one")),
        }
        defence = self._defence(numbers, names)
        return {"difficulties": difficulties, "defence": defence, "initiative": self._initiative(names)}

    def _defence(self, numbers: Mapping[str, str], skills: Mapping[str, str]) -> Values:
        self.line("defence")
        ways = {"none": _("nothing"), "number": _("a number on the target's sheet"), "check": _("the target's check")}
        way = self.choice("defence", _("A blow is met by"), ways, is_labelled=True)
        if way == "number":
            missing = _("Choose a number. The Sheet tab adds them.")
            return {"way": way, "number": self.required_link("defence_number", _("Number"), numbers, missing)}
        if way == "check":
            return {
                "way": way,
                "skill": self.required_link("defence_skill", _("Skill"), skills, _("Choose a skill to defend with.")),
            }
        return {}

    def _initiative(self, skills: Mapping[str, str]) -> Values:
        self.line("initiative")
        ways = {"": _("the GM's choice for each fight"), "skill": _("a skill's check"), "formula": _("a dice formula")}
        way = self.choice("initiative", _("The order of turns is set by"), ways, is_labelled=True)
        if way == "skill":
            return {
                way: self.required_link(
                    "initiative_skill", _("Skill"), skills, _("Choose a skill for the order of turns.")
                )
            }
        return {way: self.text("formula", _("Formula"), "1d20", is_labelled=False)} if way else {}


def entry_values(entry: Group | Counter | SheetNumber, definition: Definition, skills: Sequence[FileSkill]) -> Values:
    if not isinstance(entry, Group):
        return named(entry.name) | entry.model_dump(include={"start", "has_maximum"})
    values = named(entry.name) | entry.model_dump(include={"least", "most", "check", "adds_attribute"})
    if definition.is_rated_in_dice(entry):
        values["untrained_die"] = entry.untrained
    else:
        values |= {"blank": "locked"} if entry.untrained is None else {"untrained": entry.untrained}
    return values | {"skills": written((skill for skill in skills if skill.group == entry.key), skills)}


def sheet_values(file: RulesFile) -> Values:
    sheet = file.rules.sheet
    return {"hit_points": sheet.hit_points} | {
        name: {each.key: entry_values(each, file.rules, file.skills) for each in in_use(getattr(sheet, name))}
        for name in ("groups", "counters", "numbers")
    }


def play_values(definition: Definition) -> Values:
    ladder, defence, initiative = definition.difficulties, definition.defence, definition.initiative
    return {
        "rungs": {f"r{at}": named(rung.name) | {"value": rung.value} for at, rung in enumerate(ladder.rungs)},
        "usual": ladder.usual,
        "is_assumed": ladder.is_assumed,
        "defence": defence.way,
        "defence_number": defence.number,
        "defence_skill": defence.skill,
        "initiative": "skill" if initiative.skill else "formula" if initiative.formula else "",
        "initiative_skill": initiative.skill,
        "formula": initiative.formula or "1d20",
    }
