"""The phrases that any system's receipt may hold. Stored receipts have these codes: never drop one."""

from rules.words import Words

COMMON_PHRASES = {
    "name": Words.alike("%(name)s"),
    "named_value": Words.alike("%(name)s: %(value)s"),
    "die": Words("die", "куб"),
    "bonus": Words("bonus", "бонус"),
    "target": Words("target: %(name)s", "цель: %(name)s"),
    "typed": Words("by hand", "вручную"),
    "supplied": Words("The app supplied a die.", "Недостающий куб бросило приложение."),
    "set_by": Words("Conditions: %(name)s.", "Ввод условий: %(name)s."),
    "vivid": Words("Well told!", "Красиво!"),
    "ruled": Words("The GM rules it a success.", "Успех по решению мастера."),
    "overspent": Words("Over this round's limit.", "Сверх запаса на этот раунд."),
    "hits_of": Words("hits on %(name)s", "успехи на %(name)s"),
    "chip": Words.alike("%(name)s: %(gives)s"),
    "harmful_chip": Words.alike("%(name)s: %(gives)s"),
    "waived_chip": Words("%(name)s: not counted", "%(name)s: не в счёт"),
    "secret_chip": Words("Secret, and counted: %(name)s, %(gives)s", "Тайно и учтено: %(name)s, %(gives)s"),
    "reminder": Words("Secret, and not counted: %(name)s, %(gives)s", "Тайно и не учтено: %(name)s, %(gives)s"),
    "more_chips": Words("and %(count)d more", "и ещё %(count)d"),
    "free_hits": Words("Hits: %(total)d", "Успехов: %(total)d"),
    "free_total": Words("Total: %(total)d", "Итог: %(total)d"),
}
