"""The words of the phrases that every rule system shares. Old receipts hold these codes: never drop one."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from rules.checks import Outcome

PHRASES: dict[str, Any] = {
    "name": "%(name)s",
    "die": _("die"),
    "bonus": _("bonus"),
    "advantages": ngettext_lazy("Advantages: %(count)d", "Advantages: %(count)d", "count"),
    "disadvantages": ngettext_lazy("Disadvantages: %(count)d", "Disadvantages: %(count)d", "count"),
    "advantage": _("Advantage"),
    "disadvantage": _("Disadvantage"),
    "target": _("target: %(name)s"),
    "typed": _("by hand"),
    "supplied": _("The app supplied a die."),
    "set_by": _("Conditions: %(name)s."),
    "vivid": _("Well told!"),
    "ruled": _("The GM rules it a success."),
    "overspent": _("Over this round's limit."),
    "saved_by_advantage": _("An Advantage would have saved it."),
    "hidden_difficulty": _("difficulty hidden"),
    "private": _("the player and the GM see it"),
    "blind": _("blind: only the GM sees it"),
    "free_total": _("Total: %(total)d"),
}

OUTCOMES = {
    Outcome.CRIT_SUCCESS.value: _("Critical success"),
    Outcome.SUCCESS.value: _("Success"),
    Outcome.FAILURE.value: _("Failure"),
    Outcome.CRIT_FAILURE.value: _("Critical failure"),
    Outcome.VALUE.value: _("Rolled"),
}
