"""Whether a skill can still be rolled. The catalog may have changed since a form was drawn or a call was made."""

from django.utils.translation import gettext as _

from campaigns.refusals import Refusal
from characters.sheets import Line, Ratings


class NoSuchSkill(Refusal):
    status = 404


def why_not_in_play(line: Line | None) -> str:
    if line is None:
        return _("Not on this sheet.")
    return (
        _("“%(name)s” has been retired, and can no longer be rolled.") % {"name": line.name}
        if line.skill.retired
        else ""
    )


def line_in_play(ratings: Ratings, ref: str) -> Line:
    line = ratings.line(ref)
    if line is None:
        raise NoSuchSkill(why_not_in_play(line), code="no_such_skill")
    if reason := why_not_in_play(line):
        raise Refusal(reason, code="retired_skill")
    return line
