import re

from django.forms.renderers import TemplatesSetting
from django.template import Origin
from django.template.loaders import filesystem


class UnindentingLoader(filesystem.Loader):
    """Indentation is for readers of the source. A browser shows the same without it, and lines keep their numbers."""

    def get_contents(self, origin: Origin) -> str:
        return re.sub(r"(?m)^ +", "", super().get_contents(origin))


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
