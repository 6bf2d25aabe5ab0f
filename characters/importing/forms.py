"""Between its steps an import lives in the GM's page, so nothing is stored until it is done."""

import json
from typing import Any

from django import forms
from django.core import signing
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.refusals import Refusal
from characters.importing import limits
from characters.importing.files import read_tabs
from characters.importing.tabs import UNSEEN, Tab

SALT = "party import"
ANSWER = "answer "
ANSWER_LENGTH = 2000


class TableForm(forms.Form):
    file = forms.FileField(
        label=_("A file"),
        required=False,
        help_text=_("CSV, TSV, XLSX or ODS."),
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.md,.xlsx,.ods"}),
    )
    cells = forms.CharField(
        label=_("Or cells copied from a spreadsheet"),
        required=False,
        strip=False,  # the corner cell is often empty
        widget=forms.Textarea({"rows": 6, "wrap": "off", "spellcheck": "false"}),
    )

    def clean(self) -> None:
        if self.errors:
            return
        file, cells = self.cleaned_data["file"], self.cleaned_data["cells"]
        if bool(file) == bool(cells.strip()):
            raise forms.ValidationError(_("Choose a file or paste cells, one of the two."))
        try:
            self.tabs = read_tabs(file.read(limits.UPLOAD.most + 1) if file else cells.encode(errors="replace"))
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


def pack(tabs: list[Tab], answers: dict[str, str]) -> str:
    return signing.dumps([[(tab.name, tab.rows) for tab in tabs], answers], salt=SALT, compress=True, serializer=Utf8)


def unpack(data: QueryDict) -> tuple[list[Tab], dict[str, str]]:
    """The table, and the earlier answers with the new ones over them."""
    try:
        tabs, answers = signing.loads(data.get("table", ""), salt=SALT, serializer=Utf8)
    except signing.BadSignature:
        raise Refusal(_("This form is out of date. Reload the page."), code="outdated") from None
    for name in data:
        if name.startswith(ANSWER):
            answers[name.removeprefix(ANSWER)] = UNSEEN.sub("", str(data[name]))[:ANSWER_LENGTH]
    return [Tab(name, rows) for name, rows in tabs], answers


class Utf8:
    """Django's own serializer escapes Cyrillic, which would triple a big table."""

    def dumps(self, value: Any) -> bytes:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()

    def loads(self, data: bytes) -> Any:
        return json.loads(data)
