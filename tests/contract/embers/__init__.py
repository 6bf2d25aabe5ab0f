"""A whole rule system, as unlike the rulebooks as it can be: no hit points, no Advantages, and no one die that counts.

A knack is a number of d6. A six is thrown again, and each five or six is a hit. More hits than are needed is a triumph,
which heats its target; exactly as many is a scrape.
"""

from dataclasses import dataclass
from pathlib import Path

from rules.dice.names import CHECK, DieName
from rules.dice.pools import Die, Pool
from rules.inputs import TARGET, Input, Join, Mode, Setter, modes_but
from rules.outcomes import NamedOutcome, Tone
from rules.results import Effect, EffectKind, Result, ShownDie
from rules.spec import Counter, Skills, Spec
from rules.system import System
from rules.values import Number, Parameter, Someone
from rules.words import Words, phrase

EXPLODING_D6 = Die(6, explosions=3)
HEAT = Counter("heat", Words("Heat", "Жар"))
HITS_ON = Parameter("hits_on", Words("A hit is", "Удача от"), Number(4, 6), 5)
EXTRA = Input("extra", Words("Extra dice", "Лишние кубы"), Number(0, 9), 0, setter=Setter.TRUSTED, join=Join.ADD)
NEEDED = Input(
    "needed",
    Words("Hits needed", "Нужно удач"),
    Number(1, 30),
    1,
    setter=Setter.TRUSTED,
    is_secret=True,
    modes=modes_but(Mode.ANSWER),
)
AIM = Input(TARGET, Words("Target", "Цель"), Someone(), "", is_rare=True, modes=modes_but(Mode.CALL))


@dataclass(frozen=True)
class CountHits:
    least: int

    def __call__(self, hits, throw):
        return hits + sum(face >= self.least for face in throw)


@dataclass(frozen=True)
class Check:
    pool: Pool
    needed: int
    ruled: str

    @property
    def dice(self):
        return tuple(die.sides for die in self.pool.dice)

    def outcome(self, hits):
        return "triumph" if hits > self.needed else "scrape" if hits == self.needed else "miss"

    def odds(self):
        return self.pool.odds(self.outcome)

    def resolve(self, dice):
        throws = self.pool.throw(dice)
        hits = self.pool.read(throws)
        outcome = self.ruled or self.outcome(hits)
        return Result(
            dice=[
                ShownDie(DieName(CHECK, place, depth), 6, face)
                for place, throw in enumerate(throws)
                for depth, face in enumerate(throw)
            ],
            total=hits,
            target=self.needed,
            reason=phrase("hits", hits=hits, needed=self.needed),
            outcome=outcome,
            effects=[Effect(EffectKind.COUNTER, HEAT.key, 1, on=TARGET)] if outcome == "triumph" else [],
        )


class Embers(System):
    spec = Spec(
        key="embers",
        name=Words("Embers", "Угли"),
        summary=Words("A pool of exploding d6 counts its hits.", "Горсть взрывающихся d6 считает удачи."),
        table_rules=(HITS_ON,),
        skills=Skills(
            kinds={"knack": Words("Knack", "Сноровка")},
            rating=Number(1, 20),
            flat=Parameter("flat", Words("Dice", "Кубы"), Number(1, 20)),
            catalog=Path(__file__).with_name("skills.csv"),
        ),
        stats=(HEAT.stat,),
        counters=(HEAT,),
        inputs=(NEEDED, EXTRA, AIM),
        outcomes={
            "triumph": NamedOutcome(Words("Triumph", "Триумф"), Tone.SUCCESS),
            "scrape": NamedOutcome(Words("Scrape", "Впритык"), Tone.PARTIAL),
            "miss": NamedOutcome(Words("Miss", "Мимо"), Tone.FAILURE),
        },
        phrases={"hits": Words("Hits: %(hits)d of %(needed)d.", "Удач: %(hits)d из %(needed)d.")},
    )

    def check(self, attempt):
        count = (attempt.rating or attempt.flat or 1) + EXTRA.of(attempt)
        pool = Pool((EXPLODING_D6,) * count, 0, CountHits(self.table_rules[HITS_ON.key]))
        return Check(pool, NEEDED.of(attempt), attempt.rulings.outcome)
