from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from campaigns.fields import NameField
from campaigns.models import Campaign, User
from campaigns.parameters import field_for
from campaigns.text import fold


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
        super().__init__(data, initial={"name": campaign.name, "strict": campaign.strict} | campaign.rules.table_rules)
        rule_fields = {each.key: field_for(each, required=True) for each in campaign.rules.spec.table_rules}
        self.rule_names = list(rule_fields)
        self.fields.update(rule_fields)

    def table_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in self.rule_names]
