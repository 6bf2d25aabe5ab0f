"""A player's word. With the invitation and their name, it adds a browser to their seat and opens nothing else."""

import hashlib
import time
from contextlib import suppress
from dataclasses import dataclass

from django.contrib.auth.hashers import check_password, make_password
from django.core.cache import cache
from django.utils.translation import gettext as _

from campaigns.accounts import new_guest
from campaigns.events import action, locked
from campaigns.models import Campaign, Seat, User
from campaigns.refusals import Refusal
from campaigns.text import fold
from campaigns.viewer import Viewer

MAX_BROWSERS = 50  # that a word has added to one seat
MINUTE = 60
GUESSES = {15 * MINUTE: 5, 24 * 60 * MINUTE: 20}  # by the seconds that they are counted over


class WrongWord(Refusal):
    """One answer for a wrong name, a wrong word and a seat with none."""

    def __init__(self) -> None:
        super().__init__(
            _("This name and word do not match. With no word, ask the GM to restore your access."), code="wrong_word"
        )


@dataclass(frozen=True, slots=True)
class Proof:
    seat_id: int
    hashed: str


def hashed(word: str) -> str:
    """Slow on purpose, so call it outside an action. Case and ё do not count: a phone's keyboard changes them."""
    return make_password(fold(word)) if word else ""


@action
def set_word(viewer: Viewer, hashed_word: str) -> None:
    """A blank one takes the word away. Browsers that are at the seat stay."""
    assert viewer.seat is not None
    if viewer.is_gm:
        raise Refusal(_("A word cannot open a GM's seat. Use an account with a password."), code="gm_word")
    viewer.seat.word = hashed_word
    viewer.seat.save(update_fields=["word"])


def forget(seat: Seat) -> None:
    """The word, and every browser that it let in."""
    seat.word = ""
    seat.save(update_fields=["word"])
    seat.word_users.clear()


def _count_guess(campaign: Campaign, name: str) -> list[str]:
    """Before the check, so that guesses sent together gain nothing. Gives the counts' keys."""
    who, keys = hashlib.sha256(fold(name).encode()).hexdigest(), []
    for seconds, limit in GUESSES.items():
        window, elapsed = divmod(int(time.time()), seconds)
        keys.append(key := f"word:{campaign.pk}:{who}:{seconds}:{window}")
        if not cache.add(key, 1, 2 * seconds) and cache.incr(key) > limit:
            message = _("Too many wrong words. Try again in %(minutes)d min, or ask the GM to restore your access.")
            raise Refusal(message % {"minutes": (seconds - elapsed) // MINUTE + 1}, code="too_many_words")
    return keys


def prove(campaign: Campaign, name: str, word: str) -> Proof:
    counts = _count_guess(campaign, name)
    worded = campaign.seats.filter(removed=False, is_gm=False).exclude(word="")
    seats = [seat for seat in worded if fold(seat.name) == fold(name)]  # one who was brought back may have a namesake
    if not seats:
        hashed(word)  # takes as long as a wrong word
    for seat in seats:
        if check_password(fold(word), seat.word):
            for key in counts:
                with suppress(ValueError):  # the cache has dropped it
                    cache.decr(key)
            return Proof(seat.pk, seat.word)
    raise WrongWord


def come_back(campaign: Campaign, proof: Proof, user: User | None) -> tuple[User, Seat]:
    """The browser keeps its own user, or gets a new one: the seat's own user may have other seats, or an account."""
    with locked(campaign.pk):
        if user and (own := Seat.held_by(user.pk).filter(campaign=campaign).first()):
            return user, own
        seat = campaign.seats.filter(pk=proof.seat_id, word=proof.hashed).first()
        if seat is None:  # the word was cleared while it was being checked
            raise WrongWord
        if seat.word_users.count() >= MAX_BROWSERS:
            message = _("This seat has reached the limit of browsers, %(limit)d. Ask the GM to restore your access.")
            raise Refusal(message % {"limit": MAX_BROWSERS}, code="too_many_browsers")
        user = user or new_guest()
        seat.word_users.add(user)
        return user, seat
