"""Stored receipts hold these codes: never drop one."""

from rules import advantages
from rules.step.tables import Hook
from rules.words import Words

LOCKS = {
    "untrained": Words(
        "A special skill needs training. An Advantage does not unlock it.",
        "Специальному навыку нужно обучение. Преимущество его не открывает.",
    ),
    "no_die": Words(
        "There is no check until the GM gives this skill a die.",
        "Проверки нет, пока мастер не назначит этому навыку куб.",
    ),
}

PHRASES = {
    **advantages.PHRASES,
    # Reasons
    "reached": Words("The d%(die)d shows %(kept)d; 4+ was needed.", "На d%(die)d выпало %(kept)d, нужно 4+."),
    "missed": Words("The d%(die)d shows %(kept)d, but 4+ was needed.", "На d%(die)d выпало %(kept)d, а нужно 4+."),
    "neutral": Words("The d%(die)d shows %(kept)d.", "На d%(die)d выпало %(kept)d."),
    "impossible": Words(
        "d0 is an impossible roll: a failure with no die.", "d0 — невозможный бросок: провал без куба."
    ),
    "bare_number": Words("A bare number: the GM decides what it gives.", "Просто число: что оно даёт, решает мастер."),
    # Notes
    "shield": Words("Shield: d%(before)d → d%(after)d.", "Щит: d%(before)d → d%(after)d."),
    "stepped_up": Words("Advantages: d%(before)d → d%(after)d.", "Преимущества: d%(before)d → d%(after)d."),
    "stepped_down": Words("Disadvantages: d%(before)d → d%(after)d.", "Помехи: d%(before)d → d%(after)d."),
    "reached_neutral": Words("4 or more", "4 или больше"),
    "missed_neutral": Words("Less than 4", "Меньше 4"),
    "both_hands": Words(
        "Damage: %(damage)d, the higher of %(main)d (%(main_dice)s) and %(off)d (%(off_dice)s).",
        "Урон %(damage)d: больший из %(main)d (%(main_dice)s) и %(off)d (%(off_dice)s).",
    ),
    "main_hand": Words(
        "Damage: %(damage)d, from the main hand alone (%(main_dice)s).",
        "Урон %(damage)d: только основная рука (%(main_dice)s).",
    ),
    "still_lethal": Words("The damage stays lethal.", "Урон остаётся летальным."),
    "not_at_camp": Words(
        "It restores Luck only at camp, once a day.", "Удачу возвращает только на привале, раз в день."
    ),
    Hook.DISARM.value: Words("The opponent drops their weapon.", "Противник роняет оружие."),
    Hook.NONLETHAL.value: Words("The damage is non-lethal.", "Урон нелетальный."),
    Hook.TRIP.value: Words("The opponent falls.", "Противник падает."),
    Hook.PRAYER.value: Words("Divine magic needs this check.", "Эта проверка нужна для божественной магии."),
    # On forms
    "needs_four": Words("%(dice)s, 4+ needed", "%(dice)s, нужно 4+"),
    "needs_nothing": Words("%(dice)s, a bare number", "%(dice)s, просто число"),
}
