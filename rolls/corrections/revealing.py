"""Opening a secret roll or call: its outcome, or everything."""

from campaigns.events import append, gm_action
from campaigns.models import Event
from campaigns.viewer import Viewer
from campaigns.visibility import Revealed
from characters.catalog import Catalog
from characters.sheets import Ratings
from rolls.calls import asking
from rolls.checks import judging
from rolls.checks.cards import find_roll
from rolls.corrections.amending import amending
from rolls.models import Roll


def _was_of(viewer: Viewer, roll: Roll, refs: list[str]) -> bool:
    """Whether an earlier version was of one of these skills: a reveal opens those too."""
    lines = [Ratings(Catalog(viewer.campaign), {}, {}).line(ref) for ref in refs]
    return any(line and line.names == version["receipt"]["head"]["title"] for line in lines for version in roll.earlier)


@gm_action
def reveal(viewer: Viewer, uid: str, level: Revealed) -> str:
    roll = find_roll(viewer, uid)
    with amending(viewer, roll) as amendment:
        roll.revealed = max(roll.revealed, level)
        hidden = roll.character.hidden_skills if roll.character else []
        judging.require_secret_enough(roll, [roll.skill] if _was_of(viewer, roll, hidden) else hidden)
    return amendment.notice


@gm_action
def reveal_call(viewer: Viewer, uid: str, level: Revealed) -> str:
    """Every answer so far, and those still to come. A hidden NPC's answer to a public call stays secret."""
    call = asking.find_call(viewer, uid)
    call.revealed = max(call.revealed, level)
    asking.review(viewer, call)
    append(viewer.campaign, Event.Kind.CALL, call.uid)
    answers = call.answers.filter(audience=call.audience).order_by("number").values_list("uid", flat=True)
    return " ".join(filter(None, [reveal(viewer, each, level) for each in answers]))
