"""A free roll: a formula's total, with no verdict. It is the same in every system."""

from collections.abc import Iterator

from rules.dice.formulas import Formula, Thrown
from rules.dice.names import Dice
from rules.outcomes import Tone
from rules.results import Result, ShownDie
from rules.words import Phrase, phrase

GROUP = "free"


def resolve(formula: Formula, dice: Dice) -> Result:
    thrown = formula.throw(dice, GROUP)
    counts_hits = all(term.hits and abs(term.factor) == 1 for term in formula.terms)
    return Result(
        dice=shown_dice(thrown),
        terms=list(terms_of(thrown)),
        total=thrown.total,
        tags=[phrase("name", name=str(formula))],  # with the dice, since an NPC's formula is one of its numbers
        outcome=Tone.NEUTRAL.value,
        label=phrase("free_hits" if counts_hits else "free_total", total=thrown.total),
    )


def shown_dice(thrown: Thrown) -> list[ShownDie]:
    return [
        ShownDie(
            name,
            die.term.sides,
            face,
            die.is_kept,
            is_hit=bool(die.term.hits and die.term.worth(face)),
            has_exploded=name != die.names[-1],
            is_fate=die.term.is_fate,
        )
        for die in thrown.dice
        for name, face in zip(die.names, die.faces, strict=True)
    ]


def terms_of(thrown: Thrown) -> Iterator[tuple[Phrase, int]]:
    """They add up to the total."""
    for term, dice in zip(thrown.formula.terms, thrown.by_term, strict=True):
        if term.hits or term.is_fate or abs(term.factor) > 1:
            code, spelt = "hits_of" if term.hits else "name", str(term)[1:]
            yield phrase(code, name=spelt), sum(die.value for die in dice)
        else:
            for die in dice:
                if die.is_kept:
                    yield phrase("name", name=term.die_name + "!" * (len(die.faces) > 1)), die.value
    if thrown.formula.bonus:
        yield phrase("bonus"), thrown.formula.bonus
