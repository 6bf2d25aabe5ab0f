"""What can be entered for a check under a GM's own rules.

Every revision declares the same keys, since an open call outlives a change of rules. What a revision has no use for
is on no form.
"""

from collections.abc import Callable
from dataclasses import replace

from rules import again
from rules.advantages import ADVANTAGES, DISADVANTAGES
from rules.attempts import Attempt
from rules.dice.names import CHECK
from rules.inputs import TARGET, Input, Join, Mode, Setter, modes_but
from rules.own.definition import Definition
from rules.own.hand import ADVANTAGE, SECOND, TENS
from rules.own.limits import MAX_DICE, MAX_NUMBER
from rules.own.rule import Rule
from rules.own.throwing import die_key
from rules.values import Choice, Choices, Number, Partner, Someone, Text
from rules.words import Words

ANY_NUMBER = Number(-MAX_NUMBER, MAX_NUMBER)
SET_BY_THE_CALL = modes_but(Mode.ANSWER)
DIE_KEYS = [die_key(group, place) for group in (CHECK, SECOND, ADVANTAGE, TENS) for place in range(MAX_DICE)]

DIFFICULTY = Input(
    "difficulty",
    Words("Difficulty", "Сложность"),
    ANY_NUMBER,
    setter=Setter.TRUSTED,
    is_secret=True,
    modes=SET_BY_THE_CALL,
)
BONUS = Input(
    "bonus", Words("Bonus", "Бонус"), ANY_NUMBER, 0, setter=Setter.TRUSTED, join=Join.ADD, favour=1, is_rare=True
)
KIND = Input("kind", Words("Kind of check", "Вид проверки"), Text(), is_rare=True, modes=SET_BY_THE_CALL)
PARTNER = Input("attribute", Words("Attribute", "Характеристика"), Partner(), "", is_rare=True, modes=SET_BY_THE_CALL)
AIM = Input(TARGET, Words("Target", "Цель"), Someone(), "", is_rare=True, modes=modes_but(Mode.CALL))
# The dice that were rolled again. That is an action of its own, so no form of a check has this.
AGAIN = Input(
    again.AGAIN,
    Words("Rolled again", "Переброс"),
    Choices({key: Words.alike(key) for key in DIE_KEYS}),
    [],
    modes=frozenset(),
)


def rule_for(definition: Definition, attempt: Attempt) -> Rule:
    """The kind of check that was chosen, or the skill's usual one, or its group's."""
    skill = attempt.skill
    return definition.rule(KIND.of(attempt) or "", skill.hook, definition.group(skill.kind).check)


def adds_attribute(definition: Definition, attempt: Attempt) -> bool:
    """A quick NPC's number is the whole rating."""
    is_flat = attempt.rating is None and attempt.flat is not None
    return definition.group(attempt.skill.kind).adds_attribute and not is_flat


def _unused(each: Input) -> Input:
    return replace(each, modes=frozenset(), is_secret=False, favour=0)


def inputs_of(definition: Definition) -> tuple[Input, ...]:
    checks, ladder = definition.checks, definition.difficulties

    def where(each: Input, is_used: Callable[[Rule], bool]) -> Input:
        return each if any(map(is_used, checks)) else _unused(each)

    kinds = replace(KIND, values=Choice({rule.key: rule.name.words for rule in checks}))
    partner = replace(PARTNER, applies=lambda attempt: adds_attribute(definition, attempt))
    return (
        where(
            replace(DIFFICULTY, assumed=ladder.usual if ladder.is_assumed else None), lambda rule: rule.takes_difficulty
        ),
        *(where(each, lambda rule: rule.advantage.does != "nothing") for each in (ADVANTAGES, DISADVANTAGES)),
        BONUS,
        kinds if len(checks) > 1 else _unused(kinds),
        partner,
        AIM,
        AGAIN,
    )
