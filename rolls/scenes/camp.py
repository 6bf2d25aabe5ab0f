from django.utils.translation import gettext as _

from campaigns.events import append, gm_action
from campaigns.models import Event
from campaigns.refusals import Refusal
from campaigns.viewer import Viewer
from rolls.calls import asking
from rolls.models import Call
from rolls.scenes import durations
from rolls.state import TableState


@gm_action
def make_camp(viewer: Viewer, day: int) -> None:
    """Ends this game day. A second request for the same day does nothing."""
    state, campaign = TableState(viewer), viewer.campaign
    hook = state.spec.camp_hook
    skill = next((skill for skill in state.catalog.skills if hook and skill.hook == hook), None)
    if skill is None:
        raise Refusal(_("This campaign has no skill to roll at camp."), code="no_camp")
    if day != campaign.day + 1:
        return
    party = [uid for uid, character in state.characters.items() if not character.is_npc]
    call, characters = asking.draft(state, asking.Question(party, skill.slug))
    for yesterday in Call.objects.filter(campaign=campaign, is_open=True, camp_day__isnull=False):
        asking.cancel(viewer, yesterday.uid)
    call.camp_day = campaign.day = day
    campaign.save(update_fields=["day"])
    durations.camp_made(viewer)
    asking.publish(viewer, call, characters)
    append(campaign, Event.Kind.FIGHT)  # the day stands on the fight's panel
