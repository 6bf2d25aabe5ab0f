from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from import_export.admin import ImportExportMixin
from import_export.forms import ConfirmImportForm, ExportForm, ImportForm
from import_export.tmp_storages import CacheStorage

import rules
from campaigns.language import say
from campaigns.refusals import Refusal
from characters.importing.catalog_formats import AnyTable, Csv, Xlsx
from characters.importing.catalog_resource import SkillResource


class PreviewStorage(CacheStorage):  # type: ignore[misc]
    """A preview may be confirmed on another process, which has a temporary folder of its own."""

    def read(self) -> bytes:
        data: bytes | None = super().read()
        if data is None:
            raise FileNotFoundError(self.name)
        return data


def _kinds() -> list[tuple[str, str]]:
    specs = {key: system.spec for key, system in rules.SYSTEMS.items()}
    return [("", _("As the file says"))] + [
        (f"{key}:{kind}", f"{say(spec.name)} · {say(label)}")
        for key, spec in specs.items()
        for kind, label in spec.skills.kinds.items()
    ]


class SkillsForm(ImportForm):  # type: ignore[misc]
    belongs = forms.ChoiceField(
        label=gettext_lazy("Rule system and kind"),
        choices=_kinds,
        required=False,
        help_text=gettext_lazy("For the new skills whose rows do not say."),
    )


class ConfirmSkillsForm(ConfirmImportForm):  # type: ignore[misc]
    belongs = forms.ChoiceField(choices=_kinds, required=False, widget=forms.HiddenInput)


class CatalogExchange(ImportExportMixin, admin.ModelAdmin):  # type: ignore[misc]
    """The admin's Import and Export buttons."""

    resource_classes = [SkillResource]
    import_formats = [AnyTable]
    export_formats = [Csv, Xlsx]
    import_form_class = SkillsForm
    confirm_form_class = ConfirmSkillsForm
    export_form_class = ExportForm
    tmp_storage_class = PreviewStorage
    import_template_name = "characters/importing/catalog.html"

    def has_import_permission(self, request: HttpRequest) -> bool:
        return self.has_add_permission(request) and self.has_change_permission(request)

    def has_export_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def add_data_read_fail_error_to_form(self, form: forms.Form, error: Exception) -> None:
        if not isinstance(error, Refusal):
            raise error
        form.add_error("import_file", str(error))

    def get_confirm_form_initial(self, request: HttpRequest, import_form: forms.Form | None) -> dict[str, Any]:
        initial = super().get_confirm_form_initial(request, import_form)
        return {**initial, "belongs": import_form.cleaned_data["belongs"] if import_form else ""}

    def get_import_resource_kwargs(self, request: HttpRequest, **kwargs: Any) -> dict[str, Any]:
        return {"belongs": getattr(kwargs.get("form"), "cleaned_data", {}).get("belongs", "")}

    def get_import_data_kwargs(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_import_data_kwargs(**kwargs), "rollback_on_validation_errors": True}

    def process_import(self, request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            response: HttpResponse = super().process_import(request, **kwargs)
        except (FileNotFoundError, Refusal, ValueError, IndexError):  # confirmed twice, or the catalog has changed
            messages.error(request, _("This preview is out of date, and nothing was changed. Choose the file again."))
            return redirect("admin:characters_skill_import")
        return response

    def process_result(self, result: Any, request: HttpRequest) -> Any:
        if result.has_errors() or result.has_validation_errors():
            raise ValueError("the rows no longer fit the catalog")
        return super().process_result(result, request)
