"""django-import-export's formats, over the reader and the writers that the party uses."""

import io
from typing import Any

from django.utils.translation import gettext as _
from import_export.formats.base_formats import Format
from tablib import Dataset  # type: ignore[import-untyped]

from campaigns.refusals import Refusal
from campaigns.spreadsheets import FORMATS
from characters.importing.files import read_tabs
from characters.importing.values import is_numeric
from characters.importing.words import ATTRIBUTES, key, keys

# Beside its own name. «Название» and «Описание» are Russian texts; "Name" and "Description" English ones.
HEADINGS = {
    "system": "система, rule system",
    "slug": "ключ, key",
    "kind": "тип, вид, категория, type, category",
    "name_ru": "название, название навыка, навык, навыки, умение, имя, русское название, russian name",
    "name_en": "английское название, english name, name, skill, skills, skill name",
    "description_ru": "описание, описание навыка, russian description",
    "description_en": "английское описание, english description, description",
    "aliases": "другие названия, синонимы, other names",
    "hook": "own mechanics",
    "usual_attribute": "характеристика, атрибут, хар-ка, стат, attribute, stat, ability",
    "takes_specialisations": "специализации",
    "retired": "",
}
COLUMNS = {word: name for name, others in HEADINGS.items() for word in keys(f"{name}, {others}")}
IDENTIFYING = {"slug", "name_ru", "name_en"}


class AnyTable(Format):  # type: ignore[misc]
    def __init__(self, encoding: str = "") -> None:
        """The library passes an encoding; the file itself tells."""

    def get_title(self) -> str:
        return "CSV, TSV, XLSX, ODS, Markdown"

    def can_import(self) -> bool:
        return True

    def create_dataset(self, in_stream: bytes) -> Dataset:
        """The first table with a column of names. Text around a Markdown table is not part of it."""
        for tab in (each for each in read_tabs(in_stream) if not each.is_hidden):
            rows = [row for index, row in enumerate(tab.rows) if any(row) and index not in tab.asides]
            headers = {start: [COLUMNS.get(key(text), "") for text in row] for start, row in enumerate(rows)}
            fitting = [start for start, header in headers.items() if IDENTIFYING & set(header)]
            if fitting:
                start = max(fitting, key=lambda each: min(2, sum(map(bool, headers[each]))))
                return _dataset(rows[start], headers[start], rows[start + 1 :])
            if len(rows) > 1 and (header := _plain_header(rows)):
                return _dataset(header, header, rows)
        raise Refusal(
            _("No table of skills was found. It needs a column headed “Название”, “Name” or “slug”."), code="no_table"
        )


def _plain_header(rows: list[list[str]]) -> list[str]:
    """For a list with no header: names, then perhaps attributes and descriptions. Empty if it is no such list."""
    names, *others = ([text for text in column if text] for column in zip(*rows, strict=True))
    header = ["usual_attribute" if set(map(key, texts)) <= ATTRIBUTES else "description_ru" for texts in others]
    is_list = len(set(header)) == len(header) and not any(
        is_numeric(text) for texts in (names, *others) for text in texts
    )
    return ["name_ru", *header] if is_list else []


def _dataset(written: list[str], header: list[str], rows: list[list[str]]) -> Dataset:
    for index, (text, name) in enumerate(zip(written, header, strict=True)):
        if (not name or name in header[:index]) and any(row[index] for row in rows):
            message = _(
                "Column %(number)d, “%(text)s”, is unknown or repeated. Remove it, or head it one of: %(names)s."
            )
            raise Refusal(
                message % {"number": index + 1, "text": text[:80], "names": ", ".join(HEADINGS)}, code="unknown_heading"
            )
    wanted = {name: header.index(name) for name in header if name}
    dataset = Dataset(headers=list(wanted))
    for row in rows:
        if any(row) and row != written:
            dataset.append([row[index] for index in wanted.values()])
    return dataset


class Csv(Format):  # type: ignore[misc]
    extension = "csv"

    def get_title(self) -> str:
        return self.extension.upper()

    def get_extension(self) -> str:
        return self.extension

    def get_content_type(self) -> str:
        return FORMATS[self.extension][1]

    def can_export(self) -> bool:
        return True

    def export_data(self, dataset: Dataset, **kwargs: Any) -> bytes:
        write, file = FORMATS[self.extension][0], io.BytesIO()
        write([dataset.headers, *dataset], file)
        return file.getvalue()


class Xlsx(Csv):
    extension = "xlsx"
