from copy import copy
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from campaigns.admin import FoldedSearch
from campaigns.language import say
from characters.catalog_changes import Change, announce_shared
from characters.catalog_errors import catalog_errors
from characters.catalog_files import shipped_skills
from characters.catalog_impact import Unconfirmed, Usage, require_confirmed
from characters.forms import system_choices
from characters.importing.catalog_admin import CatalogExchange
from characters.models import Skill
from rules import SYSTEMS


def kind_choices() -> list[tuple[str, Any]]:
    kinds = {kind: say(label) for each in SYSTEMS.values() for kind, label in each.spec.skills.kinds.items()}
    return list(kinds.items())


def hook_choices() -> list[tuple[str, Any]]:
    hooks = [(hook, say(label)) for each in SYSTEMS.values() for hook, label in each.spec.skills.hooks.items()]
    return [("", "—"), *hooks]


def attribute_choices() -> list[tuple[str, str]]:
    return [("", "—"), *((each.slug, each.name) for each in Skill.objects.filter(campaign=None, kind=Skill.ATTRIBUTE))]


class CatalogSkillForm(forms.ModelForm):
    system = forms.ChoiceField(label=_("Rule system"), choices=system_choices)
    kind = forms.ChoiceField(label=_("Kind"), choices=kind_choices)
    hook = forms.ChoiceField(label=_("Own mechanics"), choices=hook_choices, required=False)
    usual_attribute = forms.ChoiceField(label=_("Usual attribute"), choices=attribute_choices, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk and "slug" in self.fields:
            self.fields["system"].disabled = self.fields["slug"].disabled = True

    def clean(self) -> None:
        if not self.errors:
            for name, error in catalog_errors(Skill(pk=self.instance.pk, **self.cleaned_data)).items():
                self.add_error(name, error)


class SystemFilter(admin.SimpleListFilter):
    title = _("rule system")
    parameter_name = "system"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return system_choices()

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return queryset.filter(**{str(self.parameter_name): self.value()}) if self.value() else queryset


class KindFilter(SystemFilter):
    title = _("kind")
    parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return kind_choices()


@admin.register(Skill)
class SkillAdmin(CatalogExchange, FoldedSearch):
    """The shared catalogs. A campaign's own skills belong to its GM."""

    form = CatalogSkillForm
    fields = [
        ("system", "slug"),
        ("name_ru", "name_en"),
        "description_ru",
        "description_en",
        "aliases",
        ("kind", "hook"),
        "usual_attribute",
        "takes_specialisations",
        "retired",
    ]
    list_display = ["russian_name", "name_en", "system_label", "kind_label", "in_play"]
    list_filter = [SystemFilter, KindFilter, "retired"]
    search_fields = ["search_key", "slug"]
    ordering = ["sort_key"]
    actions = ["retire", "bring_back"]

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).filter(campaign=None)

    def has_delete_permission(self, request: HttpRequest, obj: Skill | None = None) -> bool:
        """A shipped skill would come back at the next start, so it too is retired in place of deleted."""
        if obj is None or obj.slug in (row["slug"] for row in shipped_skills(obj.system)):
            return False
        usage = Usage(obj.system)
        return not (usage.has(obj) or usage.dependants[obj.slug]) and super().has_delete_permission(request, obj)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Unconfirmed as question:
            return self._ask(request, question)

    def save_model(self, request: HttpRequest, obj: Skill, form: Any, change: bool) -> None:
        self._save(request, [Change.of(obj)])

    def delete_model(self, request: HttpRequest, obj: Skill) -> None:
        super().delete_model(request, obj)
        announce_shared([obj])

    @transaction.atomic
    def _save(self, request: HttpRequest, changes: list[Change]) -> None:
        require_confirmed(changes, request.POST.get("confirmed", ""))
        for change in changes:
            change.keep_old_names()
            change.new.save()
        announce_shared(change.new for change in changes)

    def _ask(self, request: HttpRequest, question: Unconfirmed) -> HttpResponse:
        """A page that posts the same request again, confirmed."""
        own_fields = {"csrfmiddlewaretoken", "key", "confirmed"}
        context = self.admin_site.each_context(request) | {
            "title": _("What this will touch"),
            "opts": self.opts,
            "impacts": question.impacts,
            "token": question.token,
            "posted": [
                (name, each) for name, values in request.POST.lists() if name not in own_fields for each in values
            ],
        }
        return TemplateResponse(request, "characters/confirm_catalog.html", context)

    @admin.display(description=_("Russian name"), ordering="sort_key")
    def russian_name(self, skill: Skill) -> str:
        return skill.name_ru

    @admin.display(description=_("rule system"), ordering="system")
    def system_label(self, skill: Skill) -> Any:
        return dict(system_choices())[skill.system]

    @admin.display(description=_("kind"), ordering="kind")
    def kind_label(self, skill: Skill) -> Any:
        return say(SYSTEMS[skill.system].spec.skills.kinds[skill.kind])

    @admin.display(description=_("in play"), boolean=True, ordering="retired")
    def in_play(self, skill: Skill) -> bool:
        return not skill.retired

    @admin.action(description=_("Retire the selected skills"), permissions=["change"])
    def retire(self, request: HttpRequest, queryset: QuerySet) -> HttpResponse | None:
        return self._set_retired(request, queryset, retired=True)

    @admin.action(description=_("Bring the selected skills back"), permissions=["change"])
    def bring_back(self, request: HttpRequest, queryset: QuerySet) -> HttpResponse | None:
        return self._set_retired(request, queryset, retired=False)

    def _set_retired(self, request: HttpRequest, queryset: QuerySet, *, retired: bool) -> HttpResponse | None:
        changes = [Change(copy(skill), skill) for skill in queryset.exclude(retired=retired)]
        usages = {system: Usage(system) for system in SYSTEMS}
        for skill in (change.new for change in changes):
            skill.retired = retired
            if not retired and (error := catalog_errors(skill, usages[skill.system]).get("name_ru")):
                self.message_user(request, f"{skill.name}: {error}", messages.ERROR)
                return None
        try:
            self._save(request, changes)
        except Unconfirmed as question:
            return self._ask(request, question)
        self.message_user(request, _("Saved."))
        return None
