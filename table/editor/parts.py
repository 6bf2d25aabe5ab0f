"""What the editor is made of. A part asks its questions as it reads them, so what is drawn is what was read.

Which questions there are depends on the earlier answers, and a `Form` wants to know its fields beforehand. An answer
that is not asked for now stays in the draft, and is back when its question is.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django import forms
from django.forms.utils import flatatt
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _

from campaigns.language import say
from campaigns.numbers import NumberField
from campaigns.refusals import Refusal
from rules.own.flaws import Place, over_limit
from rules.own.limits import MAX_NUMBER, NAME_LENGTH
from rules.own.parts import Name

Draft = MultiValueDict[str, str]  # a field's name is its path, as in "checks.main.outcomes.success.tone"
Values = dict[str, Any]
P = TypeVar("P", bound="Part")

ROW_KEY = re.compile(r"[a-z][a-z0-9_]{0,19}")


def write(draft: Draft, path: str, values: Values) -> None:
    """A dict among the values is a list of rows, by their keys."""
    for name, value in values.items():
        if isinstance(value, dict):
            draft.setlist(f"{path}{name}", list(value))
            for key, row in value.items():
                write(draft, f"{path}{name}.{key}.", row)
        elif value is not False:
            draft[f"{path}{name}"] = "on" if value is True else "" if value is None else str(value)


def named(name: Name, key: str = "name") -> Values:
    """The other language goes along unseen, and stays for as long as the name does."""
    return {key: say(name.words), f"{key}_ru": name.ru, f"{key}_en": name.en}


@dataclass
class Answer:
    widget: str
    name: str
    label: str
    text: str
    is_labelled: bool = True  # otherwise only a screen reader gets the label
    choices: Mapping[str, str] = field(default_factory=dict)
    attrs: Mapping[str, Any] = field(default_factory=dict)
    error: str = ""

    @property
    def attributes(self) -> str:
        wrong = {"aria-invalid": "true", "aria-describedby": f"{self.name}-error"} if self.error else {}
        return flatatt({"id": self.name, "name": self.name, **self.attrs, **wrong})


@dataclass
class Rows:
    """A list that the GM adds to and removes from."""

    name: str
    limit: int
    parts: list[Any]

    @property
    def is_full(self) -> bool:
        return len(self.parts) >= self.limit


class Part:
    def __init__(self, draft: Draft, path: str = "", place: Place = ()) -> None:
        self.draft, self.path, self.place = draft, path, place
        self.key = path.removesuffix(".").rpartition(".")[2]
        self.title = self.flaw = ""
        self.lists: dict[str, Rows] = {}
        self.lines: dict[str, list[Answer]] = {}
        self._line = "main"

    def line(self, name: str) -> None:
        """The questions that follow are drawn together, under this name."""
        self._line = name

    def walk(self) -> Iterator["Part"]:
        yield self
        for rows in self.lists.values():
            for part in rows.parts:
                yield from part.walk()

    @property
    def answers(self) -> list[Answer]:
        return [answer for line in self.lines.values() for answer in line]

    @property
    def last_answer(self) -> Answer:
        return self.lines[self._line][-1]

    def rows(self, name: str, kind: type[P], limit: int, place: Place | None = None) -> list[P]:
        keys = self.draft.getlist(self.path + name)
        if len(keys) > limit:
            raise Refusal(say(over_limit(name, limit)), code="limit")
        if len(set(keys)) < len(keys) or not all(map(ROW_KEY.fullmatch, keys)):
            raise damaged()
        place = place or (*self.place, name)
        parts = [kind(self.draft, f"{self.path}{name}.{key}.", (*place, at)) for at, key in enumerate(keys)]
        self.lists[name] = Rows(self.path + name, limit, parts)
        return parts

    def ask(self, widget: str, name: str, label: str, default: object = "", **details: Any) -> Answer:
        text = self.draft.get(self.path + name, str(default))
        answer = Answer(widget, self.path + name, label, text, **details)
        self.lines.setdefault(self._line, []).append(answer)
        return answer

    def _cleaned(self, answer: Answer, reader: forms.Field, default: Any) -> Any:
        """After a wrong answer the default stands in, so that the other questions are still asked."""
        try:
            return reader.clean(answer.text)
        except forms.ValidationError as error:
            answer.error = error.messages[0]
            return default

    def number(
        self,
        name: str,
        label: str,
        default: int | None,
        between: tuple[int, int] = (-MAX_NUMBER, MAX_NUMBER),
        *,
        is_labelled: bool = True,
        may_be_blank: bool = False,
    ) -> Any:
        reader = NumberField(min_value=between[0], max_value=between[1], required=not may_be_blank)
        shown = "" if default is None else default
        answer = self.ask("number", name, label, shown, attrs=reader.widget.attrs, is_labelled=is_labelled)
        return self._cleaned(answer, reader, default)

    def text(self, name: str, label: str, default: str = "", *, is_labelled: bool = True) -> str:
        answer = self.ask("text", name, label, default, attrs={"maxlength": NAME_LENGTH}, is_labelled=is_labelled)
        return " ".join(self._cleaned(answer, forms.CharField(max_length=NAME_LENGTH), "").split())

    def name(self, label: str, key: str = "name", default: str = "", *, is_labelled: bool = False) -> str | Values:
        text = self.text(key, label, default, is_labelled=is_labelled)
        self.title = text if key == "name" else self.title
        both = {language: self.draft.get(f"{self.path}{key}_{language}", "") for language in ("ru", "en")}
        return both if text and text in both.values() else text

    def yes(self, name: str, label: str) -> bool:
        return bool(self.ask("checkbox", name, label).text)

    def choice(
        self, name: str, label: str, choices: Mapping[str, str], *, widget: str = "select", is_labelled: bool = False
    ) -> str:
        """The first choice is the default."""
        first = next(iter(choices))
        answer = self.ask(widget, name, label, first, choices=choices, is_labelled=is_labelled)
        if answer.text in choices:
            return answer.text
        answer.error = _("Choose one.")
        return first

    def link(self, name: str, label: str, choices: Mapping[str, str], *, is_labelled: bool = True) -> str:
        """To a row that may have been removed since. The first choice then takes its place."""
        if self.draft.get(self.path + name) not in choices:
            self.draft.pop(self.path + name, None)
        return self.choice(name, label, choices, is_labelled=is_labelled)

    def required_link(self, name: str, label: str, choices: Mapping[str, str], missing: str) -> str:
        key = self.link(name, label, {"": "—", **choices}, is_labelled=False)
        if not key:
            self.last_answer.error = missing
        return key


def damaged() -> Refusal:
    return Refusal(_("That did not work. Reload the page and try again."), code="invalid_form")
