"""Between its steps an import lives in the GM's page, so nothing is stored until it is done."""

import json
from typing import Any

from django import forms
from django.core import signing
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.refusals import Refusal
from characters.importing import limits
from characters.importing.files import read_pasted, read_tabs
from characters.importing.questions import Question
from characters.importing.tabs import UNSEEN, Tab

SALT = "party import 2"
ANSWER = "answer-"
ANSWER_LENGTH = 2000


class TableForm(forms.Form):
    file = forms.FileField(
        label=_("A file"),
        required=False,
        help_text=_("CSV, TSV, XLSX, ODS or Markdown."),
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
            self.tabs = read_tabs(file.read(limits.UPLOAD.most + 1)) if file else read_pasted(cells)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


def pack(tabs: list[Tab], answers: dict[str, str], shown: list[Question]) -> str:
    """With the questions that the page shows, to tell what the GM has changed in them."""
    state = [
        [(tab.name, tab.rows, tab.is_hidden, tab.asides) for tab in tabs],
        answers,
        {each.id: (each.answer, each.is_open) for each in shown},
    ]
    return signing.dumps(state, salt=SALT, compress=True, serializer=Utf8)


def unpack(data: QueryDict) -> tuple[list[Tab], dict[str, str]]:
    """The file, and the earlier answers with the new ones over them. A suggestion counts only once it is accepted."""
    try:
        tabs, answers, shown = signing.loads(data.get("table", ""), salt=SALT, serializer=Utf8)
    except signing.BadSignature:
        raise Refusal(_("This form is out of date. Reload the page."), code="outdated") from None
    for id, (before, is_open) in shown.items():
        sent = [UNSEEN.sub("", each)[:ANSWER_LENGTH] for each in data.getlist(ANSWER + id)]
        if changed := [each for each in sent if each != before.replace("\n", "")]:  # a text box drops line breaks
            answers[id] = changed[0]
        elif sent and is_open and "accept" in data:
            answers[id] = before
    return [Tab(*each) for each in tabs], answers


class Utf8:
    """Django's own serializer escapes Cyrillic, which would triple a big table."""

    def dumps(self, value: Any) -> bytes:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()

    def loads(self, data: bytes) -> Any:
        return json.loads(data)
