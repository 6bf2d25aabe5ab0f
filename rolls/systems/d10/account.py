"""The account of a d10 check."""

from campaigns.text import signed
from rolls.receipts import Phrase, Receipt, Term, phrase
from rolls.systems import Attempt, Luck
from rolls.systems.d10.checks import attribute_of, build, named_mods, uses_flat
from rules.checks import Result
from rules.d10 import play
from rules.d10.check import Check
from rules.d10.tables import SIDES, Kind


def explain(receipt: Receipt, attempt: Attempt, result: Result, luck: Luck) -> None:
    check, conditions = build(attempt), attempt.conditions
    dice, target = receipt["dice"], receipt["target"]
    if check.kind in (Kind.ATTACK, Kind.DEFENCE):
        receipt["head"]["tags"].insert(0, phrase(check.kind.value))
    if check.reaction:
        receipt["head"]["tags"].append(phrase("reaction"))
    if conditions["helper"]:
        dice["notes"].append(phrase("helper", name=conditions["helper_name"]))
    if result.kept is None:
        dice["notes"].append(_automatic(attempt))
    else:
        dice["terms"] = _terms(attempt, check, result.kept)
        if not check.dice:
            dice["dice"] = [{"sides": SIDES, "face": result.kept, "kept": True, "source": "fixed"}]
            dice["notes"].append(phrase("replaced", kept=result.kept))
        dice["notes"] += worn_notes(check)
        target["value"] = check.target
        target["label"] = None if check.rolls_under else phrase("difficulty")
        target["notes"] += _target_notes(attempt, check)
        target["reason"] = phrase(
            result.reason,
            total=result.total,
            kept=result.kept,
            target=check.target,
            needed=None if check.target is None else check.target + 1,
            threshold=check.crit_threshold,
        )
    dice["notes"].append(_cost(attempt, check))
    # With physical dice, a second die would be the app's luck and not the player's.
    rescues = [
        name
        for name in play.rescues(check, luck.draws, named_mods(conditions))
        if not (luck.typed and name == "advantage")
    ]
    receipt["gm"]["notes"] = [phrase(f"saved_by_{name}") for name in rescues]
    receipt["gm"]["defence_against"] = play.total_to_defend(check, result)


def _automatic(attempt: Attempt) -> Phrase:
    if attempt.conditions["ability"]:
        return phrase("automatic_ability", name=attempt.conditions["ability"])
    return phrase("automatic_points" if attempt.conditions["spend"] else "automatic")


def _terms(attempt: Attempt, check: Check, kept: int) -> list[Term]:
    terms: list[Term] = [{"label": phrase("die" if check.dice else "fixed"), "value": kept}]
    if check.rolls_under:
        return terms
    own = phrase("bonus") if uses_flat(attempt.ratings, attempt.line) else phrase("name", name=attempt.line.names)
    terms.append({"label": own, "value": check.skill})
    if attribute := attribute_of(attempt):
        terms.append({"label": phrase("name", name=attribute.names), "value": check.attribute})
    if check.bonus:
        terms.append({"label": phrase("bonus"), "value": check.bonus})
    return terms


def worn_notes(check: Check) -> list[Phrase]:
    if len(check.fumbles) == 1 or not check.dice:
        return []
    faces = "–".join(map(str, check.fumbles))
    return [
        phrase(code, faces=faces)
        for code, holds in (("worn_tired", check.tired), ("worn_wounded", check.wounded))
        if holds
    ]


def _target_notes(attempt: Attempt, check: Check) -> list[Phrase]:
    """How the target came to be, item by item."""
    sign = 1 if check.rolls_under else -1
    shifts = [phrase(f"mod_{name}", shift=signed(sign * mod)) for name, mod in named_mods(attempt.conditions).items()]
    if check.rolls_under:
        shifts += [phrase("flat_bonus", shift=signed(check.bonus))] if check.bonus else []
        return [phrase("attribute_value", name=attempt.line.names, value=check.attribute), *shifts] if shifts else []
    if check.base is None:
        return [phrase("unused_mods", shift=signed(-sum(check.mods)))] if shifts else []
    return [phrase("base", value=check.base), *shifts] if shifts else []


def _cost(attempt: Attempt, check: Check) -> Phrase:
    if not attempt.in_fight:
        return phrase("seconds", seconds=play.least_seconds(check))
    return phrase("waived" if attempt.conditions["waived"] else f"spent_{play.cost_in_fight(check)}")
