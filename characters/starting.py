"""What a new campaign can play by: a rulebook, a preset, or a rules file."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.events import once
from campaigns.fields import NameField
from campaigns.language import say
from campaigns.models import Campaign, User
from campaigns.tables import open_table
from characters.catalog import take_example_set
from characters.own_rules import add_skills, skills_of_rulebook
from rules import SYSTEMS
from rules.own import files
from rules.own.engine import odds
from rules.own.files import RulesFile
from rules.own.flaws import RulesError
from rules.own.limits import MAX_FILE_BYTES
from rules.own.presets import Preset, Sample, presets
from rules.own.rule import Outcome
from rules.own.sentence import read_back
from rules.own.spec import KEY as OWN
from rules.own.survey import usual_setup
from rules.words import Words

FILE = "file"
RULEBOOK_SAMPLES = {
    "d10": Sample(dice=((10, 7),), beside="+8", rating=8),
    "step": Sample(dice=((4, 4), (8, 8), (12, 12)), dropped=(0, 2), rating=8),
}


@dataclass(frozen=True)
class Pick:
    """One card of the start page."""

    key: str
    name: Words
    summary: Words
    sample: Sample | None
    preset: Preset | None = None

    @property
    def dice(self) -> list[dict[str, Any]]:
        """As a receipt would have them."""
        marks = ["fate"] if self.preset and self.preset.rules.checks[0].dice.lowest == -1 else []
        dice, dropped = (self.sample.dice, self.sample.dropped) if self.sample else ((), ())
        return [
            {"sides": sides, "face": face, "kept": place not in dropped, "source": "app", "marks": marks}
            for place, (sides, face) in enumerate(dice)
        ]


def rulebook_picks() -> list[Pick]:
    return [Pick(key, each.spec.name, each.spec.summary, RULEBOOK_SAMPLES.get(key)) for key, each in SYSTEMS.items()]


def preset_picks() -> list[Pick]:
    return [Pick(key, each.rules.name.words, each.summary.words, each.sample, each) for key, each in presets().items()]


@dataclass(frozen=True)
class Share:
    outcome: Outcome
    start: Fraction
    chance: Fraction

    @property
    def box(self) -> dict[str, str]:
        """As text, or Russian would put a decimal comma into the drawing."""
        return {"x": f"{float(self.start):.2%}", "width": f"{float(self.chance):.2%}"}


def glance(key: str) -> dict[str, Any]:
    """For `start_glance.html`: a pick in a sentence, and a preset's odds at a typical rating."""
    pick = next((each for each in (*rulebook_picks(), *preset_picks()) if each.key == key), None)
    if pick is None or pick.preset is None:
        return {"pick": pick, "sentence": pick and pick.summary}
    definition, rule = pick.preset.rules, pick.preset.rules.checks[0]
    setup = usual_setup(definition, rule, pick.preset.sample.rating)
    chances, shares = odds(setup), list[Share]()
    for outcome in reversed(rule.outcomes):
        if outcome.key in chances:
            shares.append(Share(outcome, sum((each.chance for each in shares), Fraction()), chances[outcome.key]))
    rating = f"d{setup.rating}" if rule.rating == "size" else setup.rating
    numbers = {"rating": rating, "difficulty": setup.difficulty}
    return {"pick": pick, "sentence": read_back(rule).lead, "shares": shares} | numbers


def _choices() -> list[tuple[str, str]]:
    return [(key, key) for key in (*SYSTEMS, *presets(), FILE)]


class CampaignForm(forms.Form):
    name = NameField(label=_("Campaign name"))
    system = forms.ChoiceField(choices=_choices, error_messages={"required": _("Choose the rules.")})
    example_set = forms.BooleanField(
        label=_("Start with an example set of attributes and skills"),
        help_text=_("The rulebook names none. You can rename, add and import your own later."),
        required=False,
        initial=True,
    )
    rulebook_skills = forms.BooleanField(label=_("Take the skills of the step-dice rulebook"), required=False)
    file = forms.FileField(
        label=_("Rules file"), required=False, widget=forms.FileInput({"accept": ".json,application/json"})
    )

    def clean(self) -> None:
        """Leaves `rules`, which is None for a rulebook."""
        data = self.cleaned_data
        data["rules"] = None
        if preset := presets().get(data.get("system", "")):
            data["rules"] = _of_preset(preset, takes_rulebook_skills=data["rulebook_skills"])
        elif data.get("system") == FILE and data.get("file"):
            try:
                data["rules"] = files.read(data["file"].read(MAX_FILE_BYTES + 1))
            except RulesError as error:
                self.add_error("file", say(error.words))
        elif data.get("system") == FILE and "file" not in self.errors:
            self.add_error("file", _("Choose a rules file."))


def _of_preset(preset: Preset, *, takes_rulebook_skills: bool) -> RulesFile:
    if not (preset.may_take_skills_of and takes_rulebook_skills):
        return preset.file
    skills = skills_of_rulebook(preset.may_take_skills_of, preset.rules.main_group.key)
    # The preset's way of defending names its own example skills.
    rules = type(preset.rules).model_validate(preset.rules.model_dump(exclude={"defence", "initiative"}))
    return preset.file.model_copy(update={"rules": rules, "skills": tuple(skills)})


@once
def start_with_rulebook(user: User, name: str, system: str, *, example_set: bool) -> Campaign:
    viewer = open_table(user, name, system)
    if example_set:
        take_example_set(viewer)
    return viewer.campaign


@once
def start_with_own_rules(user: User, name: str, file: RulesFile) -> Campaign:
    campaign = open_table(user, name, OWN, definition=file.rules.data()).campaign
    add_skills(campaign, file.skills)
    return campaign
