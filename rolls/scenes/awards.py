"""The GM moves one counter on many sheets at once, and the log says so in one line."""

from collections.abc import Collection

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from campaigns.events import append, gm_action
from campaigns.language import say
from campaigns.models import Event, Secrecy
from campaigns.parameters import unknown
from campaigns.refusals import Refusal
from campaigns.viewer import Viewer
from characters import counting
from characters.counters import counters_of
from characters.sheets import by_name, known_characters
from rolls.models import LogLine
from rules.words import signed


@gm_action
def award(viewer: Viewer, key: str, amount: int, uids: Collection[str], reason: str = "") -> None:
    """To all of these, or to none of them if one cannot pay."""
    campaign = viewer.campaign
    own = counters_of(campaign).get(key)
    counter = own.as_the_rules_own if own and not own.retired else campaign.rules.spec.counter(key)
    if counter is None:
        raise unknown(key)
    party = by_name(known_characters(viewer).filter(is_npc=False, retired=False))
    chosen = [each for each in party if each.uid in uids]
    if not chosen or len(chosen) < len(set(uids)):
        raise Refusal(_("Choose from the characters who are in the party."), code="not_in_party")
    for character in chosen:
        try:
            counting.adjust(viewer, character.uid, key, amount, reason)
        except Refusal as refusal:
            raise Refusal(f"{character.name} · {refusal}", code=refusal.code) from None
    words = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            who = _("The whole party") if chosen == party else ", ".join(each.name for each in chosen)
            words[language] = " · ".join(filter(None, [f"{who}: {say(counter.label)} {signed(amount)}", reason]))
    # One line cannot show each owner their own share, so what the table does not see is logged for the GM alone.
    secrecy = Secrecy.GM if own and own.secrecy else Secrecy.TABLE
    number = append(campaign, Event.Kind.LINE, secrecy=secrecy)
    LogLine.objects.create(campaign=campaign, number=number, words=words, secrecy=secrecy)
