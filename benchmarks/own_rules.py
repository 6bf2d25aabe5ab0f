"""The odds of each preset, with nothing cached. It runs in a process of its own."""

from dataclasses import replace
from time import perf_counter

from rules.own import engine, fold, hand
from rules.own.definition import Definition
from rules.own.presets import presets
from rules.own.rule import Rule
from rules.own.survey import usual_setup

CACHES = (engine._known, fold._known, hand.spread_of, hand._percentiles)
SAMPLES = 3


def odds_ms() -> dict[str, float]:
    """By preset: the slowest of its kinds of check."""
    return {
        key: round(1000 * max(_seconds(preset.rules, rule) for rule in preset.rules.checks), 2)
        for key, preset in presets().items()
    }


def _seconds(definition: Definition, rule: Rule) -> float:
    """At the largest rating, with every Advantage and all of the second colour."""
    setup = usual_setup(definition, rule, definition.ratings_for(rule)[-1], rule.advantage.most)
    times = []
    for _ in range(SAMPLES):
        for cache in CACHES:
            cache.cache_clear()
        fresh = replace(setup, second=rule.second.count if rule.second else 0)
        start = perf_counter()
        engine.odds(fresh)
        times.append(perf_counter() - start)
    return sorted(times)[SAMPLES // 2]
