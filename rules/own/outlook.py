"""What a form and a sheet's row say of a check under a GM's own rules."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from rules.outcomes import PASSING
from rules.own.account import OwnCheck
from rules.own.definition import Definition
from rules.own.engine import Setup, odds
from rules.own.hand import SECOND, Reader
from rules.own.sentence import SIGNS
from rules.own.spec import outcome_key
from rules.own.throwing import readers_of
from rules.system import Keypad, Outlook
from rules.words import Phrase, Words, phrase, signed

MOST_FACES_SHOWN = 20

A_NUMBER = Words("Type the number, such as 42.", "Введи число, например 42.")
TENS_FIRST = Words("The tens dice first, then the units: 40 70 2.", "Сначала десятки, потом единицы: 40 70 2.")
SECOND_LAST = Words("The second colour goes after the first.", "Кубы второго цвета — после кубов первого.")
EXPLOSIONS = Words(
    "If a die explodes, its next throw goes right after it.", "Если куб взорвался, его новый бросок — сразу за ним."
)


def outlook_of(check: OwnCheck, definition: Definition) -> Outlook:
    setup = check.setup
    return Outlook(
        caption=_caption(setup),
        faces=_outcome_by_face(check),
        dice=dice_name(setup),
        keypad=_keypad(setup, check.again),
        lists_outcomes=len(setup.rule.outcomes) > 2,
        own={
            "takes_difficulty": setup.rule.takes_difficulty,
            "difficulty": setup.difficulty,
            "rungs": partial(_rungs, setup, definition),  # most who ask for an outlook draw no ladder
        },
    )


def row_of(check: OwnCheck) -> dict[str, Any]:
    setup, changes = check.setup, check.setup.rule.rating
    row: dict[str, Any] = {"chance": _chance(setup)}
    if len(check.ratings) > 1:
        (_label, own), (partner, added) = check.ratings
        row |= {"own": own, "attribute": partner["name"], "added": added}
    if changes == "size":
        return row | {"die": setup.sides, "rating": f"d{setup.sides}"}
    return row | {"rating": signed(setup.rating) if changes == "total" else str(setup.rating)}


def _chance(setup: Setup) -> Fraction | None:
    if setup.goal is None:
        return None
    return sum((each for key, each in odds(setup).items() if setup.rule.outcome(key).tone in PASSING), Fraction())


def _rungs(setup: Setup, definition: Definition) -> list[tuple[int, Words, Fraction | None]]:
    rungs = definition.difficulties.rungs
    return [(rung.value, rung.name.words, _chance(replace(setup, difficulty=rung.value))) for rung in rungs]


def _is_fate(reader: Reader) -> bool:
    return (reader.die.sides, reader.lowest) == (3, -1)


def dice_name(setup: Setup) -> str:
    """Each colour by itself: "3d6 + 2d6"."""
    if setup.tens:
        return "d100"
    sorts = Counter((each.group, "F" if _is_fate(each) else each.die.sides) for each in readers_of(setup))
    between = ", " if setup.rule.keep or setup.rule.is_opposed else " + "  # they are not added up
    return between.join(f"{count if count > 1 else ''}d{sides}" for (_group, sides), count in sorts.items())


def _keypad(setup: Setup, again: list[str]) -> Keypad:
    if setup.tens:
        return Keypad((), 0, [A_NUMBER if setup.tens.count == 1 else TENS_FIRST])
    readers = readers_of(setup)
    explodes = setup.rule.dice.explode != "never"
    hints = [SECOND_LAST] * (len({each.group == SECOND for each in readers}) > 1) + [EXPLOSIONS] * explodes
    sides = max((each.die.sides for each in readers if not _is_fate(each)), default=0)
    if sides > MOST_FACES_SHOWN:
        return Keypad((), 0, hints)
    signs = ["+", "0", "−"] if any(map(_is_fate, readers)) else []
    return Keypad([*signs, *map(str, range(1, sides + 1))], 0 if explodes else len(again or readers), hints)


def _caption(setup: Setup) -> Phrase:
    rule, dice = setup.rule, dice_name(setup) or "0"
    if setup.added and not rule.is_opposed:
        dice += f" {'−' if setup.added < 0 else '+'} {abs(setup.added)}"
    if setup.goal is None or rule.is_opposed:
        return phrase("name", name=rule.name.names if rule.is_opposed else dice)
    return phrase("needs_hits" if rule.hits else "needs", dice=dice, sign=SIGNS[rule.goal.compare], goal=setup.goal)


def _outcome_by_face(check: OwnCheck) -> dict[int, str]:
    """Only where one plain die is thrown for a verdict."""
    setup = check.setup
    if len(check.dice) != 1 or check.dice[0] > MOST_FACES_SHOWN or setup.rule.dice.explode != "never":
        return {}
    if setup.goal is None:
        return {}
    verdicts = {face: setup.judge(setup.read([(face,)])[0]) for face in range(1, check.dice[0] + 1)}
    return {face: outcome_key(setup.rule, verdict.outcome) for face, verdict in verdicts.items()}
