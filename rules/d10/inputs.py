"""What can be entered for a d10 check, and which of the sheet's numbers it takes."""

from collections.abc import Mapping

from rules.advantages import ADVANTAGES, DISADVANTAGES
from rules.attempts import Attempt
from rules.d10.play import may_help
from rules.d10.tables import MODS, Kind
from rules.d10.words import KINDS, MOD_NAMES
from rules.inputs import TARGET, Input, Join, Mode, Setter, modes_but
from rules.spec import ATTRIBUTE
from rules.values import Ally, Choice, Choices, Flag, Number, Partner, Someone, Text
from rules.words import Phrase, Words, phrase, signed

ANY_NUMBER = Number(-999, 999)
SET_BY_THE_CALL = modes_but(Mode.ANSWER)
LEFT_TO_THE_ANSWER = modes_but(Mode.CALL)


def is_attribute(attempt: Attempt) -> bool:
    return attempt.skill.kind == ATTRIBUTE


def is_skill(attempt: Attempt) -> bool:
    return not is_attribute(attempt)


def uses_flat(attempt: Attempt) -> bool:
    return attempt.rating is None and attempt.flat is not None


def adds_attribute(attempt: Attempt) -> bool:
    """A quick NPC's bonus is the whole sum."""
    return is_skill(attempt) and not uses_flat(attempt)


def own_rating(attempt: Attempt) -> int:
    return (attempt.flat if uses_flat(attempt) else attempt.rating) or 0


def _shift(attempt: Attempt, mod: str) -> Phrase:
    """A helpful МОД raises the attribute, or lowers the СЛЖ."""
    if is_attribute(attempt):
        return phrase("shifts_target", shift=signed(MODS[mod]))
    return phrase("shifts_difficulty", shift=signed(-MODS[mod]))


def _can_help(attempt: Attempt, ratings: Mapping[str, int]) -> bool:
    return may_help(ratings.get(attempt.skill.ref, 0), own_rating(attempt))


DIFFICULTY = Input(
    "difficulty",
    Words("Difficulty", "Сложность"),
    ANY_NUMBER,
    setter=Setter.TRUSTED,
    is_secret=True,
    modes=SET_BY_THE_CALL,
    applies=is_skill,
)
KIND = Input(
    "kind",
    Words("Kind of check", "Вид проверки"),
    Choice(KINDS),
    Kind.SKILL.value,
    as_chips=True,
    modes=SET_BY_THE_CALL,
    applies=is_skill,
)
PARTNER = Input(
    "attribute", Words("Attribute", "Характеристика"), Partner(), "", modes=SET_BY_THE_CALL, applies=adds_attribute
)
NAMED_MODS = Input(
    "mods",
    Words("Modifiers", "МОД"),
    Choices({name: MOD_NAMES[name] for name in MODS}, effect=_shift),
    [],
    as_chips=True,
    setter=Setter.TRUSTED,
    is_secret=True,
    join=Join.UNITE,  # so a named helper and the Help chip are one МОД
    modes=SET_BY_THE_CALL,
)
OTHER_MOD = Input(
    "other_mod",
    MOD_NAMES["other"],
    ANY_NUMBER,
    0,
    help=Words("Plus helps.", "Плюс облегчает."),
    join=Join.ADD,
    favour=1,
    setter=Setter.TRUSTED,
    is_secret=True,
    modes=SET_BY_THE_CALL,
)
BONUS = Input(
    "bonus",
    Words("Bonus", "Бонус"),
    ANY_NUMBER,
    0,
    help=Words("From an item or an ability.", "От вещи или способности."),
    join=Join.ADD,
    favour=1,
    setter=Setter.TRUSTED,
    modes=SET_BY_THE_CALL,
)
REACTION = Input("reaction", Words("As a reaction", "Реакцией"), Flag(), False)
HELPER = Input(
    "helper",
    Words("Who helps", "Кто помогает"),
    Ally(
        is_able=_can_help,
        gives=(NAMED_MODS.key, ["help"]),
        unable=Words(
            "A helper's rating must be equal or higher.", "У помощника значение должно быть таким же или выше."
        ),
        no_one_is_able=Words("No one is as skilled", "Некому: у всех навык ниже"),
    ),
    "",
    as_chips=True,
    setter=Setter.TRUSTED,
    modes=LEFT_TO_THE_ANSWER,
)
AIM = Input(TARGET, Words("Target", "Цель"), Someone(), "", as_chips=True, modes=LEFT_TO_THE_ANSWER)
SPEND = Input(
    "spend",
    Words("Automatic success for СТР", "Автоуспех за СТР"),
    Flag(),
    False,
    modes=modes_but(Mode.CALL, Mode.CORRECT),
)
AUTOMATIC = Input(
    "automatic",
    Words("Automatic success by the GM's word", "Автоуспех по слову мастера"),
    Flag(),
    False,
    setter=Setter.GM,
    modes=LEFT_TO_THE_ANSWER,
)
ABILITY = Input(
    "ability",
    Words("Automatic success by an ability", "Автоуспех от способности"),
    Text(),
    "",
    setter=Setter.GM,
    modes=LEFT_TO_THE_ANSWER,
)
WAIVED = Input("waived", Words("Costs no action", "Не тратит действие"), Flag(), False, setter=Setter.GM)

ALL = (
    ADVANTAGES,
    DISADVANTAGES,
    DIFFICULTY,
    KIND,
    PARTNER,
    NAMED_MODS,
    OTHER_MOD,
    BONUS,
    REACTION,
    HELPER,
    AIM,
    SPEND,
    AUTOMATIC,
    ABILITY,
    WAIVED,
)


def mods_by_name(chosen: list[str], other: int) -> dict[str, int]:
    mods = {name: value for name, value in MODS.items() if name in chosen}
    return mods | ({"other": other} if other else {})


def mods_of(attempt: Attempt) -> dict[str, int]:
    return mods_by_name(NAMED_MODS.of(attempt), OTHER_MOD.of(attempt))
