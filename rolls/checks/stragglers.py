from campaigns.events import gm_action
from campaigns.viewer import Viewer
from rolls.calls import asking
from rolls.calls.waiting import waiting_for
from rolls.checks.requests import Request
from rolls.checks.rolling import roll_check
from rolls.state import TableState


@gm_action
def roll_for_all(viewer: Viewer, call_uid: str) -> None:
    """Answers a call for everyone whom it still waits for, and who is still able to roll."""
    call, state = asking.find_call(viewer, call_uid), TableState(viewer)
    for character in waiting_for(call):
        skill = call.side_of(character).skill
        if not asking.why_not_asked(state, character, skill):
            roll_check(viewer, character.uid, Request(skill, call=call.uid))
