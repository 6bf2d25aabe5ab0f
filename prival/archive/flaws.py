"""What is wrong with a line of a campaign file."""

from django.utils.translation import gettext as _

from campaigns.refusals import Refusal


class Flaw(Exception):
    """A record that cannot be taken. The argument is the field at fault."""


def require(holds: object, field: str) -> None:
    if not holds:
        raise Flaw(field)


def damaged(line: int, field: str) -> Refusal:
    message = _("The file is damaged: line %(line)d has a wrong or missing “%(field)s”.")
    return Refusal(message % {"line": line, "field": field[:100]}, code="wrong_field")
