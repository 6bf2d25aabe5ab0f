"""A check that belongs to no sheet and is never rolled: only its odds are shown."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.language import say
from campaigns.parameters import field_for
from rules.reference import Reference
from rules.system import System
from table.reference.charts import drawn


class TrialForm(forms.Form):
    def __init__(self, query: QueryDict, system: System, reference: Reference) -> None:
        """What the address leaves out has its default, so the page opens with a chart."""
        parameters = reference.parameters
        super().__init__({each.key: query.get(each.key, each.default) for each in parameters}, auto_id="try-%s")
        self.fields.update({each.key: field_for(each, required=True) for each in parameters})
        self.system, self.reference = system, reference

    def idle_fields(self) -> set[str]:
        return self.reference.idle(self.data)

    def odds(self) -> dict[str, Any] | None:
        if not self.is_valid():
            return None
        bar, charts = self.reference.trial(self.cleaned_data)
        return {
            "bar": drawn(self.system, bar),
            "charts": [
                {"title": say(chart.title), "bars": [drawn(self.system, each) for each in chart.bars]}
                for chart in charts
            ],
        }
