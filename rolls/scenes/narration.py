"""The GM's own words in the log."""

from django.utils.translation import gettext as _

from campaigns.events import append, gm_action
from campaigns.models import Event
from campaigns.refusals import Refusal, found
from campaigns.viewer import Viewer
from rolls.inputs import require_short_note
from rolls.models import LogLine


@gm_action
def narrate(viewer: Viewer, text: str) -> None:
    require_short_note(text)
    if not text.strip():
        raise Refusal(_("Write what happens."), code="empty_line")
    number = append(viewer.campaign, Event.Kind.LINE)
    LogLine.objects.create(campaign=viewer.campaign, number=number, words={"ru": text}, is_narration=True)


@gm_action
def take_back(viewer: Viewer, number: int, *, is_taken_back: bool = True) -> None:
    """The GM keeps the line, struck through, and can put it back."""
    line = found(viewer.campaign.lines.all(), number=number, is_narration=True)
    if line.is_taken_back != is_taken_back:
        line.is_taken_back = is_taken_back
        line.save(update_fields=["is_taken_back"])
        append(viewer.campaign, Event.Kind.LINE, str(number))
