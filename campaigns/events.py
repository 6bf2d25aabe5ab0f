"""Actions and the event log. An action locks its campaign, changes rows and appends events in one transaction."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial, wraps
from typing import Concatenate, ParamSpec, TypeVar, cast

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import IntegrityError, connection, transaction
from django.utils.translation import gettext as _

from campaigns import intents
from campaigns.models import Campaign, Event, Seat, Secrecy
from campaigns.refusals import Forbidden, NotFound, Refusal, found
from campaigns.viewer import Viewer

P = ParamSpec("P")
R = TypeVar("R")

# SQLite's own queue for writers sleeps and retries; waiting here is fair and immediate.
_sqlite_writer = threading.RLock()

# A push goes before the action's reply is drawn, or the two would share the interpreter and both be late.
HEAD_START_SECONDS = 0.05
# By campaign, for those with sockets in this process: it returns when they have been sent an event.
local_deliveries: dict[int, Callable[[int], Awaitable[None]]] = {}


def group_name(campaign_id: int) -> str:
    return f"campaign.{campaign_id}"


def wake(campaign_id: int, *, presence: bool = False, number: int = 0) -> None:
    """The doorbell. It carries no news: whoever hears it reads the log. `number` is that of the last new event."""
    async_to_sync(_ring)(campaign_id, presence, number)


async def _ring(campaign_id: int, presence: bool, number: int) -> None:
    layer = get_channel_layer()
    assert layer is not None
    await layer.group_send(group_name(campaign_id), {"type": "wake", "campaign": campaign_id, "presence": presence})
    if number and (delivered := local_deliveries.get(campaign_id)):
        with suppress(TimeoutError):
            await asyncio.wait_for(delivered(number), HEAD_START_SECONDS)


@contextmanager
def _writing() -> Iterator[None]:
    with _sqlite_writer if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


@contextmanager
def locked(campaign_id: int) -> Iterator[Campaign]:
    """One writer at a time in a campaign, so its events are numbered in the order that they commit."""
    with _writing():
        campaign = found(Campaign.objects.select_for_update(), pk=campaign_id)
        before = campaign.last_event
        yield campaign
        if campaign.last_event != before:
            Campaign.objects.filter(pk=campaign_id).update(last_event=campaign.last_event)
    if campaign.last_event != before:
        # A lost wake-up only delays the pages, so it must not fail a change that is already stored.
        transaction.on_commit(lambda: wake(campaign_id, number=campaign.last_event), robust=True)


@contextmanager
def locked_as(viewer: Viewer) -> Iterator[Viewer]:
    """Gives the viewer as they are now, and not as the request found them."""
    if viewer.seat is None:
        raise NotFound
    with locked(viewer.campaign.pk) as campaign:
        holder = {"word_users": viewer.word_user_id} if viewer.word_user_id else {"user": viewer.seat.user_id}
        seat = found(Seat.objects.all(), pk=viewer.seat.pk, removed=False, **holder)
        yield Viewer(campaign, seat, holds_lock=True, word_user_id=viewer.word_user_id)


def append(campaign: Campaign, kind: Event.Kind, subject: str = "", secrecy: int = Secrecy.TABLE) -> int:
    """Call it with the campaign that `locked` gave."""
    campaign.last_event += 1
    Event.objects.create(campaign=campaign, number=campaign.last_event, kind=kind, subject=subject, secrecy=secrecy)
    return campaign.last_event


class Postponed(Exception):
    """An action needs slow work, which no table should wait for. It is undone, and runs again after the work."""

    def __init__(self, work: Callable[[], object]) -> None:
        self.work = work


def action(
    function: Callable[Concatenate[Viewer, P], R], *, gm_only: bool = False, even_archived: bool = False
) -> Callable[Concatenate[Viewer, P], R]:
    """Runs the function under the lock, and once for an intent. An action may call another."""

    def permitted(viewer: Viewer, /, *args: P.args, **kwargs: P.kwargs) -> R:
        if gm_only:
            require_gm(viewer)
        return function(viewer, *args, **kwargs)

    @wraps(function)
    def run(viewer: Viewer, /, *args: P.args, **kwargs: P.kwargs) -> R:
        if viewer.holds_lock:
            return permitted(viewer, *args, **kwargs)
        while True:
            try:
                return under_lock(viewer, *args, **kwargs)
            except Postponed as postponed:
                postponed.work()

    def under_lock(viewer: Viewer, /, *args: P.args, **kwargs: P.kwargs) -> R:
        with locked_as(viewer) as actor:
            if actor.campaign.archived and not even_archived:
                raise Refusal(_("This campaign is archived. A GM can bring it back in the settings."), code="archived")
            return intents.perform(partial(permitted, actor, *args, **kwargs))

    return run


def gm_action(function: Callable[Concatenate[Viewer, P], R]) -> Callable[Concatenate[Viewer, P], R]:
    return action(function, gm_only=True)


def keeper_action(function: Callable[Concatenate[Viewer, P], R]) -> Callable[Concatenate[Viewer, P], R]:
    """A GM's action that an archived campaign allows too."""
    return action(function, gm_only=True, even_archived=True)


def once(function: Callable[P, R]) -> Callable[P, R]:
    """For a change that no seat makes, and so is not an action: one transaction, and once for an intent."""

    @wraps(function)
    def run(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            with _writing():
                return intents.perform(partial(function, *args, **kwargs))
        except IntegrityError:  # with no campaign to lock, PostgreSQL lets a twin run beside us and commit first
            if (result := intents.earlier_result()) is None:
                raise
            return cast(R, result)

    return run


def require_gm(viewer: Viewer) -> None:
    if not viewer.is_gm:
        raise Forbidden(_("Only the GM can do this."), code="gm_only")
