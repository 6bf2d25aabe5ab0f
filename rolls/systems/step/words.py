"""Old receipts hold these codes: never drop one."""

from django.utils.translation import gettext_lazy as _

from rules.step.tables import Hook

LOCKS = {
    "untrained": _("A special skill needs training. An Advantage does not unlock it."),
    "no_die": _("There is no check until the GM gives this skill a die."),
}

PHRASES = {
    # Reasons
    "reached": _("The d%(die)d shows %(kept)d; 4+ was needed."),
    "missed": _("The d%(die)d shows %(kept)d, but 4+ was needed."),
    "neutral": _("The d%(die)d shows %(kept)d."),
    "impossible": _("d0 is an impossible roll: a failure with no die."),
    "bare_number": _("A bare number: the GM decides what it gives."),
    # Notes
    "shield": _("Shield: d%(before)d → d%(after)d."),
    "stepped_up": _("Advantages: d%(before)d → d%(after)d."),
    "stepped_down": _("Disadvantages: d%(before)d → d%(after)d."),
    "reached_neutral": _("4 or more"),
    "missed_neutral": _("Less than 4"),
    "both_hands": _("Damage: %(damage)d, the higher of %(main)d (%(main_dice)s) and %(off)d (%(off_dice)s)."),
    "main_hand": _("Damage: %(damage)d, from the main hand alone (%(main_dice)s)."),
    "still_lethal": _("The damage stays lethal."),
    "not_at_camp": _("It restores Luck only at camp, once a day."),
    Hook.DISARM.value: _("The opponent drops their weapon."),
    Hook.NONLETHAL.value: _("The damage is non-lethal."),
    Hook.TRIP.value: _("The opponent falls."),
    Hook.PRAYER.value: _("Divine magic needs this check."),
}
