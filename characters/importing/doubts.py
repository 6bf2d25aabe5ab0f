"""Questions to the GM. The table is read afresh with their answers, so a settled doubt takes the same path."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from characters.importing import limits
from characters.importing.tabs import Cell
from characters.importing.values import Unclear

T = TypeVar("T")


@dataclass
class Question:
    id: str
    cell: Cell
    about: str  # whose cell it is, and for what
    reason: str
    answer: str  # the suggestion, until the GM gives another
    choices: dict[str, str] = field(default_factory=dict)  # with none, the answer is typed
    is_open: bool = True
    is_doubt: bool = True  # otherwise it has a safe default


class Questions:
    def __init__(self, answers: Mapping[str, str]) -> None:
        self.answers = answers
        self.asked: dict[str, Question] = {}

    @property
    def doubts(self) -> list[Question]:
        return [question for question in self.asked.values() if question.is_open]

    def _add(self, question: Question) -> Question:
        limits.DOUBTS.check(len(self.asked) + 1)
        self.asked[question.id] = question
        return question

    def choose(self, topic: str, cell: Cell, reason: str, choices: dict[str, str], about: str = "") -> str | None:
        """The first choice is the suggestion. None until the GM has answered."""
        question = self._add(Question(f"{cell.place} {topic}", cell, about, reason, next(iter(choices)), choices))
        if self.answers.get(question.id) not in choices:
            return None
        question.answer, question.is_open = self.answers[question.id], False
        return question.answer

    def offer(self, topic: str, cell: Cell, about: str, choices: dict[str, str]) -> str:
        """The first choice holds unless the GM says otherwise."""
        self.choose(topic, cell, "", choices, about)
        question = self.asked[f"{cell.place} {topic}"]
        question.is_open = question.is_doubt = False
        return question.answer

    def read(self, topic: str, cell: Cell, parse: Callable[[str], T], about: str = "") -> T | None:
        """The cell's value, or that of what the GM typed for it. None if it is in doubt or left out."""
        try:
            return parse(cell.text)
        except Unclear as unclear:
            question = self._add(Question(f"{cell.place} {topic}", cell, about, str(unclear), unclear.suggestion))
        if question.id not in self.answers:
            return None
        question.answer = self.answers[question.id].strip()
        try:
            value = parse(question.answer) if question.answer else None
        except Unclear as unclear:
            question.reason = f"{question.answer}: {unclear}"
            return None
        question.is_open = False
        return value
