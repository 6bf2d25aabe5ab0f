import json
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaigns.fields import NameField
from campaigns.language import say
from campaigns.numbers import CounterField
from campaigns.text import fold
from campaigns.viewer import Viewer
from characters import permissions
from characters.accepted import DAMAGE_LENGTH, NOTES_LENGTH
from characters.catalog import Catalog
from characters.damage import validate_damage
from characters.editing import Clash
from characters.fields import read_field
from characters.history import LABELS, field_label, value_label
from characters.models import Character, Skill
from characters.rule_fields import rating_field, stat_fields
from characters.sheets import SPECIALISATION_LENGTH, Ratings, Sheet, blank_line


class LinesField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, widget=forms.Textarea({"rows": 3}), **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class EditorForm(forms.Form):
    """`seen` carries what the form first showed, so that only the editor's own changes are saved."""

    seen = forms.JSONField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, catalog: Catalog, *, is_new: bool = False) -> None:
        super().__init__(data.copy() if data is not None else None)
        self.catalog, self.is_new = catalog, is_new

    def add_notes(self, *, is_gm: bool) -> None:
        self.fields["notes"] = LinesField(
            label=LABELS["notes"], max_length=NOTES_LENGTH, help_text=_("The character's player and the GM see them.")
        )
        if is_gm:
            self.fields["gm_notes"] = LinesField(
                label=LABELS["gm_notes"], max_length=NOTES_LENGTH, help_text=_("Only the GM sees them.")
            )

    def clean_seen(self) -> dict[str, Any]:
        seen = self.cleaned_data["seen"]
        if not self.is_new and not isinstance(seen, dict):
            raise forms.ValidationError(_("This form is out of date. Reload the page."))
        return seen or {}

    def show_clash(self, clash: Clash) -> None:
        """Saving again overwrites on purpose."""
        self.data["seen"] = json.dumps(self.cleaned_data["seen"] | clash.current)  # type: ignore[index]
        self.add_error(None, str(clash))
        for name, value in clash.current.items():
            message = _("Someone else changed it to: %(value)s") % {"value": value_label(name, value, self.catalog)}
            self.add_error(name if name in self.fields else None, message)


class NotesForm(EditorForm):
    def __init__(self, data: Any, sheet: Sheet) -> None:
        super().__init__(data, sheet.ratings.catalog)
        self.add_notes(is_gm="gm_notes" in sheet.notes)
        self.fields["notes"].widget.attrs |= {"rows": 8, "autofocus": True}
        self.initial = {**sheet.notes, "seen": sheet.notes}

    def values(self) -> dict[str, Any]:
        return {name: text for name, text in self.cleaned_data.items() if name != "seen" and name in self.data}


