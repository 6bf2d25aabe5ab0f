"""What the parts of a definition are made of."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_serializer, model_validator

from rules.own.limits import MAX_NUMBER, NAME_LENGTH
from rules.words import Names, Words

ONE_LINE = r"^[^\x00-\x1f\x7f]*$"


def between(least: int, most: int) -> Any:
    return Field(strict=True, ge=least, le=most)


def line(longest: int, shortest: int = 0) -> StringConstraints:
    return StringConstraints(strip_whitespace=True, min_length=shortest, max_length=longest, pattern=ONE_LINE)


Key = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,19}$")]
OptionalKey = Annotated[str, Field(pattern=r"^([a-z][a-z0-9_]{0,19})?$")]
Slug = Annotated[str, Field(pattern=r"^[-a-zA-Z0-9_]{1,50}$")]  # a skill's
OptionalSlug = Annotated[str, Field(pattern=r"^[-a-zA-Z0-9_]{0,50}$")]
Whole = Annotated[int, between(-MAX_NUMBER, MAX_NUMBER)]
Yes = Annotated[bool, Field(strict=True)]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Name(Part):
    """A GM's words. One text stands for both languages, and is written as a plain string."""

    ru: Annotated[str, line(NAME_LENGTH, 1)]
    en: Annotated[str, line(NAME_LENGTH)] = ""

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: Any) -> Any:
        return {"ru": value} if isinstance(value, str) else value

    @model_serializer
    def _to_text(self) -> str | Names:
        return self.names if self.en else self.ru

    @property
    def names(self) -> Names:
        return {"ru": self.ru, "en": self.en or self.ru}

    @property
    def words(self) -> Words:
        return Words(self.en or self.ru, self.ru)
