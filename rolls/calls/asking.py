"""Making a call, cancelling it, and keeping it in step with its answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from campaigns import visibility
from campaigns.events import append, gm_action
from campaigns.language import say
from campaigns.models import Event
from campaigns.refusals import Refusal, found
from campaigns.viewer import Viewer
from campaigns.visibility import Audience
from characters.in_play import line_in_play, why_not_in_play
from characters.models import Character
from characters.sheets import Ratings
from rolls.calls.waiting import open_calls, waiting_for
from rolls.inputs import admit, require_audience, require_short_note
from rolls.models import Call, Roll
from rolls.state import TableState
from rules.attempts import Inputs
from rules.inputs import Mode

MAX_OPEN_CALLS = 30


@dataclass(frozen=True)
class Question:
    characters: Sequence[str]
    skill: str
    inputs: Inputs = field(default_factory=dict)
    situation: str = ""
    audience: str = Audience.PUBLIC
    hides_difficulty: bool = False


def find_call(viewer: Viewer, uid: str) -> Call:
    return found(Call.objects.filter(visibility.calls_known_to(viewer)), uid=uid)


def why_not_asked(state: TableState, character: Character, ref: str) -> str:
    ratings = state.sheet(character).ratings
    line = ratings.line(ref)
    if line is None or line.skill.retired:
        return why_not_in_play(line)
    if line.ref in character.hidden_skills and not character.is_npc:
        return _("This skill is hidden from players. Roll it secretly, or stop hiding it.")
    return say(state.system.lock(ratings.attempt(line)))


def draft(state: TableState, question: Question) -> tuple[Call, list[Character]]:
    """An unsaved call, and those of its characters who are able to answer."""
    chosen = [state.characters[uid] for uid in dict.fromkeys(question.characters) if uid in state.characters]
    able = [character for character in chosen if not why_not_asked(state, character, question.skill)]
    if not able:
        raise Refusal(
            why_not_asked(state, chosen[0], question.skill) if chosen else _("Choose who rolls."), code="no_one_asked"
        )
    call = Call(
        campaign=state.campaign,
        skill=question.skill,
        skill_names=line_in_play(state.sheet(able[0]).ratings, question.skill).names,
        inputs=question.inputs,
        situation=question.situation,
        audience=question.audience,
        hides_difficulty=question.hides_difficulty,
        author=state.viewer.name,
    )
    return call, able


def publish(viewer: Viewer, call: Call, characters: Sequence[Character]) -> Call:
    number = append(viewer.campaign, Event.Kind.CALL, call.uid)
    call.number = call.attack.number if call.attack else number
    call.save()
    call.characters.set(characters)
    review(viewer, call)
    return call


@gm_action
def ask(viewer: Viewer, question: Question) -> Call:
    return send(viewer, *vetted(TableState(viewer), question))


def vetted(state: TableState, question: Question) -> tuple[Call, list[Character]]:
    """A draft, or the reason why this cannot be asked."""
    require_short_note(question.situation)
    require_audience(question.audience)
    call, characters = draft(state, question)
    line = line_in_play(state.sheet(characters[0]).ratings, question.skill)
    admit(state, Ratings(state.catalog, {}, {}).attempt(line), question.inputs, None, Mode.CALL)
    return call, characters


def send(viewer: Viewer, call: Call, characters: Sequence[Character]) -> Call:
    """The same question again, while no one has answered it, is a double tap. Call it inside an action."""
    waiting = open_calls(viewer)
    for other in waiting:
        same = all(
            getattr(other, name) == getattr(call, name)
            for name in ("skill", "inputs", "situation", "audience", "hides_difficulty", "rivals", "against_id")
        )
        if same and set(other.characters.all()) == set(characters) and not other.answers.exists():
            return other
    if sum(bool(waiting_for(other)) for other in waiting) >= MAX_OPEN_CALLS:
        raise Refusal(
            _("The limit of open calls is %(limit)d. Cancel one first.") % {"limit": MAX_OPEN_CALLS},
            code="too_many_calls",
        )
    return publish(viewer, call, characters)


@gm_action
def ask_again(viewer: Viewer, uid: str) -> Call:
    old = find_call(viewer, uid)
    if old.camp_day or old.attack_id:
        raise Refusal(_("A camp or a defence cannot be asked for again."), code="not_repeatable")
    uids = list(old.characters.values_list("uid", flat=True))
    return ask(viewer, Question(uids, old.skill, old.inputs, old.situation, old.audience, old.hides_difficulty))


@gm_action
def cancel(viewer: Viewer, uid: str) -> None:
    call = find_call(viewer, uid)
    if call.is_open:
        call.cancelled = True
        review(viewer, call)
        append(viewer.campaign, Event.Kind.CALL, call.uid)


def review(viewer: Viewer, call: Call) -> None:
    """Saves the call, with what follows from its answers. Call it inside an action."""
    table = Viewer(viewer.campaign)
    characters, answers = list(call.characters.all()), list(call.answers.all())
    answered = {answer.character_id for answer in answers if not answer.voided}
    awaited = [each for each in characters if each.pk not in answered]
    if awaited and not (call.is_open or call.cancelled):  # a void reopens it, perhaps long after
        call.cancelled = not call.asked_lines()
    call.is_open = not call.cancelled and bool(awaited)
    call.is_public = any(visibility.sees_asked(table, call, each) for each in characters) or any(
        visibility.roll_parts(table, answer) for answer in answers
    )
    call.save()


def reopen_camp(viewer: Viewer, roll: Roll) -> None:
    """Voiding today's roll reopens it even if the GM has since stopped waiting for others, who stay dismissed."""
    call = roll.call
    if call and call.cancelled and call.camp_day == viewer.campaign.day:
        call.characters.set(call.answers.values_list("character", flat=True))
        call.cancelled = False
