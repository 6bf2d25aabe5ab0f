"""What the home page says of each campaign. It takes three queries, however many there are."""

from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from operator import or_

from django.db.models import Count, Exists, OuterRef, Q, Subquery

from campaigns import visibility
from campaigns.models import Campaign, Seat
from campaigns.viewer import Viewer
from rolls.models import Call, Roll

MAX_CAMPAIGNS = 100  # those past it are listed by name alone


@dataclass(frozen=True, slots=True)
class Lately:
    last_game: datetime | None = None  # by the last roll that this seat knows of
    waiting: int = 0  # a GM's open calls, or those that wait for a player


def lately_at(seats: list[Seat]) -> list[tuple[Seat, Lately]]:
    told = seats[:MAX_CAMPAIGNS]
    games, calls = _last_games(told), _waiting_calls([seat for seat in told if not seat.campaign.archived])
    return [(seat, Lately(games.get(seat.campaign_id), calls.get(seat.campaign_id, 0))) for seat in seats]


def _last_games(seats: list[Seat]) -> dict[int, datetime | None]:
    known = reduce(or_, (visibility.rolls_known_to(Viewer.at(seat)) for seat in seats), Q())
    newest = Roll.objects.filter(known, campaign=OuterRef("pk")).order_by("-number").values("created_at")[:1]
    return dict(Campaign.objects.filter(seats__in=seats).annotate(at=Subquery(newest)).values_list("pk", "at"))


def _waiting_calls(seats: list[Seat]) -> dict[int, int]:
    run = Call.objects.filter(is_open=True, campaign__in=[seat.campaign_id for seat in seats if seat.is_gm])
    players = [seat for seat in seats if not seat.is_gm]
    plays = Q(character__borrower__in=players) | Q(character__player__in=players, character__borrower=None)
    answered = Roll.objects.filter(call=OuterRef("call"), character=OuterRef("character"), voided=False)
    awaited = Call.characters.through.objects.filter(
        plays, ~Exists(answered), call__is_open=True, character__retired=False
    )
    return {
        **dict(run.values_list("campaign").annotate(Count("pk"))),
        **dict(awaited.values_list("call__campaign").annotate(Count("call", distinct=True))),
    }
