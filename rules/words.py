"""A system's words come in both languages. Whoever shows them chooses one."""

from dataclasses import dataclass
from typing import Any

Names = dict[str, str]  # what a person named something, by language code
Phrase = dict[str, Any]  # a code and its parameters, worded when shown


@dataclass(frozen=True)
class Words:
    en: str
    ru: str

    @classmethod
    def alike(cls, text: str) -> "Words":
        return cls(text, text)

    def of(self, language: str, count: int | None = None) -> str:
        return self.ru if language == "ru" else self.en

    def around(self, template: str) -> "Words":
        """These words in place of the template's `{}`."""
        return Words(template.format(self.en), template.format(self.ru))

    def __str__(self) -> str:
        raise TypeError(f"Choose a language for {self.en!r}")


@dataclass(frozen=True)
class Counted(Words):
    """Russian says «1 Помеха», «2 Помехи» and «5 Помех»."""

    ru_few: str
    ru_many: str

    def of(self, language: str, count: int | None = None) -> str:
        if language != "ru" or count is None or (count % 10 == 1 and count % 100 != 11):
            return super().of(language)
        return self.ru_few if count % 10 in (2, 3, 4) and count % 100 not in (12, 13, 14) else self.ru_many


def phrase(code: str, **parameters: int | str | Names | None) -> Phrase:
    return {"code": code, **parameters}


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
