"""Stored receipts hold these codes: never drop one. A GM's own words are only ever their parameters."""

from rules import advantages
from rules.words import Words

OWN_RULES = Words("Own rules", "Свои правила")

PHRASES = advantages.PHRASES | {
    "dice": Words("dice", "кубы"),
    "hits": Words("hits", "успехи"),
    "rating": Words("rating", "значение"),
    "goal": Words("goal", "цель"),
    "difficulty": Words("difficulty", "сложность"),
    "difficulty_is": Words("difficulty %(target)d", "сложность %(target)d"),
    "needs": Words("%(dice)s: %(sign)s %(goal)d is needed", "%(dice)s: нужно %(sign)s %(goal)d"),
    "needs_hits": Words("%(dice)s: hits %(sign)s %(goal)d", "%(dice)s: успехов нужно %(sign)s %(goal)d"),
    "compared": Words("%(total)s, and %(sign)s %(goal)s was needed.", "%(total)s, а нужно %(sign)s %(goal)s."),
    "counted": Words(
        "Hits on %(face)d or more: %(total)d, and %(sign)s %(goal)d was needed.",
        "Успехов от %(face)d: %(total)d, а нужно %(sign)s %(goal)d.",
    ),
    "hits_from": Words("Hits on %(face)d or more: %(total)d.", "Успехов от %(face)d: %(total)d."),
    "beaten": Words("Dice beaten: %(total)d of %(dice)d.", "Побито кубов: %(total)d из %(dice)d."),
    "special": Words("A special case: %(name)s.", "Особый случай: %(name)s."),
    "degrees": Words("Degrees: %(degrees)s.", "Степени: %(degrees)s."),
    "remark": Words.alike("%(name)s."),
    "total_capped": Words("The total is at most %(most)d.", "Итог не больше %(most)d."),
    "pool_capped": Words("The limit of dice is %(most)d.", "Предел кубов — %(most)d."),
    "again_for": Words.alike("%(name)s · %(counter)s %(change)s"),
    "first_throw": Words("The first throw: %(total)d, %(name)s.", "Первый бросок: %(total)d, %(name)s."),
    "first_total": Words("The first throw: %(total)d.", "Первый бросок: %(total)d."),
    "untrained": Words("untrained", "без навыка"),
}
