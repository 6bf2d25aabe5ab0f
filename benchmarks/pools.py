"""What a GM's own rules cost: a roll of many dice beside a d10 roll, and the odds of each preset."""

from benchmarks.audiences import watching
from benchmarks.figures import Figures
from benchmarks.growth import compare
from benchmarks.installs import Install
from benchmarks.people import Table

DICE = 15
DIE = 'role="img" aria-label="d10:'


async def own_rules(install: Install, plain: Table, pooled: Table, samples: int) -> Figures:
    async with watching([plain, pooled], len(plain.people)) as (one, many):
        rolls = await compare(one.roll, many.roll, samples)
        if many.reply.text.count(DIE) != DICE:
            raise RuntimeError(f"The pool's card does not have {DICE} dice")
    odds = await install.call("benchmarks.own_rules.odds_ms")
    return {
        "pool_ratio": rolls["ratio"],
        "preset_odds_ms": max(odds.values()),
        "pool": {"d10": rolls["short"], "pool": rolls["long"]},
        "odds_ms": odds,
    }
