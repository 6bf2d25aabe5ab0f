"""A contest as one viewer may see it. It is judged from the rolls that they know of, so no other shows through it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db.models import Q

from campaigns import visibility
from campaigns.events import append
from campaigns.language import localized
from campaigns.models import Event, Seat, Secrecy
from campaigns.viewer import Viewer
from rolls.calls.waiting import waiting_for, with_answers
from rolls.checks.cards import Card, card_of
from rolls.models import Call, Roll, Side
from rules.contests import Place, against_all


@dataclass(frozen=True)
class Ruling:
    winners: list[str] = field(default_factory=list)
    tied: list[str] = field(default_factory=list)
    is_final: bool = False
    is_withheld: bool = False

    @property
    def is_given(self) -> bool:
        return self.is_withheld or self.is_final or bool(self.winners)


@dataclass(frozen=True)
class Contest:
    rival_title: str
    own: list[Card]
    rivals: list[Card]
    against: Card | None  # the roll that it started from, which has a card of its own elsewhere
    ruling: Ruling


def known_sides(viewer: Viewer, call: Call) -> list[Side]:
    """Of those that were asked, the first one first."""
    if not call.rivals:
        return [call.first_side]
    sides = {call.is_rival(each): call.side_of(each) for each in call.characters.all() if _knows(viewer, call, each.pk)}
    return [sides[is_rival] for is_rival in sorted(sides)] or [call.first_side]


def contest_of(viewer: Viewer, call: Call, answers: Sequence[Card]) -> Contest | None:
    """To a viewer who knows of one side only, it is a plain call."""
    against = card_of(viewer, call.against) if call.against else None
    sides = known_sides(viewer, call)
    if against is None and len(sides) == 1:
        return None
    rolls = {roll.uid: roll for roll in call.rolls}
    is_rivals = {roll.uid: bool(roll.character and call.is_rival(roll.character)) for roll in rolls.values()}
    own, rivals = ([card for card in answers if is_rivals[card.uid] == side] for side in (False, True))
    title = against.now.title if against else localized(sides[1].skill_names)
    is_final = not any(_knows(viewer, call, each.pk) for each in waiting_for(call))
    ruling = _ruling(rolls, own, [against] if against else rivals, is_final=is_final)
    return Contest(title, own, rivals, against, ruling)


def _knows(viewer: Viewer, call: Call, character: int) -> bool:
    asked = (each for each in call.characters.all() if each.pk == character)
    answers = (each for each in call.answers.all() if each.character_id == character)
    return any(visibility.sees_asked(viewer, call, each) for each in asked) or any(
        visibility.roll_parts(viewer, each) for each in answers
    )


def _ruling(rolls: dict[str, Roll], own: list[Card], rivals: list[Card], *, is_final: bool) -> Ruling:
    own, rivals = ([card for card in side if not card.voided] for side in (own, rivals))
    if not (own and rivals):
        return Ruling()
    if not all(card.now.tone for card in (*own, *rivals)):
        return Ruling(is_withheld=True)
    standings = {card.uid: rolls[card.uid].standing for card in (*own, *rivals)}
    places: dict[Place, list[str]] = {place: [] for place in Place}
    for side, others in ((own, rivals), (rivals, own)):
        for card in side:
            place = against_all(standings[card.uid], (standings[other.uid] for other in others))
            places[place].append(card.now.character or card.now.by)
    return Ruling(places[Place.WINS], places[Place.TIES], is_final)


@contextmanager
def following(viewer: Viewer, roll: Roll) -> Iterator[None]:
    """Around a change to a roll. A new winner is news even where the roll's own card is as it was, as an NPC's is."""
    calls = Call.objects.filter(Q(against=roll) | Q(pk=roll.call_id) & (Q(rivals__isnull=False) | ~Q(against=None)))
    before = {call.uid: _players_views(viewer, call) for call in with_answers(calls)}
    yield
    for call in with_answers(calls) if before else ():
        is_news = _players_views(viewer, call) != before[call.uid]
        append(viewer.campaign, Event.Kind.CALL, call.uid, Secrecy.TABLE if is_news else Secrecy.GM)


def _players_views(viewer: Viewer, call: Call) -> list[tuple[Ruling, Card | None] | None]:
    insiders = Seat.objects.filter(pk__in=[roll.insider_id for roll in call.rolls], is_gm=False).order_by("pk")
    views = []
    for each in (Viewer(viewer.campaign, seat) for seat in (None, *insiders)):
        contest = contest_of(each, call, [card for answer in call.answers.all() if (card := card_of(each, answer))])
        views.append((contest.ruling, contest.against) if contest else None)
    return views
