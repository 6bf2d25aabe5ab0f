from campaigns.events import gm_action
from campaigns.viewer import Viewer
from rolls import calls
from rolls.checks.rolling import Request, roll_check
from rolls.state import TableState
from table import feed


@gm_action
def roll_for_all(viewer: Viewer, call_uid: str) -> None:
    """Answers a call for everyone whom it still waits for, and who is still able to roll."""
    call, state = calls.find_call(viewer, call_uid), TableState(viewer)
    for character in feed.waiting_for(call):
        if not calls.why_not_asked(state, character, call.skill):
            roll_check(viewer, character.uid, Request(call.skill, call=call.uid))
