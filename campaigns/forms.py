from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from campaigns.models import NAME_LENGTH, Campaign, User
from campaigns.systems import system_of
from campaigns.text import fold


class NameField(forms.CharField):
    """One line with something to read in it."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"max_length": NAME_LENGTH} | options)

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())

    def validate(self, value: str) -> None:
        super().validate(value)
        if value and not any(character.isprintable() for character in fold(value)):
            raise forms.ValidationError(_("A name needs at least one letter or digit."))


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


class JoinForm(forms.Form):
    name = NameField(
        label=_("Your name"),
        help_text=_("Your own, not your character's."),
        widget=forms.TextInput({"autocomplete": "given-name", "autofocus": True}),
    )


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

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data, initial={"name": campaign.name, "strict": campaign.strict} | campaign.table_rules)
        self.rule_names = list(rule_fields := system_of(campaign.system).rule_fields())
        self.fields.update(rule_fields)

    def table_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in self.rule_names]
