"""One roll as plain text. Like the recap it goes to a chat, so whoever asks gets only what a spectator may see."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaigns.models import Campaign
from campaigns.viewer import Viewer
from rolls.checks.cards import Card, Reading, card_of
from rolls.models import Roll
from rolls.templatetags.dice import in_words


def chat_text(campaign: Campaign, roll: Roll) -> str:
    """Empty for a secret roll."""
    card = card_of(Viewer(campaign), roll)
    return "\n".join(" ".join(line.split()) for line in _lines(card) if line) if card else ""


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _lines(card: Card) -> Iterator[str]:
    now = card.now
    verdict = _("Voided") if card.voided else now.verdict or _("The GM knows the outcome")
    if blow := card.blow:
        yield _joined(f"{blow.attacker} → {blow.target}", verdict if card.voided else blow.verdict)
        yield _joined(blow.summary, blow.harm, *blow.marks)
    yield _joined(now.character, now.title, verdict, _("corrected") if card.earlier else "")
    yield f"«{now.note}»" if now.note else ""
    yield ", ".join(in_words(die) for die in now.dice if die["sides"])
    yield _sum(now)
    yield "" if card.voided else now.reason
    yield _joined(*now.tags, *card.effects)


def _sum(reading: Reading) -> str:
    is_bare_face = [reading.total] == [die["face"] for die in reading.dice]
    if reading.total is None or (is_bare_face and len(reading.terms) < 2):
        return ""
    terms = " ".join(f"{'−' if value < 0 else '+'} {label} {abs(value)}" for label, value in reading.terms)
    total = f"{terms.removeprefix('+ ')} = {reading.total}" if len(reading.terms) > 1 else str(reading.total)
    return total if reading.target is None else f"{total} {reading.relation} {reading.target_label} {reading.target}"
