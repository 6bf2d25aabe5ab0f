"""The whole draft: read into rules, or into the first thing that is wrong with it."""

from dataclasses import dataclass

from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _

from campaigns.language import say
from campaigns.models import Campaign
from characters.own_rules import definition_of, known_skills, rules_file
from characters.rule_changes import stamp
from rules.own import limits
from rules.own.files import RulesFile
from rules.own.flaws import RulesError
from rules.own.validation import checked
from rules.spec import ATTRIBUTE
from table.editor.check import QUESTIONS, CheckPart, check_values
from table.editor.parts import Draft, Part, Rows, Values, damaged, named, write
from table.editor.sheet import PlayPart, SheetPart, play_values, sheet_values
from table.editor.skills import SkillLists

SHEET, PLAY = "sheet.", "play."


def first_draft(campaign: Campaign) -> Draft:
    file = rules_file(campaign)
    draft: Draft = MultiValueDict()
    checks = {rule.key: check_values(rule) for rule in file.rules.checks}
    write(draft, "", {"seen": stamp(campaign), "checks": checks})
    write(draft, SHEET, named(file.rules.name) | sheet_values(file))
    write(draft, PLAY, play_values(file.rules))
    return draft


@dataclass(frozen=True)
class Flaw:
    tab: str
    where: str
    reason: str
    field: str = ""


class Editor:
    """A tab is the path of its part. The answers of the tabs that are not shown go along as hidden fields."""

    def __init__(self, campaign: Campaign, draft: Draft) -> None:
        self.campaign, self.draft = campaign, draft
        self.root = Part(draft)
        self.checks = self.root.rows("checks", CheckPart, limits.MAX_CHECKS)
        if not self.checks:
            raise damaged()
        self.sheet, self.play = SheetPart(draft, SHEET, ("sheet",)), PlayPart(draft, PLAY)
        self.tabs: dict[str, Part] = {part.path: part for part in (*self.checks, self.sheet, self.play)}
        self._skills = SkillLists(known_skills(campaign))
        self.file: RulesFile | None = None
        data = self._read()
        self.flaw = self._wrong_answer()
        if self.flaw is None:
            self._check(data)

    def _read(self) -> Values:
        self.sheet.line("name")
        name = self.sheet.name(_("Name of the rules"), is_labelled=True)
        self.sheet.line("main")
        counters = self.sheet.read_counters()
        checks = [part.read(self._titles("counters")) for part in self.checks]
        sheet = self.sheet.read(checks, [part.title for part in self.checks], self._skills) | {"counters": counters}
        play = self.play.read(self._titles("numbers"), self._skills.skills)
        return {"name": name, "checks": checks, "sheet": sheet, **play}

    def _titles(self, name: str) -> dict[str, str]:
        return {part.key: part.title for part in self.sheet.lists[name].parts}

    def _check(self, data: Values) -> None:
        try:
            definition = checked(data)
        except RulesError as error:
            self.flaw = self._placed(error)
            return
        kinds = {rule.key for rule in definition.checks}
        skills = (
            each if each.check in kinds else each.model_copy(update={"check": ""}) for each in self._skills.skills
        )
        self.file = RulesFile(rules=definition, skills=tuple(skills))

    def _where(self, tab: Part, part: Part, label: str = "") -> str:
        title = {SHEET: _("Sheet"), PLAY: _("Difficulty and fights")}.get(tab.path, tab.title)
        return " › ".join(filter(None, [title, "" if part is tab else part.title, label]))

    def _wrong_answer(self) -> Flaw | None:
        for tab in self.tabs.values():
            for part in tab.walk():
                if wrong := next((answer for answer in part.answers if answer.error), None):
                    return Flaw(tab.path, self._where(tab, part, wrong.label), wrong.error, wrong.name)
                if part.flaw:
                    return Flaw(tab.path, self._where(tab, part), part.flaw)
        return None

    def _placed(self, error: RulesError) -> Flaw:
        """At the deepest part that holds it."""
        place, reason, label = error.place, say(error.reason), ""
        if place[0] == "name":
            place = self.sheet.place
        parts = ((tab, part) for tab in self.tabs.values() for part in tab.walk())
        holding = [(tab, part) for tab, part in parts if place[: len(part.place)] == part.place]
        tab, part = max(holding, key=lambda each: len(each[1].place))
        if place[2:3] == ("outcomes",):  # they were put in order, so a place is not a row's
            part = tab
        part.flaw = reason
        if isinstance(tab, CheckPart) and (question := QUESTIONS.get(str(place[2]))):
            tab.flawed_question, label = question, _("question %(number)d") % {"number": question}
        return Flaw(tab.path, self._where(tab, part, label), reason)

    @property
    def kinds(self) -> Rows:
        return self.root.lists["checks"]

    @property
    def shown(self) -> Part:
        return self.tabs.get(self.draft.get("tab", ""), self.checks[0])

    @property
    def check(self) -> CheckPart:
        """The one that is shown, or beside the other tabs the first."""
        return self.shown if isinstance(self.shown, CheckPart) else self.checks[0]

    @property
    def is_unsaved(self) -> bool:
        return self.file != rules_file(self.campaign)

    @property
    def retired(self) -> dict[str, list[tuple[str, str]]]:
        """The keys and names of what the campaign's sheet has had and the draft lacks, by list."""
        sheet = definition_of(self.campaign).sheet
        retired = {
            name: [
                (each.key, say(each.name.words)) for each in getattr(sheet, name) if each.key not in self._titles(name)
            ]
            for name in self.sheet.lists
        }
        if ATTRIBUTE not in self._titles("groups") | dict(retired["groups"]):
            retired["groups"].append((ATTRIBUTE, _("Attributes, added to skills")))
        return retired

    def unseen(self, beside: Part) -> list[tuple[str, str]]:
        """The draft's fields that neither the shown tab nor `beside` draws."""
        drawn = {answer.name for part in (*self.shown.walk(), beside) for answer in part.answers}
        return [(name, value) for name, values in self.draft.lists() if name not in drawn for value in values]
