"""Advantages and Disadvantages, for the systems that have them. What they do is each system's own rule."""

from rules.attempts import CHIP, REWARD, Attempt, Inputs, Modifier
from rules.inputs import Input, Join, Setter
from rules.values import Number
from rules.words import Counted, Phrase, Words, phrase

COUNT = Number(0, 20)
ADVANTAGE, DISADVANTAGE = Words("Advantage", "Преимущество"), Words("Disadvantage", "Помеха")
ADVANTAGES = Input(
    "advantages",
    Words("Advantages", "Преимущества"),
    COUNT,
    0,
    setter=Setter.TRUSTED,
    join=Join.ADD,
    favour=1,
    unit=ADVANTAGE,
)
DISADVANTAGES = Input(
    "disadvantages", Words("Disadvantages", "Помехи"), COUNT, 0, join=Join.ADD, favour=-1, unit=DISADVANTAGE
)
ONE_ADVANTAGE = Modifier(ADVANTAGES.key, 1, REWARD)
CHARTED = range(-2, 3)  # what is left after cancelling, on the rules page

PHRASES = {
    "advantage": ADVANTAGE,
    "disadvantage": DISADVANTAGE,
    "advantages": Counted(
        "Advantages: %(count)d", "%(count)d Преимущество", "%(count)d Преимущества", "%(count)d Преимуществ"
    ),
    "disadvantages": Counted("Disadvantages: %(count)d", "%(count)d Помеха", "%(count)d Помехи", "%(count)d Помех"),
    "saved_by_advantage": Words("An Advantage would have saved it.", "Спасло бы Преимущество."),
    "plain_roll": Words("A plain roll", "Обычный бросок"),
}
BY_NET = Words("Chance by what is left after cancelling", "Шанс с Преимуществами и Помехами после отмены")


def tags(attempt: Attempt) -> list[Phrase]:
    """Those that chips gave are named one by one, so they are not counted again."""
    attempt = attempt.without(CHIP)
    counts = {"advantage": ADVANTAGES.of(attempt), "disadvantage": DISADVANTAGES.of(attempt)}
    return [phrase(code) if count == 1 else phrase(f"{code}s", count=count) for code, count in counts.items() if count]


def describe(inputs: Inputs) -> list[Phrase]:
    return [phrase(each.key, count=inputs[each.key]) for each in (ADVANTAGES, DISADVANTAGES) if inputs.get(each.key)]


def net_label(net: int) -> Phrase:
    if not net:
        return phrase("plain_roll")
    return phrase("advantages" if net > 0 else "disadvantages", count=abs(net))
