"""What a roll spent or gave, kept on the roll so that a correction can put it right.

`Roll.effects` holds `{"counters": {stat: {"wanted", "applied"}}, "tag": code}`. The two differ where 0 or a
maximum stood in the way.
"""

from django.utils.translation import gettext as _

from campaigns import visibility
from campaigns.refusals import Refusal
from campaigns.visibility import Part
from characters import editing
from characters.history import field_label
from characters.models import Character
from characters.systems import HIT_POINTS
from rolls.checks.judging import attempt_of
from rolls.models import Roll
from rolls.state import TableState
from rolls.systems import Attempt, Effects

# What the GM can apply a bare number to. A new maximum comes filled.
HEALS = {"current": (HIT_POINTS.key,), "maximum": (HIT_POINTS.maximum, HIT_POINTS.key)}


def require_affordable(state: TableState, roll: Roll, attempt: Attempt) -> None:
    for key, amount in state.system.effects(attempt, None).counters.items():
        label, left = field_label(key, state.catalog), attempt.ratings.stats.get(key) or 0
        if left + amount < 0:
            raise Refusal(_("%(counter)s: not enough, %(value)d left.") % {"counter": label, "value": left})
        if not roll.hides_ratings and Part.DICE not in visibility.table_parts(state.viewer, roll):
            raise Refusal(
                _("The sheet shows everyone that %(counter)s was spent, so this roll cannot be secret.")
                % {"counter": label}
            )


def _wanted(state: TableState, roll: Roll) -> Effects:
    if roll.voided or not roll.skill:
        return Effects()
    parts = visibility.table_parts(state.viewer, roll)
    wanted = state.system.effects(attempt_of(state, roll), roll.outcome if Part.OUTCOME in parts else None)
    if "heals" in roll.conditions and roll.receipt["gm"]["may_heal"] and (Part.DICE in parts or roll.hides_ratings):
        wanted.counters.update(dict.fromkeys(HEALS[roll.conditions["heals"]], roll.receipt["dice"]["total"]))
    return wanted


def set_tag(state: TableState, roll: Roll, code: str | None) -> None:
    if code != roll.effects.get("tag") and (uid := roll.conditions.get("target")):
        editing.set_tag(state.viewer, Character.objects.get(campaign=state.campaign, uid=uid), roll.uid, code)
        roll.effects["tag"] = code


def settle(state: TableState, roll: Roll) -> str:
    """Brings the sheets in line with the roll as it now stands. Returns a notice of any shortfall."""
    wanted = _wanted(state, roll)
    set_tag(state, roll, wanted.tag)
    done = roll.effects.get("counters", {})
    amounts = {key: wanted.counters.get(key, 0) for key in (*wanted.counters, *done)}
    changed = [key for key, amount in amounts.items() if amount != done.get(key, {}).get("wanted", 0)]
    # A maximum goes up before its counter, and down after it.
    changed.sort(key=lambda key: (key == HIT_POINTS.maximum) != (amounts[key] > done.get(key, {}).get("wanted", 0)))
    return " ".join(filter(None, [_move(state, roll, key, amounts[key]) for key in changed]))


def _move(state: TableState, roll: Roll, key: str, wanted: int) -> str:
    character = Character.objects.get(pk=roll.character_id or 0)
    counters = roll.effects.setdefault("counters", {})
    applied = counters.get(key, {}).get("applied", 0)
    due = (max(0, wanted - _kept_from_voided(roll, key)) if wanted > 0 else wanted) - applied
    value = editing.shifted(state.viewer, character, key, due)
    moved = value - (character.stats.get(key) or 0)
    changes: dict[str, int | None] = {key: value}
    if key == HIT_POINTS.maximum:
        changes = {key: value or None, HIT_POINTS.key: min(value, character.stats.get(HIT_POINTS.key) or 0)}
    editing.record(state.viewer, character, changes, roll=roll.uid)
    counters[key] = {"wanted": wanted, "applied": applied + moved}
    if moved == due:
        return ""
    message = _("%(name)s, %(counter)s: %(due)+d was due, but only %(moved)+d fitted between 0 and the maximum.")
    return message % {"name": character.name, "counter": field_label(key, state.catalog), "due": due, "moved": moved}


def _kept_from_voided(roll: Roll, key: str) -> int:
    """A point that was spent before its roll was voided still counts as that call's one gain."""
    if roll.call_id is None:
        return 0
    others = Roll.objects.filter(call=roll.call_id, character=roll.character_id).exclude(pk=roll.pk)
    return sum(
        max(0, each.get("counters", {}).get(key, {}).get("applied", 0))
        for each in others.values_list("effects", flat=True)
    )
