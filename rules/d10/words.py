"""Stored receipts hold these codes: never drop one."""

from rules import advantages
from rules.d10.tables import Kind
from rules.words import Words

KINDS = {
    Kind.SKILL.value: Words("check", "проверка"),
    Kind.ATTACK.value: Words("attack", "атака"),
    Kind.DEFENCE.value: Words("defence", "защита"),
}

RUNGS = {
    5: Words("Anyone can", "Любой может"),
    10: Words("Almost routine", "Почти обыденное"),
    15: Words("Might work", "Может получиться"),
    20: Words("Hard", "Сложное"),
    25: Words("Incredibly hard", "Невероятно сложное"),
    30: Words("Impossible", "Невозможно"),
}

MOD_NAMES = {
    "mood": Words("GM's mood", "Настроение"),
    "help": Words("Help", "Помощь"),
    "trivial": Words("Surely yes", "Заведомо да"),
    "distracted": Words("Distracted", "Отвлекают"),
    "haste": Words("Haste", "Спешка"),
    "hopeless": Words("Surely not", "Заведомо нет"),
    "other": Words("Other modifier", "Другой МОД"),
}

PHRASES = {
    **advantages.PHRASES,
    **KINDS,
    **{f"mod_{name}": label.around("{}: %(shift)s.") for name, label in MOD_NAMES.items()},
    "difficulty": Words("DIFF", "СЛЖ"),
    "fixed": Words("in place of the die", "вместо куба"),
    "reaction": Words("as a reaction", "реакцией"),
    # Reasons
    "over": Words("%(total)d against the %(needed)d+ needed.", "Итог %(total)d, нужно было %(needed)d+."),
    "short": Words("%(total)d, but %(needed)d+ was needed.", "Итог %(total)d, а нужно %(needed)d+."),
    "tie": Words("A tie is not enough: %(needed)d+ was needed.", "Равенства мало: нужно %(needed)d+."),
    "under": Words("%(total)d is less than %(target)d.", "%(total)d меньше %(target)d."),
    "not_under": Words(
        "%(total)d, but less than %(target)d was needed.", "На кубе %(total)d, а нужно меньше %(target)d."
    ),
    "no_difficulty": Words("No difficulty was named: the GM judges the total.", "СЛЖ не названа: итог оценит мастер."),
    "fumble": Words(
        "The die shows %(kept)d: a failure whatever the bonus.", "На кубе %(kept)d: провал при любом бонусе."
    ),
    "crit": Words(
        "The die shows %(kept)d: over the crit threshold of %(threshold)d.",
        "На кубе %(kept)d: больше КритСложности %(threshold)d.",
    ),
    "crit_needs_difficulty": Words(
        "A critical face, but by the table rule it must exceed the difficulty too.",
        "Грань критическая, но по правилу стола нужно ещё превысить СЛЖ.",
    ),
    "automatic": Words("Automatic success by the GM's word.", "Автоуспех по слову мастера."),
    "automatic_points": Words("Automatic success for СТР.", "Автоуспех за СТР."),
    "automatic_ability": Words("Automatic success: %(name)s.", "Автоуспех: %(name)s."),
    # Notes
    "replaced": Words(
        "Two Advantages: %(kept)d is taken with no roll, and it is not a crit.",
        "Два Преимущества: вместо броска взято %(kept)d, и это не крит.",
    ),
    "worn_tired": Words("Fatigue: critical failure on %(faces)s.", "Усталость: КритНеудача на %(faces)s."),
    "worn_wounded": Words(
        "Less than half hit points: critical failure on %(faces)s.", "Хитов меньше половины: КритНеудача на %(faces)s."
    ),
    "base": Words("Base difficulty: %(value)d.", "Базовая СЛЖ %(value)d."),
    "flat_bonus": Words("Bonus: %(shift)s.", "Бонус: %(shift)s."),
    "attribute_value": Words.alike("%(name)s: %(value)d."),
    "unused_mods": Words("Modifiers to the difficulty: %(shift)s.", "Поправка к СЛЖ: %(shift)s."),
    "helper": Words("Helper: %(name)s.", "Помогает: %(name)s."),
    "seconds": Words("Takes at least %(seconds)d s.", "Занимает от %(seconds)d секунд."),
    "spent_actions": Words("Spends an action.", "Тратит действие."),
    "spent_reactions": Words("Spends a reaction.", "Тратит реакцию."),
    "waived": Words("The GM waives the cost.", "Без траты действия, по решению мастера."),
    "saved_by_mood": Words(
        "The GM's good mood (+1) would have saved it.", "Спасло бы хорошее настроение мастера (+1)."
    ),
    "saved_by_help": Words("Help (+4) would have saved it.", "Спасла бы помощь (+4)."),
    "saved_by_distracted": Words(
        "Without the distraction it would have passed.", "Если бы не отвлекали, был бы успех."
    ),
    "saved_by_haste": Words("Without the haste it would have passed.", "Без спешки был бы успех."),
    # On forms and sheets
    **{f"named_{name}": label for name, label in MOD_NAMES.items()},
    **{f"rung_{base}": name.around(f"{base} · {{}}") for base, name in RUNGS.items()},
    "difficulty_is": Words("DIFF", "СЛЖ").around("{} %(target)d"),
    "shifts_target": Words("target %(shift)s", "порог %(shift)s"),
    "shifts_difficulty": Words("DIFF %(shift)s", "СЛЖ %(shift)s"),
    "needs_nothing": Words("Automatic success", "Автоуспех"),
    "needs_under": Words("Less than %(target)d is needed", "Нужно меньше %(target)d"),
    "needs_total": Words("A total of %(needed)d or more is needed", "Нужна сумма %(needed)d или больше"),
    "needs_over": Words(
        "%(roll)s · DIFF %(target)d, %(needed)d+ needed", "%(roll)s · СЛЖ %(target)d, нужно %(needed)d+"
    ),
    "is_wounded": Words("wounded: critical failure on 1–2", "рана: КритНеудача на 1–2"),
    "is_tired": Words("fatigue: critical failure on 1–2", "усталость: КритНеудача на 1–2"),
    "is_wounded_and_tired": Words("wounded, fatigue: critical failure on 1–2", "рана, усталость: КритНеудача на 1–2"),
    "crits_over": Words("Crit threshold", "КритСложность").around("{} %(threshold)d"),
}
