import threading
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_htmx.http import HttpResponseClientRedirect

from campaigns.access import gm_only
from campaigns.language import say
from campaigns.refusals import Refusal
from campaigns.replies import is_htmx, page, posted, refusals_shown_on
from campaigns.viewer import Viewer
from characters.own_rules import definition_of
from characters.rule_changes import Unconfirmed, adopt, stamp
from rules.own import files
from rules.own.flaws import RulesError
from rules.own.limits import MAX_FILE_BYTES
from rules.own.presets import presets
from table.editor.commands import obey
from table.editor.editor import Editor, first_draft
from table.editor.parts import Draft
from table.editor.preview import Preview

NOT_OF_THE_DRAFT = ("csrfmiddlewaretoken", "key", "do", "confirmed")

# Drafts take turns, so that however many GMs are editing, rolls share the interpreter with one of them at most.
_one_draft_at_a_time = threading.Lock()


def _saved(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    messages.info(request, _("The rules are saved. New rolls follow them."))
    url = reverse("rules-editor", args=[viewer.campaign.uid])
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)


def _draft(request: HttpRequest, viewer: Viewer) -> Draft:
    if request.method != "POST":
        return first_draft(viewer.campaign)
    return MultiValueDict({name: [*values] for name, values in request.POST.lists() if name not in NOT_OF_THE_DRAFT})


@gm_only
def edit(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    definition_of(viewer.campaign)
    draft, command = _draft(request, viewer), request.POST.get("do", "")
    state: dict[str, Any] = {"focus": obey(viewer.campaign, draft, command)}
    preview, status = Preview(draft, "trial."), 200
    with _one_draft_at_a_time:
        editor = Editor(viewer.campaign, draft)
        if editor.file:
            preview.read(editor.file.rules, editor.file.rules.rule(editor.check.key))
            editor.check.tell_reaches(preview.rule, preview.sentence)
    if command == "save" or "confirmed" in request.POST:
        if (obstacle := _save(viewer, editor, request.POST.get("confirmed", ""))) is None:
            return _saved(request, viewer)
        state, status = obstacle, 200 if "unconfirmed" in obstacle else Refusal.status
    state["is_unsaved"] = request.method == "POST" and editor.is_unsaved
    context = {"editor": editor, "preview": preview, "unseen": editor.unseen(preview), "state": state}
    return render(request, f"table/editor/{'form' if is_htmx(request) else 'page'}.html", context, status=status)


def _save(viewer: Viewer, editor: Editor, confirmed: str) -> dict[str, Any] | None:
    """Returns what stands in the way, for the page to show."""
    if editor.flaw:
        editor.draft["tab"] = editor.flaw.tab
        return {"focus": editor.flaw.field or "flaw"}
    assert editor.file is not None
    try:
        adopt(viewer, editor.file, editor.draft.get("seen", ""), confirmed)
    except Unconfirmed as unconfirmed:
        return {"unconfirmed": unconfirmed, "focus": "consequences"}
    except Refusal as refusal:
        return {"refusal": str(refusal), "focus": "refusal"}
    return None


def _presets() -> list[tuple[str, str]]:
    return [("", "—"), *((key, say(each.rules.name.words)) for key, each in presets().items())]


class LoadForm(forms.Form):
    """While the GM reads what will change, the file waits in `content`."""

    file = forms.FileField(
        label=gettext_lazy("Rules file"), required=False, widget=forms.FileInput({"accept": ".json,application/json"})
    )
    preset = forms.ChoiceField(label=gettext_lazy("Or ready-made rules"), choices=_presets, required=False)
    content = forms.CharField(required=False)
    seen = forms.CharField(required=False)
    confirmed = forms.CharField(required=False)

    def clean(self) -> None:
        """Leaves `rules`."""
        data = self.cleaned_data
        if self.errors:
            return
        if sum(bool(data[name]) for name in ("file", "preset", "content")) != 1:
            raise forms.ValidationError(_("Choose either a file or ready-made rules."))
        if data["preset"]:
            data["rules"] = presets()[data["preset"]].file
            return
        try:
            data["rules"] = files.read(
                data["file"].read(MAX_FILE_BYTES + 1) if data["file"] else data["content"].encode()
            )
        except RulesError as error:
            self.add_error("file", say(error.words))


@gm_only
def load(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    definition_of(viewer.campaign)
    form = LoadForm(posted(request), request.FILES or None)
    context: dict[str, Any] = {"form": form, "seen": stamp(viewer.campaign)}
    if form.is_valid():
        data = form.cleaned_data
        with refusals_shown_on(form):
            try:
                adopt(viewer, data["rules"], data["seen"], data["confirmed"], always_asks=True)
                return _saved(request, viewer)
            except Unconfirmed as unconfirmed:
                context |= {"unconfirmed": unconfirmed, "file": data["rules"], "seen": data["seen"]}
                context["content"] = data["rules"].written().decode()
    return page(request, "table/editor/load.html", context)
