"""The bounds of the plain values in stored JSON. pydantic holds a campaign file to them."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AwareDatetime, Field

from campaigns.models import NAME_LENGTH, NOTE_LENGTH

EARLIEST, LATEST = datetime(2000, 1, 1, tzinfo=UTC), datetime(3000, 1, 1, tzinfo=UTC)


def text(longest: int) -> Any:
    """PostgreSQL stores no NUL."""
    return Field(max_length=longest, pattern=r"^[^\x00]*$")


def _is_timely(moment: datetime) -> datetime:
    if not EARLIEST <= moment < LATEST:
        raise ValueError("out of range")
    return moment.astimezone(UTC)


def has_russian(names: dict[str, str]) -> dict[str, str]:
    if "ru" not in names or not names.keys() <= {"ru", "en"}:
        raise ValueError("a name is in Russian, and may be in English too")
    return names


Time = Annotated[AwareDatetime, AfterValidator(_is_timely)]
TimeText = Annotated[Time, AfterValidator(datetime.isoformat)]  # where the database keeps it inside JSON
Number = Annotated[int, Field(ge=-(10**6), le=10**6)]
Count = Annotated[int, Field(ge=0, le=10**6)]
Level = Annotated[int, Field(ge=0, le=2)]  # a `Secrecy` or a `Revealed`
Slug = Annotated[str, Field(pattern=r"^[-a-zA-Z0-9_]{1,50}$")]
OptionalSlug = Slug | Literal[""]
Ref = Annotated[str, Field(max_length=100, pattern=r"^[-a-zA-Z0-9_]{1,50}(:[^\x00]+)?$")]
Name = Annotated[str, Field(max_length=NAME_LENGTH, pattern=r"^[^\x00\r\n]+$")]
Author = Annotated[str, text(NAME_LENGTH)]
Note = Annotated[str, text(NOTE_LENGTH)]
Prose = Annotated[str, text(100_000)]
Names = Annotated[dict[str, Note], AfterValidator(has_russian)]
NoValue = Annotated[dict[str, str], Field(max_length=0)]
Numbers = dict[Slug, Number | bool | None]  # stats, or table rules
Ratings = dict[Ref, Number]
Value = Number | bool | Note | list[Slug] | None  # of an input
