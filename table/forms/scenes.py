"""The GM's forms on the scene's strip."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.fields import NameField
from campaigns.models import new_uid
from campaigns.numbers import NumberField
from characters.condition_form import ConditionForm
from rolls.scenes.clocks import MAX_SEGMENTS, Clock

FOCUSED = forms.TextInput({"autofocus": True})


class SituationForm(ConditionForm):
    name = NameField(label=_("What it is called"), widget=FOCUSED)


class TitleForm(forms.Form):
    title = NameField(label=_("The scene's title"), widget=FOCUSED)
    is_secret = forms.BooleanField(label=_("Hide from players"), required=False)


class ClockForm(forms.Form):
    name = NameField(label=_("What it is called"), widget=FOCUSED)
    size = NumberField(label=_("Segments"), min_value=2, max_value=MAX_SEGMENTS, initial=6)
    is_secret = forms.BooleanField(label=_("Hide from players"), required=False)

    def clock(self) -> Clock:
        return Clock(uid=new_uid(), **self.cleaned_data)
