"""Every guess is a question that the GM can answer. The file is read afresh with the answers."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from characters.importing import limits
from characters.importing.tabs import Cell
from characters.importing.values import Unclear, require_unbroken

T = TypeVar("T")
Topic = tuple[object, ...]
Choices = Mapping[str, Any]

# These answers are for one import, and are not remembered.
PLAYED_SINCE, DESTINATION = ("played since",), ("destination",)
ONCE = PLAYED_SINCE, DESTINATION
GUESSED = "~"  # starts the id of a guess that was imported as it stood
UNDECIDED = "?"  # the answer that turns a guess into a doubt, with all its choices


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


@dataclass
class Question:
    id: str  # follows from what the cells say and not from where they are, so an answer outlives a new row
    cell: Cell
    answer: str  # the guess, until the GM gives another
    choices: Choices = field(default_factory=dict)  # with none, the answer is typed
    reason: str = ""  # why it is a doubt; a guess with none holds unless the GM changes it
    about: str = ""
    is_open: bool = False

    @property
    def value(self) -> str:
        """Blank while it is in doubt."""
        return "" if self.is_open else self.answer

    @property
    def answer_label(self) -> str:
        return str(self.choices.get(self.answer, self.answer))


class Questions:
    """An import changes the campaign that the guesses go by, so the same file gets the guesses that it got before."""

    def __init__(self, remembered: Mapping[str, str], answers: Mapping[str, str], file: str) -> None:
        self.answers = {id: each for id, each in remembered.items() if not id.startswith(GUESSED)} | dict(answers)
        self.once = {digest(*topic) for topic in ONCE}
        is_same = not self.is_news(("file",), file + self.given(DESTINATION)) and self.once.issuperset(answers)
        self.guessed = {id[1:]: each for id, each in remembered.items() if id.startswith(GUESSED) and is_same}
        self.unasked: dict[str, str] = {}
        self.asked: dict[str, Question] = {}
        self.options: list[Question] = []  # those that belong to no table
        self.doubt_count = 0

    @property
    def doubts(self) -> list[Question]:
        return [question for question in self.asked.values() if question.is_open]

    @property
    def lasting(self) -> dict[str, str]:
        """What to remember, the least needed first."""
        guesses = {id: each.answer for id, each in self.asked.items() if id not in self.answers} | self.unasked
        ids = sorted(self.answers.keys() - self.once, key=lambda id: (id in self.asked, id))
        return {GUESSED + id: guess for id, guess in guesses.items()} | {id: self.answers[id] for id in ids}

    def given(self, topic: Topic) -> str:
        return self.answers.get(digest(*topic), "")

    def taken(self, topic: Topic) -> str:
        """The GM's answer, or else the guess that this file was imported by."""
        return self.given(topic) or self.guessed.get(digest(*topic), "")

    def as_before(self, topic: Topic, guess: str) -> str:
        """For a guess that has no question of its own."""
        id = digest(*topic)
        self.unasked[id] = self.guessed.get(id, guess)
        return self.unasked[id]

    def _add(self, question: Question) -> Question:
        if question.id not in self.asked:
            self.doubt_count += bool(question.reason)
            limits.DOUBTS.check(self.doubt_count)
        return self.asked.setdefault(question.id, question)

    def ask(
        self, topic: Topic, cell: Cell, choices: Choices, guess: str = "", reason: str = "", about: str = ""
    ) -> Question:
        """With no guess, the first choice is the guess."""
        if (before := self.guessed.get(digest(*topic))) in choices:
            guess, reason = str(before), ""
        given, guess = self.given(topic), guess if guess in choices else next(iter(choices))
        is_open = bool(reason) and given not in choices
        return self._add(
            Question(digest(*topic), cell, given if given in choices else guess, choices, reason, about, is_open)
        )

    def offer(self, topic: Topic, about: str, choices: Choices, guess: str = "") -> str:
        question = self.ask(topic, Cell(""), choices, guess, about=about)
        if question not in self.options:
            self.options.append(question)
        return question.answer

    def read(self, topic: Topic, cell: Cell, parse: Callable[[str], T], about: str = "") -> T | None:
        """The cell's value, or that of what the GM typed for it. None if it is in doubt or left out."""
        try:
            require_unbroken(cell.text)
            return parse(cell.text)
        except Unclear as unclear:
            question = Question(digest(*topic, cell.text), cell, unclear.suggestion, {}, str(unclear), about, True)
        return self.typed(question, parse)

    def typed(self, question: Question, parse: Callable[[str], T]) -> T | None:
        question = self._add(question)
        if question.is_open and question.id not in self.answers:
            return None
        question.answer, question.is_open = self.answers.get(question.id, question.answer).strip(), False
        try:
            return parse(question.answer) if question.answer else None
        except Unclear as unclear:
            question.reason, question.is_open = f"{question.answer}: {unclear}", True
            return None

    def keep(self, question: Question) -> None:
        """Has a guess remembered as if the GM had given it."""
        self.answers[question.id] = question.answer

    def is_news(self, topic: Topic, text: str) -> bool:
        """Whether the file says something else here than at the last import. This goes with the answers."""
        is_news = self.given(topic) != digest(text)
        self.answers[digest(*topic)] = digest(text)
        return is_news
