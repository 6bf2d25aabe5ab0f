"""A check that belongs to no sheet and is never rolled: only its odds are shown."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from campaigns.numbers import NumberField
from table.forms import MAX_ADVANTAGES
from table.reference.charts import Bar
from table.reference.systems import Reference


class TrialForm(forms.Form):
    def __init__(self, query: QueryDict, reference: Reference, table_rules: dict[str, Any]) -> None:
        """What the address leaves out has its initial value, so the page opens with a chart."""
        fields = reference.trial_fields() | {
            name: NumberField(label=label, min_value=0, max_value=MAX_ADVANTAGES, initial=0)
            for name, label in (("advantages", _("Advantages")), ("disadvantages", _("Disadvantages")))
        }
        super().__init__({name: query.get(name, field.initial) for name, field in fields.items()}, auto_id="try-%s")
        self.fields.update(fields)
        self.reference, self.table_rules = reference, table_rules

    def idle_fields(self) -> set[str]:
        return self.reference.idle_fields(self.data)

    def odds(self) -> dict[str, Any] | None:
        if not self.is_valid():
            return None
        check = self.reference.check(self.cleaned_data, self.table_rules)
        return {"bar": Bar(self.reference.caption(check), check), "charts": self.reference.charts(check)}
