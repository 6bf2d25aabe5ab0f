"""The GM asks for a check, and each character answers once."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaigns import visibility
from campaigns.events import append, gm_action
from campaigns.models import Campaign, Event
from campaigns.refusals import Refusal
from campaigns.viewer import Viewer
from campaigns.visibility import Audience
from characters.catalog import Catalog
from characters.models import Character
from characters.sheets import Line, Ratings
from rolls.models import Call, Roll
from rolls.state import TableState, line_in_play, why_not_in_play
from rolls.systems import Conditions
from table import feed

MAX_OPEN_CALLS = 30


@dataclass(frozen=True)
class Question:
    characters: Sequence[str]
    skill: str
    conditions: Conditions = field(default_factory=dict)
    situation: str = ""
    audience: str = Audience.PUBLIC
    hides_difficulty: bool = False


def find_call(viewer: Viewer, uid: str) -> Call:
    return get_object_or_404(Call.objects.filter(visibility.calls_known_to(viewer)), uid=uid)


def why_not_asked(state: TableState, character: Character, ref: str) -> str:
    ratings = state.sheet(character).ratings
    line = ratings.line(ref)
    if line is None or line.skill.retired:
        return why_not_in_play(line)
    if line.ref in character.hidden_skills and not character.is_npc:
        return _("This skill is hidden from players. Roll it secretly, or stop hiding it.")
    return state.system.lock(state.attempt(ratings, line))


def draft(state: TableState, question: Question) -> tuple[Call, list[Character]]:
    """An unsaved call, and those of its characters who are able to answer."""
    chosen = [state.characters[uid] for uid in dict.fromkeys(question.characters) if uid in state.characters]
    able = [character for character in chosen if not why_not_asked(state, character, question.skill)]
    if not able:
        raise Refusal(why_not_asked(state, chosen[0], question.skill) if chosen else _("Choose who rolls."))
    call = Call(
        campaign=state.campaign,
        skill=question.skill,
        skill_names=line_in_play(state.sheet(able[0]).ratings, question.skill).names,
        conditions=question.conditions,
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
    """The same question again, while no one has answered it, is a double tap."""
    call, characters = draft(TableState(viewer), question)
    waiting = feed.open_calls(viewer)
    for other in waiting:
        same = all(
            getattr(other, name) == getattr(call, name)
            for name in ("skill", "conditions", "situation", "audience", "hides_difficulty")
        )
        if same and set(other.characters.all()) == set(characters) and not other.answers.exists():
            return other
    if sum(bool(feed.waiting_for(other)) for other in waiting) >= MAX_OPEN_CALLS:
        raise Refusal(_("The limit of open calls is %(limit)d. Cancel one first.") % {"limit": MAX_OPEN_CALLS})
    return publish(viewer, call, characters)


@gm_action
def ask_again(viewer: Viewer, uid: str) -> Call:
    old = find_call(viewer, uid)
    if old.camp_day or old.attack_id:
        raise Refusal(_("A camp or a defence cannot be asked for again."))
    uids = list(old.characters.values_list("uid", flat=True))
    return ask(viewer, Question(uids, old.skill, old.conditions, old.situation, old.audience, old.hides_difficulty))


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
        call.cancelled = _asked_line(Catalog(viewer.campaign), call, awaited) is None
    call.is_open = not call.cancelled and bool(awaited)
    call.is_public = any(visibility.sees_asked(table, call, each) for each in characters) or any(
        visibility.roll_parts(table, answer) for answer in answers
    )
    call.save()


def _asked_line(catalog: Catalog, call: Call, awaited: Sequence[Character]) -> Line | None:
    """None if a change to the catalog has left any of them with nothing to roll."""
    lines = [Ratings(catalog, each.stats, each.ratings).line(call.skill) for each in awaited]
    return None if any(map(why_not_in_play, lines)) else next(iter(lines), None)


def follow_catalog(campaign: Campaign, **_signal: Any) -> None:
    """An open call takes its skill's new name, or is cancelled if it can no longer be answered."""
    catalog = Catalog(campaign)
    for call in Call.objects.filter(campaign=campaign, is_open=True):
        line = _asked_line(catalog, call, feed.unanswered(call))
        if line is None:
            call.cancelled = True
        elif line.names != call.skill_names:
            call.skill_names = line.names
        else:
            continue
        review(Viewer(campaign), call)
        append(campaign, Event.Kind.CALL, call.uid)


def reopen_camp(viewer: Viewer, roll: Roll) -> None:
    """Voiding today's roll reopens it even if the GM has since stopped waiting for others, who stay dismissed."""
    call = roll.call
    if call and call.cancelled and call.camp_day == viewer.campaign.day:
        call.characters.set(call.answers.values_list("character", flat=True))
        call.cancelled = False


def waiting_on(character: Character, line: Line) -> QuerySet[Call]:
    """The calls that still wait for this character to roll this skill, oldest first."""
    answered = Roll.objects.filter(call=OuterRef("pk"), character=character, voided=False)
    return character.calls.filter(~Exists(answered), is_open=True, skill=line.ref).order_by("number")


def todays_camp(state: TableState, character: Character, line: Line) -> Call | None:
    if not state.system.camp_hook or line.skill.hook != state.system.camp_hook:
        return None
    return waiting_on(character, line).filter(camp_day=state.campaign.day).first()


def call_to_answer(state: TableState, character: Character, line: Line, uid: str) -> Call | None:
    """At camp, the camp's skill answers it wherever it was tapped."""
    if not uid:
        return todays_camp(state, character, line)
    call = get_object_or_404(character.calls, uid=uid)
    asked = line_in_play(state.sheet(character).ratings, call.skill)
    is_too_late = call.cancelled and not call.answers.filter(character=character, voided=False).exists()
    if is_too_late or asked.ref != line.ref:
        raise Refusal(_("The GM has cancelled this call."))
    return call


def with_call(call: Call, own: Conditions) -> Conditions:
    """The call's conditions, with the answer's own on top. Advantages and Disadvantages add up."""
    counts = {name: call.conditions.get(name, 0) + own.get(name, 0) for name in ("advantages", "disadvantages")}
    if "advantages" not in own:  # the rest came from the GM, and a helper is named anyway
        own = {name: value for name, value in own.items() if name != "set_by"}
    return {**call.conditions, **own, **{name: count for name, count in counts.items() if count}}


def make_answer(roll: Roll, call: Call, character: Character) -> None:
    """The call decides the audience, and the character's player is in on it whoever tapped."""
    if call.camp_day and roll.audience != Audience.PUBLIC:
        raise Refusal(_("Camp rolls are public."))
    roll.call, roll.conditions = call, with_call(call, roll.conditions)
    roll.audience, roll.hides_difficulty, roll.revealed = call.audience, call.hides_difficulty, call.revealed
    roll.insider = roll.insider or character.borrower or character.player
