"""The account of a step-die check."""

from rolls.receipts import Phrase, Receipt, phrase
from rolls.systems import Attempt, Luck
from rules import notation
from rules.checks import Outcome, Result
from rules.step import play
from rules.step.check import Check
from rules.step.tables import TARGET, Hook

HANDS = ("main_hand", "off_hand")


def explain(receipt: Receipt, attempt: Attempt, check: Check, result: Result, luck: Luck) -> None:
    dice, target, verdict = receipt["dice"], receipt["target"], receipt["outcome"]
    if not check.dice:
        dice["dice"] = [{"sides": 0, "face": 0, "kept": True, "source": "fixed"}]
    if check.is_bare_number:
        dice["tags"] = [tag for tag in dice["tags"] if tag["code"] == "typed"]  # Advantages do nothing here
    elif check.dice:
        target["value"] = TARGET
    dice["notes"] += steps(check)
    target["reason"] = phrase(result.reason, die=check.final_die, kept=result.kept)
    outcome = verdict["outcome"]  # the GM may have ruled otherwise than the die
    if check.hook == Hook.CORRUPTION:
        if check.dice:  # "4+ was needed" would make it sound good
            target["reason"] = phrase("neutral", die=check.final_die, kept=result.kept)
        verdict["label"] = phrase("reached_neutral" if outcome == Outcome.SUCCESS else "missed_neutral")
    verdict["notes"] += _consequences(attempt, check, outcome)
    if check.hook == Hook.AMBIDEXTERITY and all(hand in luck.extra for hand in HANDS):
        dice["notes"].append(_damage(attempt, outcome, luck))
    if not luck.typed and check.hook != Hook.CORRUPTION and play.advantage_rescues(check, luck.draws):
        receipt["gm"]["notes"].append(phrase("saved_by_advantage"))
    receipt["gm"]["may_heal"] = outcome == Outcome.VALUE


def steps(check: Check) -> list[Phrase]:
    """The shield's step stands apart from the Advantages'."""
    notes = []
    if check.shield and check.hook == Hook.PARRY:
        notes.append(phrase("shield", before=check.skill_die, after=check.shielded_die))
    if check.net:
        notes.append(
            phrase("stepped_up" if check.net > 0 else "stepped_down", before=check.shielded_die, after=check.final_die)
        )
    return notes


def _consequences(attempt: Attempt, check: Check, outcome: str) -> list[Phrase]:
    if play.feint_lands(check.hook, outcome) or check.hook == Hook.PRAYER:
        return [phrase(check.hook)]
    if check.hook == Hook.NONLETHAL:
        return [phrase("still_lethal")]
    return [phrase("not_at_camp")] if check.hook == Hook.LUCK and not attempt.at_camp else []


def _damage(attempt: Attempt, outcome: str, luck: Luck) -> Phrase:
    main_dice, off_dice = (attempt.conditions[hand] for hand in HANDS)
    main, off = (notation.parse(attempt.conditions[hand]).total(luck.extra[hand]) for hand in HANDS)
    damage = play.damage_dealt(outcome, main, off)
    if outcome != Outcome.SUCCESS:
        return phrase("main_hand", damage=damage, main_dice=main_dice)
    return phrase("both_hands", damage=damage, main=main, off=off, main_dice=main_dice, off_dice=off_dice)
