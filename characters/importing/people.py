"""Who each line of a table is: a new character, one that the campaign has, or no character at all."""

import re
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from rapidfuzz import fuzz

from campaigns.fields import NameField
from campaigns.models import NAME_LENGTH
from characters.importing import limits, words
from characters.importing.doubts import Questions
from characters.importing.layout import Table
from characters.importing.tabs import Cell
from characters.importing.values import Unclear, is_numeric
from characters.importing.words import bracketed, key
from characters.models import Character

DEAD = re.compile(r"[†✝☠💀]|\(.{0,30}\b(погиб|умер|м[её]ртв|выбыл|dead|died|deceased|retired|rip\b)", re.I)


@dataclass(eq=False)
class Draft:
    """What the table says of one character."""

    name: str
    cell: Cell
    existing: Character | None = None
    is_npc: bool = False
    retired: bool = False
    values: dict[str, Any] = field(default_factory=dict)
    notes: dict[str, list[str]] = field(default_factory=dict)  # by field


def name_key(name: str) -> str:
    return key(name) or name


class People:
    def __init__(self, questions: Questions, existing: list[Character], *, is_export: bool) -> None:
        self.questions, self.is_export = questions, is_export
        self.unclaimed = list(existing)
        self.drafts: list[Draft] = []

    def read(self, table: Table) -> list[Draft | None]:
        owners: list[Draft | None] = []
        are_npcs = False
        for index, cell in enumerate(table.names):
            texts = table.texts(index)
            if key(cell.text) in words.NPC and not texts:  # a heading over the rest
                are_npcs = True
                owners.append(None)
            elif (not cell.text and not texts) or index in table.remarks:
                owners.append(None)
            else:
                is_only = len(table.names) - len(table.remarks) == 1
                owners.append(
                    draft := self._draft(cell, texts, table.title if is_only and not cell.text else None, owners)
                )
                if draft and are_npcs:
                    draft.is_npc = True
        return owners

    def _name(self, text: str, likeliest: str) -> str:
        if not text:
            raise Unclear(_("These values have no character's name. Type it."), likeliest[:NAME_LENGTH])
        try:
            return str(NameField().clean(text))
        except forms.ValidationError as error:
            raise Unclear(error.messages[0], " ".join(text.split())[:NAME_LENGTH]) from None

    def _draft(self, cell: Cell, texts: list[str], title: str | None, neighbours: list[Draft | None]) -> Draft | None:
        words_beside = [text for text in texts if not is_numeric(text)]
        likeliest = title or (words_beside[0] if 0 < len(words_beside) < len(texts) else "")
        name = self.questions.read("name", cell, lambda text: self._name(text, likeliest))
        if name is None and title is not None and self.questions.asked[f"{cell.place} name"].is_open:
            name = title[:NAME_LENGTH] or "?"  # a lone character is shown while its name is asked for
        if name is None:
            return None
        draft = Draft(name, cell)
        if not self.is_export and key(bracketed(name)[1]) in words.NPC:
            draft.name, draft.is_npc = bracketed(name)[0], True
        twin = next((each for each in self.drafts if name_key(each.name) == name_key(draft.name)), None)
        if twin and twin not in neighbours:
            return twin
        if not self.is_export and not self._is_character(draft, texts):
            return None
        draft.existing = self._claim(name) or self._claim(draft.name)
        if twin and not draft.existing and not self.is_export:
            choices = {"same": _("The same character"), "new": _("Another character"), "skip": _("Leave out")}
            reason = _("This name is also in %(cell)s.") % {"cell": twin.cell.place}
            if (choice := self.questions.choose("twin", cell, reason, choices)) != "new":
                return twin if choice == "same" else None
        if DEAD.search(name) and not draft.existing and not self.is_export:
            choices = {"retired": _("Import as out of play"), "play": _("Import for play"), "skip": _("Leave out")}
            choice = self.questions.choose("dead", cell, _("The name says that this character is gone."), choices)
            if choice == "skip":
                return None
            draft.retired = choice == "retired"
        self.drafts.append(draft)
        limits.CHARACTERS.check(len(self.drafts))
        return draft

    def _is_character(self, draft: Draft, texts: list[str]) -> bool:
        if key(draft.name) in words.TOTAL:
            reason = _("This looks like a total, not a character.")
        elif not any(re.search(r"\d", text) for text in texts):
            reason = _("There are no numbers here, so it may not be a character.")
        else:
            return True
        if any(name_key(each.name) == name_key(draft.name) for each in self.unclaimed):
            return True
        choices = {"skip": _("Leave out"), "keep": _("Import as a character")}
        return self.questions.choose("who", draft.cell, reason, choices) == "keep"

    def _claim(self, name: str) -> Character | None:
        """Namesakes are matched in order, those in play first."""
        namesakes = [each for each in self.unclaimed if name_key(each.name) == name_key(name)]
        found = min(namesakes, key=lambda each: (each.retired, each.name != name), default=None)
        if found:
            self.unclaimed.remove(found)
        return found

    def ask_about_near_names(self) -> None:
        """Call it last, when every exact name has been claimed."""
        for draft in self.drafts:
            if draft.existing or self.is_export:
                continue
            near = [each for each in self.unclaimed if fuzz.token_set_ratio(key(each.name), key(draft.name)) >= 85][:5]
            if near:
                choices = {each.uid: _("It is “%(name)s”") % {"name": each.name} for each in near}
                reason = _("The campaign has a character of a similar name.")
                choice = self.questions.choose("near", draft.cell, reason, choices | {"new": _("Another character")})
                draft.existing = next((each for each in near if each.uid == choice), None)
                self.unclaimed = [each for each in self.unclaimed if each is not draft.existing]
