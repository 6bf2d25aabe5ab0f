from pathlib import Path

from rules import health
from rules.advantages import ADVANTAGES, DISADVANTAGES, ONE_ADVANTAGE
from rules.attempts import Attempt
from rules.health import HIT_POINTS
from rules.inputs import TARGET, Input, Mode, modes_but
from rules.outcomes import Tone, plain_outcomes
from rules.spec import POINTS, Counter, ImportWords, Skills, Spec, Switch, Use
from rules.step.tables import FEINTS, LADDER, Hook, Kind
from rules.step.words import PHRASES
from rules.values import Choice, Formula, Parameter, Someone
from rules.words import Words

LUCK = Counter("luck", Words("Luck", "Удача"), "max_luck", is_spent=True)
SHIELD = Switch("shield", Words("Shield", "Щит"))
DICE = Choice({die: Words.alike(f"d{die}") for die in (*LADDER[1:], 0)})


def _is_feint(attempt: Attempt) -> bool:
    return attempt.skill.hook in FEINTS


def _is_two_handed(attempt: Attempt) -> bool:
    return attempt.skill.hook == Hook.AMBIDEXTERITY


AIM = Input(TARGET, Words("Target", "Цель"), Someone(), "", modes=modes_but(Mode.CALL), applies=_is_feint)
HANDS = tuple(
    Input(key, label, Formula(), "", modes=modes_but(Mode.CALL, Mode.CORRECT), applies=_is_two_handed)
    for key, label in {
        "main_hand": Words("Main hand's damage", "Урон основной руки"),
        "off_hand": Words("Off hand's damage", "Урон второй руки"),
    }.items()
)

SKILLS = Skills(
    kinds={
        Kind.BASIC.value: Words("Basic", "Базовый"),
        Kind.SPECIAL.value: Words("Special (trained only)", "Специальный"),
        Kind.COMBAT.value: Words("Combat", "Боевой"),
        Kind.UNIQUE.value: Words("Unique (own rules)", "Особый"),
    },
    rating=DICE,
    flat=Parameter("flat", Words("Die", "Куб"), DICE),
    hooks={
        Hook.AMBIDEXTERITY.value: Words("Both hands' damage", "Урон обеих рук"),
        Hook.CORRUPTION.value: Words("Set by the GM", "Назначает мастер"),
        Hook.DISARM.value: Words("Feint: disarm", "Финт: обезоруживание"),
        Hook.HEALTH.value: Words("A bare number", "Просто число"),
        Hook.LUCK.value: Words("Restores Luck at camp", "Возвращает Удачу на привале"),
        Hook.NONLETHAL.value: Words("Feint: non-lethal damage", "Финт: нелетальный урон"),
        Hook.PARRY.value: Words("Raised by a shield", "Растёт со щитом"),
        Hook.PRAYER.value: Words("Needed for divine magic", "Нужен для божественной магии"),
        Hook.TRIP.value: Words("Feint: trip", "Финт: подсечка"),
    },
    gm_hooks=frozenset({Hook.CORRUPTION}),
    catalog=Path(__file__).with_name("skills.csv"),
)

IMPORT_WORDS = ImportWords(
    kinds={
        Kind.BASIC.value: "базовый, базовые, базовые навыки, навыки, basic, basic skills, skills",
        Kind.SPECIAL.value: "специальный, специальные, специальные навыки, special, special skills",
        Kind.COMBAT.value: "боевой, боевые, боевые навыки, бой, combat, combat skills",
        Kind.UNIQUE.value: "особый, особые, особые навыки, unique, unique skills",
    },
    stats={
        HIT_POINTS.key: health.WRITTEN_AS,
        LUCK.key: "удача, очки удачи, пункты удачи, luck points",
        SHIELD.key: "щит",
    },
    # A bare 0 could mean d0 or "untrained", which is d4 for most skills.
    rating=r"(?:1? ?[dдкk] ?|(?!0))(?P<number>\d{1,9})(?:[.,]0+)?",
)

SPEC = Spec(
    key="step",
    name=Words("Step dice", "Ступени кубов"),
    summary=Words(
        "Each skill is a die from d4 to d12; 4 or more succeeds.", "Каждый навык — куб от d4 до d12; 4 и выше — успех."
    ),
    skills=SKILLS,
    stats=(
        *health.STATS,
        Parameter(
            LUCK.maximum,
            Words("Maximum Luck", "Максимум Удачи"),
            POINTS,
            help=Words("A table rule. Blank: no maximum.", "Правило стола. Пусто — без максимума."),
        ),
        LUCK.stat,
        SHIELD.stat,
    ),
    counters=(HIT_POINTS, LUCK),
    health=HIT_POINTS,
    switches=(SHIELD,),
    tags={
        Hook.DISARM.value: Words("no weapon", "без оружия"),
        Hook.NONLETHAL.value: Words("non-lethal damage", "нелетальный урон"),
        Hook.TRIP.value: Words("on the ground", "на земле"),
    },
    import_words=IMPORT_WORDS,
    inputs=(ADVANTAGES, DISADVANTAGES, AIM, *HANDS),
    outcomes=plain_outcomes(Tone.SUCCESS, Tone.FAILURE, Tone.NEUTRAL),
    phrases=PHRASES,
    reward=ONE_ADVANTAGE,
    uses={
        "heal-current": Use(Words("Add to hit points", "Прибавить к хитам"), (HIT_POINTS.key,)),
        "heal-maximum": Use(
            Words("Add to the maximum", "Прибавить к максимуму"), (HIT_POINTS.maximum, HIT_POINTS.key)
        ),  # it comes filled
    },
    camp_hook=Hook.LUCK,
)
