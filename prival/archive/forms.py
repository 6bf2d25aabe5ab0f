from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.fields import NameField


class RestoreForm(forms.Form):
    file = forms.FileField(label=_("Campaign file"), widget=forms.FileInput({"accept": ".gz,.jsonl,application/gzip"}))


class DeleteForm(forms.Form):
    name = NameField(label=_("Type the campaign's name"), widget=forms.TextInput({"autocomplete": "off"}))
