from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from campaigns.fields import NameField
from campaigns.models import NAME_LENGTH, Campaign, User
from campaigns.parameters import field_for
from campaigns.text import fold
from campaigns.viewer import Viewer

SHORTEST_WORD = 4


class AccountForm(forms.Form):
    username = NameField(
        label=_("Your name"),
        help_text=_("You sign in with it, and players see it."),
        widget=forms.TextInput({"autocomplete": "username", "autofocus": True}),
    )
    password = forms.CharField(
        label=_("Password"),
        help_text=_("At least 8 characters."),
        strip=False,
        max_length=200,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_username(self) -> str:
        if User.objects.filter(key=fold(self.cleaned_data["username"])).exists():
            raise forms.ValidationError(_("This name is taken. Choose another."))
        return str(self.cleaned_data["username"])


class WordField(forms.CharField):
    """It is shown as it is typed: a slip of the thumb would come to light only when the word is needed."""

    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"})
        super().__init__(max_length=NAME_LENGTH, widget=widget, **options)


def _hard_to_guess(word: str, campaign: Campaign, name: str) -> str:
    """A name alone must open nothing."""
    if word and len(fold(word)) < SHORTEST_WORD:
        raise forms.ValidationError(_("A word needs at least %(length)d characters.") % {"length": SHORTEST_WORD})
    if word and any(fold(word) in (fold(each), *fold(each).split()) for each in (name, campaign.name)):
        raise forms.ValidationError(_("Anyone could guess a name. Choose another word."))
    return word


class JoinForm(forms.Form):
    name = NameField(
        label=_("Your name"),
        help_text=_("Your own, not your character's."),
        widget=forms.TextInput({"autocomplete": "given-name", "autofocus": True}),
    )
    word = WordField(
        label=_("A secret word, if you like"),
        help_text=_("With it you can come back from another phone or browser."),
        required=False,
    )

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        self.campaign = campaign

    def clean_word(self) -> str:
        return _hard_to_guess(self.cleaned_data["word"], self.campaign, self.cleaned_data.get("name", ""))


class WordForm(forms.Form):
    word = WordField(label=_("Secret word"), help_text=_("One that the others at the table will not guess."))

    def __init__(self, data: Any, viewer: Viewer) -> None:
        super().__init__(data)
        self.viewer = viewer

    def clean_word(self) -> str:
        return _hard_to_guess(self.cleaned_data["word"], self.viewer.campaign, self.viewer.name)


class ComeBackForm(forms.Form):
    name = NameField(
        label=_("Your name"),
        help_text=_("The one that you joined with."),
        widget=forms.TextInput({"autocomplete": "given-name", "autofocus": True}),
    )
    word = WordField(label=_("Secret word"))


class SettingsForm(forms.Form):
    name = NameField(label=_("Campaign name"))
    strict = forms.BooleanField(
        label=_("Strict table"),
        required=False,
        help_text=_(
            "Difficulty, Advantages, help, physical dice and regained points come only from the GM, "
            "and a sheet's ratings are fixed after its first roll."
        ),
    )

    applies_damage = forms.BooleanField(
        label=_("Damage applies itself"),
        required=False,
        help_text=_("A hit takes hit points off at once, with no tap of yours. You can still change or void it."),
    )
    gm_defends_npcs = forms.BooleanField(
        label=_("The GM rolls the defence of NPCs"),
        required=False,
        help_text=_("Otherwise an NPC defends by itself."),
    )

    def __init__(self, data: Any, campaign: Campaign) -> None:
        own = {name: getattr(campaign, name) for name in self.declared_fields}
        super().__init__(data, initial=own | campaign.rules.table_rules)
        rule_fields = {each.key: field_for(each, required=True) for each in campaign.rules.spec.table_rules}
        self.rule_names = list(rule_fields)
        self.fields.update(rule_fields)

    def table_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in self.rule_names]
