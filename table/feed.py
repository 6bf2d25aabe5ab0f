"""The feed: rolls and calls in the order that they were made, each as one viewer may see it."""

from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Prefetch, QuerySet, prefetch_related_objects

from campaigns import visibility
from campaigns.viewer import Viewer
from campaigns.visibility import Audience, Revealed
from characters.models import Character, localized
from characters.sheets import by_name
from rolls.checks.cards import Card, card_of, for_cards, known_rolls, view_of
from rolls.models import Call, Roll
from rolls.receipts import phrase
from rolls.systems import system_of
from rules.checks import FAILURES, SUCCESSES

PAGE = 30


@dataclass(frozen=True)
class CallCard:
    uid: str
    at: datetime
    title: str
    situation: str
    conditions: list[str]
    camp_day: int | None
    is_defence: bool
    cancelled: bool
    answers: list[Card]
    waiting: list[tuple[str, str]]  # uid, name
    may_reveal_outcome: bool
    may_reveal_all: bool

    @property
    def tally(self) -> tuple[int, int] | None:
        """Successes and failures, among the outcomes that this viewer can see."""
        outcomes = [card.now.outcome for card in self.answers if not card.voided and not card.now.is_neutral]
        counts = sum(each in SUCCESSES for each in outcomes), sum(each in FAILURES for each in outcomes)
        return counts if any(counts) and len(self.answers) + len(self.waiting) > 1 else None


@dataclass(frozen=True)
class Entry:
    """A roll, a call, or an attack with its defence."""

    number: int
    card: Card | None
    call: CallCard | None


@dataclass
class Rows:
    """What an entry is made from, read once for all viewers."""

    number: int
    roll: Roll | None = None
    call: Call | None = None

    @property
    def asked(self) -> list[Character]:
        return list(self.call.characters.all()) if self.call else []

    def call_card(self, viewer: Viewer) -> CallCard | None:
        return call_card(viewer, self.call) if self.call else None

    def view(self, viewer: Viewer) -> Hashable:
        """Viewers for whom this is equal get the same entry."""
        rolls = [*([self.roll] if self.roll else []), *(self.call.answers.all() if self.call else [])]
        asked = [visibility.sees_asked(viewer, self.call, each) for each in self.asked] if self.call else []
        return viewer.is_gm, viewer.is_wall, *asked, *(view_of(viewer, roll) for roll in rolls)

    def entry(self, viewer: Viewer) -> Entry | None:
        card = card_of(viewer, self.roll) if self.roll else None
        call = self.call_card(viewer)
        return Entry(self.number, card, call) if card or call else None


def unanswered(call: Call) -> list[Character]:
    answered = {answer.character_id for answer in call.answers.all() if not answer.voided}
    return [each for each in call.characters.all() if each.pk not in answered]


def waiting_for(call: Call) -> list[Character]:
    return [] if call.cancelled else by_name(each for each in unanswered(call) if not each.retired)


def call_card(viewer: Viewer, call: Call) -> CallCard | None:
    answers = [card for answer in call.answers.all() if (card := card_of(viewer, answer))]
    is_asked = visibility.sees_question(viewer, call)
    if not answers and not is_asked:
        return None
    is_secret = call.hides_difficulty or call.audience != Audience.PUBLIC
    return CallCard(
        uid=call.uid,
        at=call.created_at,
        title=localized(call.skill_names),
        situation=call.situation if visibility.sees_situation(viewer, call) else "",
        conditions=describe(viewer, call) if is_asked else [],
        camp_day=call.camp_day,
        is_defence=call.attack_id is not None,
        # Of a call that looks complete, "cancelled" would hint at someone unseen.
        cancelled=call.cancelled and any(visibility.sees_asked(viewer, call, each) for each in unanswered(call)),
        answers=answers,
        waiting=[(each.uid, each.name) for each in waiting_for(call) if visibility.sees_asked(viewer, call, each)],
        may_reveal_outcome=viewer.is_gm and is_secret and call.revealed < Revealed.OUTCOME,
        may_reveal_all=viewer.is_gm and is_secret and call.revealed < Revealed.EVERYTHING,
    )


def describe(viewer: Viewer, call: Call) -> list[str]:
    system = system_of(viewer.campaign.system)
    conditions = system.defaults | call.conditions
    words = system.describe_call(conditions) if visibility.sees_conditions(viewer, call) else []
    words += [
        system.word(phrase(name, count=conditions[name]))
        for name in ("advantages", "disadvantages")
        if conditions[name]
    ]
    if call.revealed < Revealed.EVERYTHING:
        words += [system.word(phrase("hidden_difficulty"))] if call.hides_difficulty else []
        words += [system.word(phrase(call.audience))] if call.audience != Audience.PUBLIC else []
    return words


def with_answers(calls: QuerySet[Call]) -> QuerySet[Call]:
    answers = Roll.objects.select_related("character").order_by("number")
    characters = Character.objects.select_related("player", "borrower")
    return calls.prefetch_related(Prefetch("answers", answers), Prefetch("characters", characters))


def known_calls(viewer: Viewer) -> QuerySet[Call]:
    return with_answers(Call.objects.filter(visibility.calls_known_to(viewer)))


def open_calls(viewer: Viewer) -> list[Call]:
    """They are kept on the viewer's campaign, which is read anew for each page or push and shared by its viewers."""
    campaign, calls = viewer.campaign, with_answers(Call.objects.filter(is_open=True).order_by("number"))
    prefetch_related_objects([campaign], Prefetch("calls", calls, to_attr="open_calls"))
    return [call for call in campaign.open_calls if call_card(viewer, call)]  # type: ignore[attr-defined]


def gather(rolls: Iterable[Roll], calls: Iterable[Call]) -> dict[int, Rows]:
    rows = {roll.number: Rows(roll.number, roll) for roll in rolls}
    for call in calls:
        rows.setdefault(call.number, Rows(call.number)).call = call
    return rows


def rows_numbered(campaign_id: int, numbers: Collection[int]) -> dict[int, Rows]:
    rolls = for_cards(Roll.objects.filter(campaign=campaign_id, number__in=numbers, call=None))
    return gather(rolls, with_answers(Call.objects.filter(campaign=campaign_id, number__in=numbers)))


def page_of(viewer: Viewer, before: int | None = None, size: int = PAGE) -> tuple[list[Entry], bool]:
    """The newest entries, or those before a number; and whether there are more."""
    older = {} if before is None else {"number__lt": before}
    rolls = for_cards(known_rolls(viewer)).filter(call=None, **older).order_by("-number")[: size + 1]
    calls = known_calls(viewer).filter(**older).order_by("-number")[: size + 1]
    newest = sorted(gather(rolls, calls).values(), key=lambda rows: -rows.number)
    return [entry for rows in newest[:size] if (entry := rows.entry(viewer))], len(newest) > size


def entry_number(roll: Roll) -> int:
    return roll.call.number if roll.call else roll.number
