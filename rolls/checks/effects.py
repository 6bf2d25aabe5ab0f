"""What a roll spends or gives. Each effect is a row, so that a correction can put it right."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from django.db.models import Sum
from django.utils.translation import gettext as _

from campaigns import visibility
from campaigns.refusals import Refusal
from campaigns.viewer import Viewer
from campaigns.visibility import Part
from characters import afflicting, editing
from characters.history import field_label
from characters.models import Character
from rolls.models import Roll, RollEffect
from rolls.state import TableState
from rules.attempts import Attempt
from rules.results import Effect, EffectKind


def require_affordable(state: TableState, roll: Roll, attempt: Attempt) -> None:
    for cost in state.system.costs(attempt):
        if cost.kind != EffectKind.COUNTER:  # pips are counted, and never forbid
            continue
        label, left = field_label(cost.key, state.catalog), attempt.stats.get(cost.key) or 0
        if left + cost.amount < 0:
            raise editing.not_enough(label, left)
        if not roll.hides_ratings and Part.DICE not in visibility.table_parts(state.viewer, roll):
            message = _("The sheet shows everyone that %(counter)s was spent, so this roll cannot be secret.")
            raise Refusal(message % {"counter": label}, code="spent_in_secret")


def settle(
    state: TableState,
    roll: Roll,
    attempt: Attempt,
    effects: Sequence[Effect],
    harm: Mapping[tuple[int, str], int] | None = None,
    *,
    is_new: bool = False,
) -> str:
    """Brings the sheets in line with the saved roll as it now stands. Returns a notice of any shortfall.

    `harm` is what its blow does, by character and counter.
    """
    rows = {} if is_new else {(row.character_id, row.kind, row.key): row for row in _rows(roll)}
    wanted: Counter[tuple[int, str, str]] = Counter()
    for (harmed, key), amount in (harm or {}).items():
        wanted[harmed, EffectKind.COUNTER, key] += amount
    for effect in _due(state, roll, attempt, effects):
        if character := _whose(roll, attempt, effect):
            wanted[character, effect.kind, effect.key] += effect.amount
    for character, kind, key in [each for each in wanted if each not in rows]:
        rows[character, kind, key] = RollEffect(roll=roll, character_id=character, kind=kind, key=key)
    changes = [(row, wanted[what]) for what, row in rows.items() if row.wanted != wanted[what]]
    notices = [_apply(state, row, amount) for row, amount in _in_order(state, changes)]
    if changes and not is_new:
        roll.refresh_from_db(fields=["effects"])  # a card may have read them already
    return " ".join(filter(None, notices))


def _rows(roll: Roll) -> list[RollEffect]:
    """Read anew: a card keeps only those that it shows."""
    rows = list(RollEffect.objects.filter(roll=roll).order_by("pk"))
    for row in rows:
        row.roll = roll
    return rows


def _due(state: TableState, roll: Roll, attempt: Attempt, effects: Sequence[Effect]) -> Iterator[Effect]:
    """A cost is paid at once. Any other effect waits until the table may know what the sheet would tell."""
    if roll.voided:
        return
    yield from roll.rules.costs(attempt)
    parts = visibility.table_parts(state.viewer, roll)
    for effect in effects:
        may_show = (Part.DICE in parts or roll.hides_ratings) if effect.tells_total else Part.OUTCOME in parts
        if may_show:
            yield effect


def _whose(roll: Roll, attempt: Attempt, effect: Effect) -> int | None:
    if not effect.on:
        return roll.character_id
    named = Character.objects.filter(campaign=roll.campaign_id, uid=attempt.inputs.get(effect.on, ""))
    return named.values_list("pk", flat=True).first()


def _in_order(state: TableState, changes: list[tuple[RollEffect, int]]) -> list[tuple[RollEffect, int]]:
    """What goes comes before what arrives. A maximum falls after its counter, and rises before it."""
    maximums = {counter.maximum for counter in state.spec.counters}
    falls = [(row, amount) for row, amount in changes if amount < row.wanted]
    rises = [(row, amount) for row, amount in changes if amount > row.wanted]
    falls.sort(key=lambda change: change[0].key in maximums)
    rises.sort(key=lambda change: change[0].key not in maximums)
    return falls + rises


def _apply(state: TableState, row: RollEffect, wanted: int) -> str:
    notice = ""
    if row.kind == EffectKind.COUNTER:
        notice = _move_counter(state, row, wanted)
    else:
        row.applied = wanted  # a pip is nothing but its row
    if row.kind == EffectKind.TAG:
        afflicting.set_tag(state.viewer, row.character, row.roll.uid, row.key if wanted else None)
    row.wanted = wanted
    row.save()
    return notice


def _move_counter(state: TableState, row: RollEffect, wanted: int) -> str:
    roll, character = row.roll, Character.objects.get(pk=row.character_id)  # an earlier row may have changed it
    owed = max(0, wanted - _kept_from_other_answers(row)) if wanted > 0 else wanted
    is_damage = bool(roll.stored_blow) and row.character_id != roll.character_id
    if is_damage:
        _trade_with_later_blows(row, owed, left=character.stats.get(row.key) or 0)
    due = owed - row.applied
    moved = editing.shift(state.viewer, character, row.key, due, roll=roll.uid)
    row.applied += moved
    if not roll.moves_counters:
        roll.moves_counters = True
        Roll.objects.filter(pk=roll.pk).update(moves_counters=True)
    if moved == due or (is_damage and due < 0):  # damage just stops at 0
        return ""
    message = _("%(name)s, %(counter)s: %(due)+d was due, but only %(moved)+d fitted between 0 and the maximum.")
    label = field_label(row.key, state.catalog)
    return message % {"name": character.name, "counter": label, "due": due, "moved": moved}


def _trade_with_later_blows(row: RollEffect, wanted: int, *, left: int) -> None:
    """Blows take hit points in their order. What this one gives back goes first to a later one that stopped at 0, and
    what it cannot find on the sheet it takes from the latest."""
    if row.pk is None:
        return
    blows = RollEffect.objects.filter(character=row.character_id, key=row.key, roll__stored_blow__isnull=False)
    for later in blows.filter(pk__gt=row.pk, wanted__lt=0).order_by("pk" if wanted > row.applied else "-pk"):
        due = wanted - row.applied
        share = min(due, later.applied - later.wanted) if due > 0 else max(min(due + left, 0), later.applied)
        if share:
            row.applied, later.applied = row.applied + share, later.applied - share
            later.save(update_fields=["applied"])


def _kept_from_other_answers(row: RollEffect) -> int:
    """A point that was spent before its roll was voided still counts as that call's one gain."""
    roll = row.roll
    if roll.call_id is None:
        return 0
    others = Roll.objects.filter(call=roll.call_id, character=roll.character_id).exclude(pk=roll.pk)
    gains = RollEffect.objects.filter(roll__in=others, character=row.character_id, key=row.key, applied__gt=0)
    return gains.aggregate(kept=Sum("applied"))["kept"] or 0


def is_overspent(state: TableState, roll: Roll, attempt: Attempt) -> bool:
    """Counts only what the whole table knows of, since the table may come to read this card."""
    pips = [cost.key for cost in roll.rules.costs(attempt) if cost.kind == EffectKind.PIP]
    if not pips:
        return False
    known = Roll.objects.filter(visibility.rolls_known_to(Viewer(state.campaign)), number__lt=roll.number)
    earlier = known.filter(fight=roll.fight_id, round=roll.round, character=roll.character_id)
    spent = RollEffect.objects.filter(roll__in=earlier, kind=EffectKind.PIP, applied__lt=0)
    return any(spent.filter(key=pip).count() >= (attempt.stats.get(pip) or 0) for pip in pips)


def pips_spent(roll: Roll) -> list[str]:
    spent = RollEffect.objects.filter(roll=roll, kind=EffectKind.PIP, applied__lt=0)
    return list(spent.values_list("key", flat=True)) if roll.round else []
