from django.utils.translation import gettext as _

from campaigns.events import append, gm_action
from campaigns.models import Event
from campaigns.refusals import Refusal
from campaigns.viewer import Viewer
from rolls import calls
from rolls.models import Call
from rolls.scene import Scene


@gm_action
def make_camp(viewer: Viewer, day: int) -> None:
    """Ends this game day. A second request for the same day does nothing."""
    scene, campaign = Scene(viewer), viewer.campaign
    hook = scene.system.camp_hook
    skill = next((skill for skill in scene.catalog.skills if hook and skill.hook == hook), None)
    if skill is None:
        raise Refusal(_("This campaign has no skill to roll at camp."))
    if day != campaign.day + 1:
        return
    party = [uid for uid, character in scene.characters.items() if not character.is_npc]
    call, characters = calls.draft(scene, calls.Question(party, skill.slug))
    for yesterday in Call.objects.filter(campaign=campaign, is_open=True, camp_day__isnull=False):
        calls.cancel(viewer, yesterday.uid)
    call.camp_day = campaign.day = day
    campaign.save(update_fields=["day"])
    calls.publish(viewer, call, characters)
    append(campaign, Event.Kind.FIGHT)  # the day stands on the fight's panel