class SheetForm(EditorForm):
    """A whole sheet."""

    def __init__(self, data: Any, viewer: Viewer, character: Character | None) -> None:
        super().__init__(data, Catalog(viewer.campaign), is_new=character is None)
        self.viewer, self.character = viewer, character
        self.is_fixed = character is not None and permissions.ratings_are_fixed(viewer, character)
        self.fields.update(stat_fields(self.catalog.spec))
        self.stat_names = [each.key for each in self.catalog.spec.stats]
        if character:
            self._let_counters_take_changes()
        self._add_text_fields()
        ratings = character.ratings | self._removed_specialisations(character) if character else {}
        self._add_rating_fields(Ratings(self.catalog, {}, ratings))
        if character:
            self.initial = {name: read_field(character, name) for name in self.sheet_fields}
            self.initial["seen"] = dict(self.initial)

    def _removed_specialisations(self, character: Character) -> dict[str, int]:
        """Those that were posted and have left the sheet. They keep their fields, so that a change to one clashes."""
        on_sheet = {fold(ref) for ref in character.ratings}
        posted = (name.split(":", 2) for name in self.data if name.startswith("skill:") and name.count(":") > 1)
        refs = (f"{slug}:{name}" for _prefix, slug, name in posted if name.strip() and name.isprintable())
        blank = Ratings(self.catalog, {}, {})
        return {ref: 0 for ref in refs if fold(ref) not in on_sheet and blank.line(ref)}

    def _let_counters_take_changes(self) -> None:
        for counter in self.catalog.spec.counters:
            for name in filter(None, (counter.key, counter.maximum)):
                self.fields[name] = CounterField.like(self.fields[name])

    def _add_text_fields(self) -> None:
        self.fields["name"] = NameField(label=_("Character's name"))
        self.fields["damage"] = LinesField(
            label=LABELS["damage"],
            max_length=DAMAGE_LENGTH,
            help_text=_("One a line: sword 1d8+1"),
        )
        self.add_notes(is_gm=self.viewer.is_gm)

    def _add_rating_fields(self, ratings: Ratings) -> None:
        spec = self.catalog.spec
        self.attribute_names = [f"skill:{line.ref}" for line in ratings.attributes]
        self.rows: list[tuple[Skill, list[str]]] = []
        has_flat = self.character and (self.character.is_npc or self.character.stats.get("flat") is not None)
        if has_flat and self.viewer.is_gm:  # a former NPC keeps its one number until the GM clears it
            self._add("flat", rating_field(spec, None), str(LABELS["flat"]))
            self.stat_names.append("flat")
        for line in ratings.attributes:
            self._add(f"skill:{line.ref}", rating_field(spec, line.skill), line.name)
        for line in ratings.skills:
            name = f"skill:{line.ref}"
            is_template = line.skill.takes_specialisations and not line.specialisation and line.value is None
            if is_template or (permissions.is_gm_field(name, self.catalog) and not self.viewer.is_gm):
                continue
            names = [self._add(name, rating_field(spec, line.skill), line.name)]
            if line.skill.hook in spec.skills.gm_hooks:
                hidden = f"hidden:{line.ref}"
                names.append(self._add(hidden, forms.BooleanField(required=False), field_label(hidden, self.catalog)))
            self.rows.append((line.skill, names))
        self.open_skills = [skill for skill in self.catalog.skills if skill.takes_specialisations]
        for skill in self.open_skills:
            label = _("%(skill)s: new specialisation") % {"skill": skill.name}
            self._add(f"new-name:{skill.slug}", NameField(required=False, max_length=SPECIALISATION_LENGTH), label)
            self._add(f"new-value:{skill.slug}", rating_field(spec, skill), say(spec.skills.flat.label))

    def _add(self, name: str, field: forms.Field, label: str) -> str:
        field.label = label
        # A specialisation's name is a user's text, and has no place in an id.
        field.widget.attrs["id"] = f"sheet-field-{len(self.fields)}"
        self.fields[name] = field
        return name

    @property
    def sheet_fields(self) -> list[str]:
        return [name for name in self.fields if name != "seen" and not name.startswith("new-")]

    def clean_damage(self) -> str:
        """A line that is already on the sheet may be doubtful, and must not stop the rest from being saved."""
        text: str = self.cleaned_data["damage"]
        known = self.initial.get("damage", "").splitlines()
        validate_damage("\n".join(line for line in text.splitlines() if line not in known))
        return text

    def _refuse_retired_ratings(self) -> None:
        """A skill that was retired under this form has no field now, and what was typed for it must not just vanish."""
        seen = self.cleaned_data.get("seen", {})
        message = _("“%(name)s” has just been retired, so its new rating cannot be kept. Save again without it.")
        for name, typed in self.data.items():
            line = blank_line(self.catalog, name.removeprefix("skill:")) if name.startswith("skill:") else None
            if line and line.skill.retired and typed != ("" if seen.get(name) is None else str(seen[name])):
                self.add_error(None, message % {"name": line.name})

    def clean(self) -> None:
        self._refuse_retired_ratings()
        self.added: dict[str, int] = {}
        for skill in self.open_skills:
            name, value = (self.cleaned_data.get(f"new-{part}:{skill.slug}") for part in ("name", "value"))
            field = f"skill:{skill.slug}:{name}"
            if bool(name) != (value is not None):
                self.add_error(f"new-name:{skill.slug}", _("Give both the specialisation's name and its die."))
            elif name and fold(field) in map(fold, self.fields):
                self.add_error(f"new-name:{skill.slug}", _("This specialisation is already on the sheet."))
            elif value is not None:
                self.added[field] = value

    def values(self) -> dict[str, Any]:
        """A field that was added to the sheet after this form was drawn is left alone."""
        known = self.cleaned_data["seen"].keys() | self.data.keys()
        drawn = [name for name in self.sheet_fields if not self.character or name in known]
        values = {name: self.cleaned_data[name] for name in drawn} | self.added
        if self.character:
            values |= {each.key: 0 for each in self.catalog.spec.counters if values.get(each.key, 0) is None}
        return values

    def stats(self) -> list[forms.BoundField]:
        return [self[name] for name in self.stat_names]

    def attributes(self) -> list[forms.BoundField]:
        return [self[name] for name in self.attribute_names]

    def skills(self) -> list[tuple[Skill, list[forms.BoundField]]]:
        return [(skill, [self[name] for name in names]) for skill, names in self.rows]

    def new_specialisations(self) -> list[tuple[Skill, list[forms.BoundField]]]:
        return [(skill, [self[f"new-{part}:{skill.slug}"] for part in ("name", "value")]) for skill in self.open_skills]
