"""What a condition, a situation or a piece of gear gives to checks: its form fields, its words and its stored shape."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.language import say
from campaigns.numbers import NumberField
from campaigns.parameters import wrong_value
from characters.catalog import Catalog
from rules import chips
from rules.attempts import Gives


def read_gives(stored: dict[str, Any] | None) -> Gives | None:
    return Gives(stored["input"], stored["amount"], tuple(stored.get("skills", ()))) if stored else None


def stored_gives(gives: Gives | None) -> dict[str, Any] | None:
    return {"input": gives.input, "amount": gives.amount, "skills": list(gives.skills)} if gives else None


def require_possible(catalog: Catalog, gives: Gives | None) -> None:
    """For an action: refuses what the form could not have sent."""
    if gives and not (chips.is_possible(catalog.spec, gives) and set(gives.skills) <= catalog.by_slug.keys()):
        raise wrong_value(_("Effect"))


@dataclass(frozen=True)
class ShownGives:
    label: str  # «Помеха»
    skills: str  # their names; blank for every check
    is_harmful: bool

    def __str__(self) -> str:
        return f"{self.label} ({self.skills})" if self.skills else self.label


def shown_gives(catalog: Catalog, gives: Gives | None) -> ShownGives | None:
    if gives is None:
        return None
    names = (catalog.by_slug[slug].name if slug in catalog.by_slug else slug for slug in gives.skills)
    return ShownGives(say(chips.label(catalog.spec, gives)), ", ".join(names), chips.is_harmful(catalog.spec, gives))


class GivesFields(forms.Form):
    """Call `offer_gives` once the form is made, and draw it with `characters/gives.html`."""

    gives = forms.ChoiceField(label=gettext_lazy("Effect (a table rule)"), required=False, widget=forms.RadioSelect)
    gives_amount = NumberField(
        label=gettext_lazy("How much"),
        required=False,
        initial=1,
        min_value=-chips.MAX_AMOUNT,
        max_value=chips.MAX_AMOUNT,
    )
    gives_skills = forms.MultipleChoiceField(
        label=gettext_lazy("Only on these skills"), required=False, widget=forms.CheckboxSelectMultiple
    )

    def offer_gives(self, catalog: Catalog, initial: Gives | None = None) -> None:
        self.givable = chips.givable(catalog.spec)
        chosen = initial.skills if initial else ()
        skills = sorted(catalog.by_slug.values(), key=lambda skill: (not skill.is_attribute, skill.name))
        choices = {
            "gives": [
                ("", _("No effect")),
                *((key, say(each.unit or each.label)) for key, each in self.givable.items()),
            ],
            "gives_skills": [(each.slug, each.name) for each in skills if not each.retired or each.slug in chosen],
        }
        for name, options in choices.items():
            self.fields[name].choices = options  # type: ignore[attr-defined]
        self.initial = {**self.initial, "gives": initial.input if initial else ""}
        if initial:
            self.initial |= {"gives_amount": initial.amount, "gives_skills": list(initial.skills)}

    def clean(self) -> dict[str, Any] | None:
        if gives := self.given():
            each = self.givable[gives.input]
            if not (gives.amount and chips.amounts(each).accepts(gives.amount)):
                limits = chips.amounts(each)
                message = _("Enter a number from %(least)d to %(most)d, other than 0.")
                self.add_error("gives_amount", message % {"least": limits.least or 1, "most": limits.most})
            if len(gives.skills) > chips.MAX_SKILLS:
                message = _("Choose up to %(limit)d skills, or none for every check.")
                self.add_error("gives_skills", message % {"limit": chips.MAX_SKILLS})
        elif self.cleaned_data.get("gives_skills") and "gives" not in self.errors:
            self.add_error("gives", _("Choose the effect that these skills get."))
        return super().clean()

    def given(self) -> Gives | None:
        data = self.cleaned_data
        if not data.get("gives"):
            return None
        amount = 1 if data.get("gives_amount") is None else data["gives_amount"]
        return Gives(data["gives"], amount, tuple(dict.fromkeys(data.get("gives_skills", ()))))
