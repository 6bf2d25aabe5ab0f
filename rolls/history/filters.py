"""Narrowing the history. Each filter asks only of the parts of a roll that the viewer may see."""

from typing import Any

from django import forms
from django.db.models import Q, QuerySet, Value
from django.db.models.functions import Concat, Left, StrIndex
from django.utils.translation import gettext_lazy as _

from campaigns import visibility
from campaigns.language import say
from campaigns.text import fold
from campaigns.viewer import Viewer
from campaigns.visibility import Part
from characters.catalog import Catalog
from characters.forms import set_choices
from characters.models import Character
from characters.sheets import by_name
from rolls.checks.cards import known_rolls
from rolls.history.nights import Night, find_night
from rolls.models import Roll
from rules.outcomes import FAILING, PASSING, TONE_NAMES, Tone

NPCS, FREE_ROLLS = "-npcs", "-free"  # no uid or slug starts so
NEUTRAL, WITHHELD, VOIDED = "neutral", "withheld", "voided"
VERDICTS = {
    Tone.SUCCESS.value: PASSING,
    Tone.FAILURE.value: FAILING,
    Tone.CRIT_SUCCESS.value: {Tone.CRIT_SUCCESS},
    Tone.CRIT_FAILURE.value: {Tone.CRIT_FAILURE},
}
NOT_LISTED = {"invalid_choice": _("This is not in the list. Choose again.")}
SKILL_SLUG = Left("skill", StrIndex(Concat("skill", Value(":")), Value(":")) - 1)  # a ref less its specialisation


def with_outcome(viewer: Viewer, choice: str) -> Q:
    if choice == VOIDED:
        return Q(voided=True)
    shown = visibility.rolls_showing(viewer, Part.OUTCOME)
    if choice == WITHHELD:
        return Q(voided=False) & ~shown
    if choice == NEUTRAL:
        return shown & Q(voided=False, is_neutral=True)
    return shown & Q(voided=False, is_neutral=False, outcome__in=VERDICTS[choice])


class NightForm(forms.Form):
    night = forms.SlugField(label=_("Game night"), max_length=50, required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, viewer: Viewer) -> None:
        super().__init__(data)
        self.viewer = viewer

    def clean_night(self) -> Night | None:
        uid = self.cleaned_data["night"]
        return find_night(self.viewer, uid) if uid else None


class FilterForm(NightForm):
    q = forms.CharField(
        label=_("Search"),
        max_length=100,
        required=False,
        widget=forms.SearchInput({"placeholder": _("Name, skill or note")}),
    )
    character = forms.ChoiceField(label=_("Character"), required=False, error_messages=NOT_LISTED)
    skill = forms.ChoiceField(label=_("Skill"), required=False, error_messages=NOT_LISTED)
    outcome = forms.ChoiceField(label=_("Outcome"), required=False, error_messages=NOT_LISTED)
    before = forms.SlugField(label=_("Earlier rolls"), max_length=50, required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, viewer: Viewer) -> None:
        super().__init__(data, viewer)
        known = Character.objects.filter(visibility.characters_known_to(viewer), in_bestiary=False)
        characters = by_name(known.only("uid", "name", "is_npc"))
        self.characters = {each.uid: each.pk for each in characters}
        skills = sorted(Catalog(viewer.campaign).by_slug.values(), key=lambda skill: fold(skill.name))
        self.skill_names = {skill.slug: fold(" ".join(skill.names.values())) for skill in skills}
        outcomes = [
            *((name, say(TONE_NAMES[Tone(name)])) for name in VERDICTS),
            (NEUTRAL, _("Neither success nor failure")),
            *([] if viewer.is_gm else [(WITHHELD, _("The GM knows the outcome"))]),
            (VOIDED, _("Voided")),
        ]
        choices: dict[str, list[Any]] = {
            "character": [*((each.uid, each.name) for each in characters), (NPCS, _("All NPCs"))],
            "skill": [*((skill.slug, skill.name) for skill in skills), (FREE_ROLLS, _("Free rolls and damage"))],
            "outcome": outcomes,
        }
        for name, options in choices.items():
            set_choices(self, name, [("", _("All")), *options])

    @property
    def query(self) -> dict[str, str]:
        """The filters in force, for links that keep them."""
        return {name: self.data[name] for name in self.fields if name != "before" and self.data.get(name)}

    def rolls(self) -> QuerySet[Roll]:
        data, rolls = self.cleaned_data, known_rolls(self.viewer)
        if data["night"]:
            rolls = rolls.filter(data["night"].rolls)
        if uid := data["character"]:
            rolls = rolls.filter(Q(hides_ratings=True) if uid == NPCS else Q(character=self.characters[uid]))
        if slug := data["skill"]:
            rolls = rolls.filter(Q(skill="") if slug == FREE_ROLLS else Q(skill=slug) | Q(skill__startswith=f"{slug}:"))
        if data["outcome"]:
            rolls = rolls.filter(with_outcome(self.viewer, data["outcome"]))
        told = visibility.rolls_showing(self.viewer, Part.STORY)
        for word in fold(data["q"]).split():
            # A roll keeps the name that its skill had then, which may not be today's.
            slugs = [slug for slug, names in self.skill_names.items() if word in names]
            story = Q(note_key__contains=word) | Q(call__search_key__contains=word)
            written = Q(search_key__contains=word) | (told & story)
            rolls = rolls.alias(skill_slug=SKILL_SLUG).filter(written | Q(skill_slug__in=slugs))
        return rolls
