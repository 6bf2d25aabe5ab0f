"""Old receipts hold these codes: never drop one."""

from typing import Any

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from rules.d10.tables import Kind

KINDS = {Kind.SKILL.value: _("check"), Kind.ATTACK.value: _("attack"), Kind.DEFENCE.value: _("defence")}

RUNGS = {
    5: _("Anyone can"),
    10: _("Almost routine"),
    15: _("Might work"),
    20: _("Hard"),
    25: _("Incredibly hard"),
    30: _("Impossible"),
}

MOD_NAMES = {
    "mood": _("GM's mood"),
    "help": _("Help"),
    "trivial": _("Surely yes"),
    "distracted": _("Distracted"),
    "haste": _("Haste"),
    "hopeless": _("Surely not"),
    "other": _("Other modifier"),
}

PHRASES: dict[str, Any] = {
    **KINDS,
    **{f"mod_{name}": format_lazy("{}: %(shift)s.", label) for name, label in MOD_NAMES.items()},
    "difficulty": _("DIFF"),
    "fixed": _("in place of the die"),
    "reaction": _("as a reaction"),
    # Reasons
    "over": _("%(total)d against the %(needed)d+ needed."),
    "short": _("%(total)d, but %(needed)d+ was needed."),
    "tie": _("A tie is not enough: %(needed)d+ was needed."),
    "under": _("%(total)d is less than %(target)d."),
    "not_under": _("%(total)d, but less than %(target)d was needed."),
    "no_difficulty": _("No difficulty was named: the GM judges the total."),
    "fumble": _("The die shows %(kept)d: a failure whatever the bonus."),
    "crit": _("The die shows %(kept)d: over the crit threshold of %(threshold)d."),
    "crit_needs_difficulty": _("A critical face, but by the table rule it must exceed the difficulty too."),
    "automatic": _("Automatic success by the GM's word."),
    "automatic_points": _("Automatic success for СТР."),
    "automatic_ability": _("Automatic success: %(name)s."),
    # Notes
    "replaced": _("Two Advantages: %(kept)d is taken with no roll, and it is not a crit."),
    "worn_tired": _("Fatigue: critical failure on %(faces)s."),
    "worn_wounded": _("Less than half hit points: critical failure on %(faces)s."),
    "base": _("Base difficulty: %(value)d."),
    "flat_bonus": _("Bonus: %(shift)s."),
    "attribute_value": "%(name)s: %(value)d.",
    "unused_mods": _("Modifiers to the difficulty: %(shift)s."),
    "helper": _("Helper: %(name)s."),
    "seconds": _("Takes at least %(seconds)d s."),
    "spent_actions": _("Spends an action."),
    "spent_reactions": _("Spends a reaction."),
    "waived": _("The GM waives the cost."),
    "saved_by_mood": _("The GM's good mood (+1) would have saved it."),
    "saved_by_help": _("Help (+4) would have saved it."),
    "saved_by_distracted": _("Without the distraction it would have passed."),
    "saved_by_haste": _("Without the haste it would have passed."),
}
