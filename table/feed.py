"""The feed: rolls and calls in the order that they were made, each as one viewer may see it."""

from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns import visibility
from campaigns.language import localized, word
from campaigns.viewer import Viewer
from campaigns.visibility import Audience, Revealed
from characters.models import Character
from rolls.calls.waiting import waiting_for, with_answers
from rolls.checks.cards import Card, card_of, fetch_effects, for_cards, known_rolls, view_of
from rolls.exchanges.standings import Contest, contest_of, known_sides
from rolls.models import Call, LogLine, Roll
from rolls.scenes.clocks import ClockTap, taps_for
from rules.attempts import Inputs
from rules.outcomes import FAILING, PASSING

PAGE = 30
SECRET_AUDIENCES = {
    Audience.PRIVATE.value: gettext_lazy("the player and the GM see it"),
    Audience.BLIND.value: gettext_lazy("blind: only the GM sees it"),
}


@dataclass(frozen=True)
class CallCard:
    uid: str
    at: datetime
    title: str
    situation: str
    inputs: list[str]
    camp_day: int | None
    is_defence: bool
    cancelled: bool
    answers: list[Card]
    waiting: list[tuple[str, str]]  # uid, name
    may_reveal_outcome: bool
    may_reveal_all: bool
    clock_taps: list[ClockTap]
    contest: Contest | None

    @property
    def tally(self) -> tuple[int, int] | None:
        """Successes and failures, among the outcomes that this viewer can see."""
        tones = [card.now.tone for card in self.answers if not card.voided and not card.now.is_neutral]
        counts = sum(each in PASSING for each in tones), sum(each in FAILING for each in tones)
        return counts if any(counts) and not self.contest and len(self.answers) + len(self.waiting) > 1 else None


@dataclass(frozen=True)
class Entry:
    """A roll, a call, an attack with its defence, or a line of words."""

    number: int
    card: Card | None
    call: CallCard | None
    line: LogLine | None = None
    is_gone: bool = False  # it has been taken back, and open pages are to drop it

    @property
    def look(self) -> str:
        call = self.call
        looks = {
            "call": call,
            "rolled": self.card or (call and call.answers),
            "ruled": call and call.contest and call.contest.ruling.is_given,
        }
        return " ".join(f"entry--{name}" for name, holds in looks.items() if holds)


@dataclass
class Rows:
    """What an entry is made from, read once for all viewers."""

    number: int
    roll: Roll | None = None
    call: Call | None = None
    line: LogLine | None = None

    @property
    def rolls(self) -> list[Roll]:
        return [*([self.roll] if self.roll else []), *(self.call.rolls if self.call else [])]

    @property
    def asked(self) -> list[Character]:
        return list(self.call.characters.all()) if self.call else []

    def call_card(self, viewer: Viewer) -> CallCard | None:
        return call_card(viewer, self.call) if self.call else None

    def view(self, viewer: Viewer) -> Hashable:
        """Viewers for whom this is equal get the same entry."""
        asked = [visibility.sees_asked(viewer, self.call, each) for each in self.asked] if self.call else []
        return viewer.is_gm, viewer.is_wall, *asked, *(view_of(viewer, roll) for roll in self.rolls)

    def entry(self, viewer: Viewer) -> Entry | None:
        if self.line:
            if visibility.sees_line(viewer, secrecy=self.line.secrecy, is_taken_back=self.line.is_taken_back):
                return Entry(self.number, None, None, self.line)
            return Entry(self.number, None, None, is_gone=True) if self.line.is_taken_back else None
        card = card_of(viewer, self.roll) if self.roll else None
        call = self.call_card(viewer)
        return Entry(self.number, card, call) if card or call else None


def call_card(viewer: Viewer, call: Call) -> CallCard | None:
    answers = [card for answer in call.answers.all() if (card := card_of(viewer, answer))]
    is_asked = visibility.sees_question(viewer, call)
    if not answers and not is_asked:
        return None
    side = known_sides(viewer, call)[0]
    is_secret = call.hides_difficulty or call.audience != Audience.PUBLIC
    return CallCard(
        uid=call.uid,
        at=call.created_at,
        title=localized(side.skill_names),
        situation=call.situation if visibility.sees_situation(viewer, call) else "",
        inputs=describe(viewer, call, side.inputs) if is_asked else [],
        camp_day=call.camp_day,
        is_defence=call.attack_id is not None,
        # Of a call that looks complete, "cancelled" would hint at someone unseen.
        cancelled=call.cancelled and any(visibility.sees_asked(viewer, call, each) for each in call.unanswered()),
        answers=answers,
        waiting=[(each.uid, each.name) for each in waiting_for(call) if visibility.sees_asked(viewer, call, each)],
        may_reveal_outcome=viewer.is_gm and is_secret and call.revealed < Revealed.OUTCOME,
        may_reveal_all=viewer.is_gm and is_secret and call.revealed < Revealed.EVERYTHING,
        clock_taps=taps_for(call) if viewer.is_gm else [],
        contest=contest_of(viewer, call, answers),
    )


def describe(viewer: Viewer, call: Call, inputs: Inputs) -> list[str]:
    system = viewer.campaign.rules
    if not visibility.sees_difficulty(viewer, call):
        inputs = {key: value for key, value in inputs.items() if not system.spec.inputs_by_key[key].is_secret}
    words = [word(system, each) for each in system.describe(inputs)]
    if call.revealed < Revealed.EVERYTHING:
        words += [_("difficulty hidden")] if call.hides_difficulty else []
        words += [str(SECRET_AUDIENCES[call.audience])] if call.audience != Audience.PUBLIC else []
    return words


def known_calls(viewer: Viewer) -> QuerySet[Call]:
    return with_answers(Call.objects.filter(visibility.calls_known_to(viewer)))


def gather(rolls: Iterable[Roll], calls: Iterable[Call], lines: Iterable[LogLine] = ()) -> dict[int, Rows]:
    rows = {roll.number: Rows(roll.number, roll) for roll in rolls}
    rows |= {line.number: Rows(line.number, line=line) for line in lines}
    for call in calls:
        rows.setdefault(call.number, Rows(call.number)).call = call
    return rows


def rows_numbered(campaign_id: int, numbers: Collection[int]) -> dict[int, Rows]:
    rolls = for_cards(Roll.objects.filter(campaign=campaign_id, number__in=numbers, call=None))
    return gather(rolls, with_answers(Call.objects.filter(campaign=campaign_id, number__in=numbers)))


def page_of(viewer: Viewer, before: int | None = None, size: int = PAGE) -> tuple[list[Entry], bool]:
    """The newest entries, or those before a number; and whether there are more."""
    older = {} if before is None else {"number__lt": before}
    rolls = for_cards(known_rolls(viewer)).filter(call=None, part_of=None, **older).order_by("-number")[: size + 1]
    calls = known_calls(viewer).filter(**older).order_by("-number")[: size + 1]
    lines = LogLine.objects.filter(visibility.lines_known_to(viewer), **older).order_by("-number")[: size + 1]
    newest = sorted(gather(rolls, calls, lines).values(), key=lambda rows: -rows.number)
    fetch_effects(roll for rows in newest[:size] for roll in rows.rolls)
    return [entry for rows in newest[:size] if (entry := rows.entry(viewer))], len(newest) > size


def entry_number(roll: Roll) -> int:
    return (roll.call or roll.part_of or roll).number
