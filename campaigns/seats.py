"""Who sits at a table."""

from django.utils.translation import gettext as _

from campaigns import links, words
from campaigns.accounts import new_guest
from campaigns.events import append, gm_action, keeper_action, locked
from campaigns.models import Campaign, Event, Link, Seat, User
from campaigns.refusals import Refusal, found
from campaigns.tables import renew_invitation
from campaigns.text import fold
from campaigns.viewer import Viewer

MAX_SEATS = 200


def seats_of(campaign: Campaign) -> list[Seat]:
    return sorted(campaign.seats.filter(removed=False), key=lambda seat: (not seat.is_gm, fold(seat.name)))


def removed_from(campaign: Campaign) -> list[Seat]:
    return sorted(campaign.seats.filter(removed=True), key=lambda seat: fold(seat.name))


def _require_room(seats: list[Seat]) -> None:
    if len(seats) >= MAX_SEATS:
        raise Refusal(
            _("This table is full: the limit of seats is %(limit)d.") % {"limit": MAX_SEATS}, code="too_many_seats"
        )


def campaign_of(token: str) -> Campaign:
    """Whether its invitation is open or closed."""
    campaign = Campaign.objects.filter(invitation=token).first()
    if campaign is None:
        raise links.DeadLink
    return campaign


def invited_to(token: str) -> Campaign:
    campaign = campaign_of(token)
    if not campaign.is_inviting:
        raise links.DeadLink
    return campaign


def sits_in(campaign: Campaign, user: User | None) -> Seat | None:
    return Seat.held_by(user.pk).filter(campaign=campaign).first() if user else None


def join(token: str, user: User | None, name: str, hashed_word: str = "") -> tuple[User, Seat]:
    with locked(invited_to(token).pk) as campaign:
        invited_to(token)  # it may have been closed while we waited for the lock
        if user and (own := sits_in(campaign, user)):
            return user, own
        seats = seats_of(campaign)
        if any(fold(seat.name) == fold(name) for seat in seats):
            raise Refusal(
                _(
                    "Someone at this table has that name. If it is you, tap “I have played here”, "
                    "or ask the GM to restore your access."
                ),
                code="name_taken",
            )
        _require_room(seats)
        append(campaign, Event.Kind.ACCESS)
        user = user or new_guest()
        return user, Seat.objects.create(campaign=campaign, user=user, name=name, word=hashed_word)


def given_up_for(link: Link, user: User | None) -> list[Seat]:
    """The seats that a browser loses by opening a link. An account can sign in again, and a guest cannot."""
    if user is None:
        return []
    own = Seat.held_by(user.pk).select_related("campaign").order_by("pk")
    if link.seat:  # a player who was locked out may have joined again under another name
        return list(own.filter(campaign=link.seat.campaign_id, is_gm=False).exclude(pk=link.seat.pk))
    return list(own) if user.is_guest and user != link.user else []


def return_to_seat(link: Link, user: User | None) -> tuple[User, Seat]:
    """Moves the seat to this browser. It opens no account: a GM's link must give nothing beyond their own table."""
    assert link.seat is not None
    with locked(link.seat.campaign_id) as campaign:
        links.use_up(link)
        seat = link.seat
        user = user or new_guest()
        for left in given_up_for(link, user):
            Seat.objects.filter(pk=left.pk, user=user).update(user=None)
            left.word_users.remove(user)
        if (own := sits_in(campaign, user)) and own != seat:
            message = _("This browser already has a seat here, as “%(name)s”. Open the link on the player's device.")
            raise Refusal(message % {"name": own.name}, code="already_seated")
        seat.user = user
        seat.save(update_fields=["user"])
        words.forget(seat)
        append(campaign, Event.Kind.ACCESS)
        return user, seat


def seat_in(viewer: Viewer, seat_id: int) -> Seat:
    return found(Seat.objects.all(), campaign=viewer.campaign, pk=seat_id, removed=False)


def _keep_a_gm(seat: Seat) -> None:
    others = Seat.objects.filter(campaign=seat.campaign_id, is_gm=True, removed=False, user__isnull=False)
    if seat.is_gm and not others.exclude(pk=seat.pk).exists():
        raise Refusal(_("A campaign needs a GM. Make someone else a GM first."), code="last_gm")


def _drop_return_links(viewer: Viewer) -> None:
    """A GM who loses the role may still hold links to other people's seats."""
    Link.objects.filter(seat__campaign=viewer.campaign).delete()


@keeper_action
def return_link(viewer: Viewer, seat_id: int) -> str:
    seat = seat_in(viewer, seat_id)
    Link.objects.filter(seat=seat).delete()
    return links.issue(Link.Purpose.SEAT, seat=seat)


@gm_action
def set_role(viewer: Viewer, seat_id: int, *, is_gm: bool) -> None:
    seat = seat_in(viewer, seat_id)
    if seat.is_gm and not is_gm:
        _keep_a_gm(seat)
        _drop_return_links(viewer)
    if is_gm:  # a word that could be guessed must not lead to the campaign's secrets
        words.forget(seat)
    seat.is_gm = is_gm
    seat.save()
    append(viewer.campaign, Event.Kind.ACCESS)


@keeper_action
def remove(viewer: Viewer, seat_id: int) -> None:
    """The characters stay. The invitation is renewed, or the player could walk back in."""
    set_role(viewer, seat_id, is_gm=False)
    words.forget(seat_in(viewer, seat_id))
    Seat.objects.filter(pk=seat_id).update(removed=True, user=None)
    Link.objects.filter(seat=seat_id).delete()
    for character in viewer.campaign.characters.filter(borrower=seat_id):  # a loan ends with the seat
        character.borrower = None
        character.save(update_fields=["borrower"])
        append(viewer.campaign, Event.Kind.OWNER, character.uid)
    renew_invitation(viewer, is_open=viewer.campaign.invitation_open)


@keeper_action
def bring_back(viewer: Viewer, seat_id: int) -> str:
    """Undoes `remove`, and gives the link that leads to the seat: to its characters and its private rolls."""
    seat = found(Seat.objects.all(), campaign=viewer.campaign, pk=seat_id)
    if seat.removed:
        _require_room(seats_of(viewer.campaign))
        seat.removed = False
        seat.save(update_fields=["removed"])
        append(viewer.campaign, Event.Kind.ACCESS)
    return return_link(viewer, seat_id)
