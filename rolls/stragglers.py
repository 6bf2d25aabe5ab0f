from campaigns.events import gm_action
from campaigns.viewer import Viewer
from rolls import calls, feed
from rolls.checks import Request, roll_check
from rolls.scene import Scene


@gm_action
def roll_for_all(viewer: Viewer, call_uid: str) -> None:
    """Answers a call for everyone whom it still waits for, and who is still able to roll."""
    call, scene = calls.find_call(viewer, call_uid), Scene(viewer)
    for character in feed.waiting_for(call):
        if not calls.why_not_asked(scene, character, call.skill):
            roll_check(viewer, character.uid, Request(call.skill, call=call.uid))
