"""From a definition to the `Spec` that forms, sheets, imports and campaign files go by."""

from rules import health
from rules.advantages import ONE_ADVANTAGE
from rules.outcomes import NamedOutcome, Tone, plain_outcomes
from rules.own import definition as own
from rules.own.definition import Definition, Group, in_use
from rules.own.engine import NO_VERDICT
from rules.own.inputs import ANY_NUMBER, DIFFICULTY, inputs_of
from rules.own.rule import Rule
from rules.own.sentence import read_back
from rules.own.words import PHRASES
from rules.spec import POINTS, Counter, ImportWords, Initiative, Ladder, Skills, Spec
from rules.step.spec import SPEC as STEP
from rules.values import Choice, Number, Parameter
from rules.words import Words

KEY = "own"


# A GM's keys get a prefix, so that none can meet another field of a sheet.
def counter_key(key: str) -> str:
    return f"own_{key}"


def maximum_key(key: str) -> str:
    return f"max_own_{key}"


def number_key(key: str) -> str:
    return f"number_{key}"


def outcome_key(rule: Rule, key: str) -> str:
    return key if key == NO_VERDICT else f"{rule.key}-{key}"


def spec_of(definition: Definition) -> Spec:
    sheet, difficulties = definition.sheet, definition.difficulties
    hit_points = (health.HIT_POINTS,) if sheet.hit_points else ()
    stats = _stats(definition)
    rungs = {rung.value: rung.name.words for rung in difficulties.rungs} or {difficulties.usual: DIFFICULTY.label}
    has_ladder = any(rule.takes_difficulty for rule in definition.checks)
    return Spec(
        key=KEY,
        name=definition.name.words,
        summary=read_back(definition.checks[0]).lead,
        skills=_skills(definition),
        stats=tuple(each for each, is_in_use in stats if is_in_use),
        retired_stats=tuple(each for each, is_in_use in stats if not is_in_use),
        counters=(*hit_points, *map(_counter, in_use(sheet.counters))),
        health=health.HIT_POINTS if sheet.hit_points else None,
        import_words=_import_words(definition),
        inputs=inputs_of(definition),
        outcomes=_outcomes(definition),
        phrases=PHRASES,
        initiative=Initiative(definition.initiative.skill, definition.initiative.formula),
        ladder=Ladder(DIFFICULTY.key, rungs, difficulties.usual) if has_ladder else None,
        reward=ONE_ADVANTAGE if any(rule.advantage.does != "nothing" for rule in definition.checks) else None,
    )


def _counter(counter: own.Counter) -> Counter:
    maximum = maximum_key(counter.key) if counter.has_maximum else ""
    return Counter(counter_key(counter.key), counter.name.words, maximum, is_spent=True)


def _stats(definition: Definition) -> list[tuple[Parameter, bool]]:
    """Each with whether it is in use."""
    stats = [(each, definition.sheet.hit_points) for each in health.STATS]
    for counter in definition.sheet.counters:
        name, start = counter.name.words, counter.start or None
        label = Words(f"{name.en}: maximum", f"{name.ru}: максимум")
        maximum = Parameter(maximum_key(counter.key), label, Number(1, POINTS.most), start)
        stats.append((maximum, counter.has_maximum and not counter.retired))
        stats.append((Parameter(counter_key(counter.key), name, POINTS, start), not counter.retired))
    for number in definition.sheet.numbers:
        stats.append(
            (Parameter(number_key(number.key), number.name.words, ANY_NUMBER, number.start), not number.retired)
        )
    return stats


def _values(definition: Definition, group: Group) -> Number | Choice:
    if definition.is_rated_in_dice(group):
        return Choice({sides: Words.alike(f"d{sides}") for sides in definition.ratings(group)})
    return Number(group.least, group.most)


def _skills(definition: Definition) -> Skills:
    main, groups = definition.main_group, definition.sheet.groups
    rating, reach = _values(definition, main), definition.ratings(main)
    flat = rating if isinstance(rating, Choice) else Number(reach[0], reach[-1])
    return Skills(
        kinds={group.key: group.name.words for group in in_use(groups)},
        retired_kinds={group.key: group.name.words for group in groups if group.retired},
        rating=rating,
        ratings_by_kind={group.key: _values(definition, group) for group in groups},
        flat=Parameter("flat", Words("Rating", "Значение"), flat),
        hooks={rule.key: rule.name.words for rule in definition.checks},
        hooks_are_chosen=len(definition.checks) > 1,
        shares_catalog=False,
    )


def _import_words(definition: Definition) -> ImportWords:
    stats = {health.HIT_POINTS.key: health.WRITTEN_AS} if definition.sheet.hit_points else {}
    groups = in_use(definition.sheet.groups)
    kinds = {group.key: ", ".join(group.name.names.values()) for group in groups}
    if any(map(definition.is_rated_in_dice, groups)):
        return ImportWords(kinds, stats, rating=STEP.import_words.rating)
    return ImportWords(kinds, stats)


def _outcomes(definition: Definition) -> dict[str, NamedOutcome]:
    named = [
        (outcome_key(rule, each.key), NamedOutcome(each.name.words, each.tone))
        for rule in definition.checks
        for each in rule.outcomes
    ]
    return dict(sorted(named, key=lambda each: list(Tone).index(each[1].tone))) | plain_outcomes(Tone.NEUTRAL)
