from typing import TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)


class Refusal(Exception):
    """An action declined, and changed nothing. The message names the cause to its user, and the code to a program."""

    status = 422

    def __init__(self, message: object, *, code: str) -> None:
        super().__init__(message)
        self.code = code


class Forbidden(Refusal):
    """The same, where someone else would have been allowed."""

    status = 403


class NotFound(LookupError):
    """What was asked for is gone or withheld. It has no message, so that the two cannot be told apart."""


def found(rows: QuerySet[Row], **lookups: object) -> Row:
    try:
        return rows.get(**lookups)
    except ObjectDoesNotExist:
        raise NotFound from None
