"""A real throw of a check's dice, with those that were rolled again."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain

from rules.dice.names import AGAIN, CHECK, Dice, DieName
from rules.dice.pools import Die, Throw
from rules.own.engine import Setup, Verdict
from rules.own.fold import Tally
from rules.own.hand import SECOND, TENS, Reader, percentile
from rules.results import ShownDie


@dataclass(frozen=True)
class Thrown:
    """One die on the table."""

    reader: Reader
    place: int  # in its group
    throw: Throw
    earlier: Throw = ()  # what it showed before it was rolled again

    @property
    def key(self) -> str:
        return die_key(self.reader.group, self.place)

    def shown(self, *, is_kept: bool, marks_hits: bool, is_percentile: bool = False) -> list[ShownDie]:
        reader = self.reader
        throws = {reader.group: self.earlier, reader.group + AGAIN: self.throw}
        if not self.earlier:
            throws = {reader.group: self.throw}
        last = [*throws][-1]
        return [
            ShownDie(
                DieName(group, self.place, depth),
                reader.die.sides,
                face,
                is_kept=is_kept and group == last,
                is_hit=marks_hits and group == last and reader.is_hit(face),
                has_exploded=depth < len(faces) - 1,
                is_second=reader.group == SECOND,
                is_fate=(reader.die.sides, reader.lowest) == (3, -1),
                is_tens=reader.group == TENS,
                is_units=is_percentile and reader.group != TENS,
            )
            for group, faces in throws.items()
            for depth, face in enumerate(faces)
        ]


@dataclass(frozen=True)
class Fall:
    """How a check's dice fell."""

    dice: list[Thrown]
    shown: list[ShownDie]
    tally: Tally
    verdict: Verdict


def die_key(group: str, place: int) -> str:
    return f"{group}-{place}"


def readers_of(setup: Setup) -> list[Reader]:
    """The dice that are picked up. A d100 with tens dice is a units die, and then those."""
    if setup.tens:
        return [Reader(die=Die(10), group=CHECK), *[Reader(die=Die(10), group=TENS)] * setup.tens.count]
    return [*setup.pool, *setup.others]


def throw(setup: Setup, dice: Dice, again: Collection[str] = ()) -> Fall:
    """`again` holds the keys of the dice that were rolled again."""
    places: Counter[str] = Counter()
    thrown = []
    for reader in readers_of(setup):
        group, place = reader.group, places[reader.group]
        places[group] += 1
        first = reader.die.throw(dice, group, place)
        if die_key(group, place) in again:
            thrown.append(Thrown(reader, place, reader.die.throw(dice, group + AGAIN, place), first))
        else:
            thrown.append(Thrown(reader, place, first))

    if setup.tens:
        units, *tens = (each.throw[0] for each in thrown)
        number = setup.tens.number(units, tuple(tens))
        tally, _kept = setup.read([(number,)])
        kept = {0, 1 + [percentile(units, each) for each in tens].index(number)}
    else:
        tally, kept = setup.read([each.throw for each in thrown])
        kept |= set(range(len(setup.pool), len(thrown)))
    marks_hits = not setup.rule.hits_on_difficulty  # or the dice would give the difficulty away
    drawn = [
        die.shown(is_kept=at in kept, marks_hits=marks_hits, is_percentile=bool(setup.tens))
        for at, die in enumerate(thrown)
    ]
    if setup.tens:  # as a number is read
        drawn.append(drawn.pop(0))
    shown = sorted(chain(*drawn), key=lambda face: bool(face.name and face.name.is_again))
    return Fall(thrown, shown, tally, setup.judge(tally))
