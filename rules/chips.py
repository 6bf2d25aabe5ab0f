"""A table rule: a condition, a situation or a piece of gear gives something to checks, and is named on each of them."""

from collections.abc import Iterable
from dataclasses import asdict, replace

from rules.attempts import CHIP, Attempt, Chip, Gives, Modifier
from rules.inputs import Input
from rules.spec import Spec
from rules.system import System
from rules.values import Number
from rules.words import Phrase, Words, phrase, signed

MAX_AMOUNT = 20
MAX_SKILLS = 20
MAX_NAMED = 30  # on one card; the rest count all the same


def givable(spec: Spec) -> dict[str, Input]:
    return {each.key: each for each in spec.inputs if each.favour and each.modes}


def amounts(each: Input) -> Number:
    assert isinstance(each.values, Number)
    return Number(max(each.values.least, -MAX_AMOUNT), min(each.values.most, MAX_AMOUNT))


def is_possible(spec: Spec, gives: Gives) -> bool:
    each = givable(spec).get(gives.input)
    return bool(each and gives.amount and amounts(each).accepts(gives.amount) and len(gives.skills) <= MAX_SKILLS)


def is_harmful(spec: Spec, gives: Gives) -> bool:
    each = givable(spec).get(gives.input)
    return each is not None and each.favour * gives.amount < 0


def label(spec: Spec, gives: Gives) -> Words:
    """«Помеха», «Помеха ×2» or «Бонус +2»."""
    each = givable(spec).get(gives.input)
    if each is None:  # the rules have been edited since
        return Words("no effect", "без эффекта")
    if each.unit:
        return each.unit if gives.amount == 1 else each.unit.around(f"{{}} ×{gives.amount}")
    return each.label.around(f"{{}} {signed(gives.amount)}")


def fitting(system: System, attempt: Attempt) -> list[Chip]:
    """Those of the attempt's chips that are about this check, whether or not they count in it."""
    if not attempt.chips or system.is_bare_number(attempt):
        return []
    taken = {key for key, each in givable(system.spec).items() if each.applies is None or each.applies(attempt)}
    return [chip for chip in attempt.chips if chip.gives.input in taken and chip.gives.covers(attempt.skill)]


def with_chips(system: System, attempt: Attempt, chips: Iterable[Chip]) -> Attempt:
    """The attempt with these chips in place of its own, and with the modifiers that they bring to its skill."""
    attempt = replace(attempt, chips=tuple(chips))
    given = (Modifier(chip.gives.input, chip.gives.amount, CHIP) for chip in fitting(system, attempt) if chip.counts)
    return replace(attempt, modifiers=(*attempt.without(CHIP).modifiers, *given))


def phrases(system: System, attempt: Attempt, *, secret: bool) -> list[Phrase]:
    """For a card: the open chips, or the secret ones."""
    chips = [chip for chip in fitting(system, attempt) if chip.is_secret == secret]
    named = [_phrase(system.spec, chip) for chip in chips]
    if len(named) <= MAX_NAMED:
        return named
    return [*named[:MAX_NAMED], phrase("more_chips", count=len(named) - MAX_NAMED)]


def _phrase(spec: Spec, chip: Chip) -> Phrase:
    if chip.is_secret:
        code = "secret_chip" if chip.counts else "reminder"
    else:
        code = ("harmful_chip" if is_harmful(spec, chip.gives) else "chip") if chip.counts else "waived_chip"
    return phrase(code, name=chip.name, gives=asdict(label(spec, chip.gives)))
