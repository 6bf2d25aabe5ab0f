from pathlib import Path

from rules import health
from rules.advantages import ONE_ADVANTAGE
from rules.d10 import inputs, words
from rules.d10.tables import MAX_RATING, NEVER_CRITS, Kind
from rules.outcomes import Tone, plain_outcomes
from rules.spec import ATTRIBUTE, Counter, Defence, ImportWords, Ladder, Skills, Spec, Switch
from rules.values import Flag, Number, Parameter
from rules.words import Words

POINTS = Counter("points", Words("СТР", "СТР"), is_spent=True)
TIRED = Switch("tired", Words("Fatigue", "Усталость"), is_burden=True)
PIPS = {"actions": Words("Actions", "Действия"), "reactions": Words("Reactions", "Реакции")}
PER_ROUND = Words("Per round; a table rule.", "За раунд; правило стола.")
CRIT_THRESHOLD = Parameter(
    "crit_threshold",
    Words("Crit threshold", "КритСложность"),
    Number(0, NEVER_CRITS),
    help=Words("The die must exceed it. Blank: no crits.", "Куб должен её превысить. Пусто — без критов."),
)

SWITCHES = {
    "two_disadvantages_roll_three": Words(
        "Two Disadvantages keep the worst of three dice", "Две Помехи: худший из трёх кубов"
    ),
    "fatigue_hits_attribute": Words(
        "Tired or wounded, a 9 fumbles an attribute check too",
        "При усталости или ране 9 — тоже КритНеудача в проверке характеристики",
    ),
    "crit_must_beat_difficulty": Words(
        "A critical success must also exceed the difficulty", "КритУспех тоже должен превысить СЛЖ"
    ),
}
AUTO_SUCCESS_COST = Parameter(
    "auto_success_cost", Words("СТР spent on an automatic success", "Сколько СТР стоит Автоуспех"), Number(1, 99), 1
)

SKILLS = Skills(
    kinds={"skill": Words("Skill", "Навык"), ATTRIBUTE: Words("Attribute", "Характеристика")},
    rating=Number(0, MAX_RATING),
    ratings_by_kind={ATTRIBUTE: Number(1, MAX_RATING)},
    flat=Parameter("flat", Words("Bonus", "Бонус"), Number(-MAX_RATING, 2 * MAX_RATING)),
    catalog=Path(__file__).with_name("skills.csv"),
    shares_catalog=False,
)

IMPORT_WORDS = ImportWords(
    kinds={
        "skill": "навыки, умения, скиллы, skills",
        ATTRIBUTE: "характеристики, атрибуты, статы, хар-ки, хары, attributes, stats, characteristics, abilities",
    },
    stats={
        health.HIT_POINTS.key: f"{health.WRITTEN_AS}, здоровье, health",
        "crit_threshold": "критсложность, крит. сложность, критическая сложность, крит. слж, критслж, крит, crit",
        "actions": "действия, действий",
        "reactions": "реакции, реакций",
        "tired": "усталость, устал, устала, tired, fatigued",
    },
    attributes=(
        "интеллект, мудрость, харизма, телосложение, intelligence, intellect, wisdom, charisma, constitution, dexterity"
    ),
)

SPEC = Spec(
    key="d10",
    name=Words("d10 against difficulty", "d10 против СЛЖ"),
    summary=Words(
        "d10 + skill + attribute must exceed the difficulty.",
        "d10 + навык + характеристика должны превысить сложность.",
    ),
    table_rules=(*(Parameter(key, label, Flag(), False) for key, label in SWITCHES.items()), AUTO_SUCCESS_COST),
    skills=SKILLS,
    stats=(
        *health.STATS,
        CRIT_THRESHOLD,
        POINTS.stat,
        *(Parameter(key, label, Number(0, 9), 1, help=PER_ROUND) for key, label in PIPS.items()),
        TIRED.stat,
    ),
    counters=(health.HIT_POINTS, POINTS),
    health=health.HIT_POINTS,
    switches=(TIRED,),
    import_words=IMPORT_WORDS,
    inputs=inputs.ALL,
    outcomes=plain_outcomes(Tone.CRIT_SUCCESS, Tone.SUCCESS, Tone.FAILURE, Tone.CRIT_FAILURE, Tone.NEUTRAL),
    phrases=words.PHRASES,
    ladder=Ladder(inputs.DIFFICULTY.key, words.RUNGS, usual=15),
    reward=ONE_ADVANTAGE,
    pips=PIPS,
    waiver=inputs.WAIVED.key,
    defence=Defence("dodge", inputs.DIFFICULTY.key, {inputs.KIND.key: Kind.DEFENCE.value}, inputs.REACTION.key),
)
