"""Making files, and taking them through the import page."""

import io
from pathlib import Path
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from campaigns.models import Campaign
from characters.catalog import Catalog
from characters.counters import counters_of
from characters.importing.files import read_tabs
from prival.cli.commands.import_party import dry_run
from tests.support.table import form_data, html, text

FOLDER = Path(__file__).with_name("samples")
KINDS = FOLDER / "kinds"
SAMPLES = {"d10": FOLDER / "party-d10-excel.csv", "step": FOLDER / "party-step-sheets.csv"}
ODS = "application/vnd.oasis.opendocument.spreadsheet"


def as_bytes(data):
    return data.encode() if isinstance(data, str) else data


def read(data, system="step"):
    """The dry run's characters as {name: (hit points, ratings)}, and its doubts by cell."""
    reading = dry_run(read_tabs(as_bytes(data)), system)
    party = {each["name"]: (each["hit_points"], each["attributes"] | each["skills"]) for each in reading["characters"]}
    return party, {each["cell"]: each["reason"] for each in reading["doubts"]}


def xlsx(merged=(), hidden=(), **tabs):
    workbook, file = Workbook(), io.BytesIO()
    workbook.remove(workbook.active)
    for name, rows in tabs.items():
        sheet = workbook.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    workbook.save(file)
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def ods(rows, tail=""):
    """As LibreOffice writes it: padded to the sheet's full size with repeated empty cells."""

    def cell(value):
        kind = f'"float" office:value="{value}"' if isinstance(value, int) else '"string"'
        return f"<table:table-cell office:value-type={kind}><text:p>{escape(str(value))}</text:p></table:table-cell>"

    padding = '<table:table-cell table:number-columns-repeated="1000"/>'
    body = "".join(f"<table:table-row>{''.join(map(cell, row))}{padding}</table:table-row>" for row in rows) + tail
    body += f'<table:table-row table:number-rows-repeated="1048000">{padding}</table:table-row>'
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    content = (
        f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="Лист1">'
        f"{body}</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    return zipped({"mimetype": ODS, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def upload(person, data):
    return person.client.post(person.url("import-party"), {"file": SimpleUploadedFile("party", as_bytes(data))})


def submit(person, page, answers=None, confirm=False, accept=True):
    """Sends the preview's form. `answers` are by cell or by label; the other doubts keep their suggestions."""
    data = form_data(page.select_one("main form")) | ({"accept": ""} if accept else {})
    for place, answer in (answers or {}).items():
        data[control(page, place)["name"]] = answer
    if confirm:
        data["import"] = page.select_one("[name=import]")["value"]
    return person.client.post(person.url("import-preview"), data)


def control(page, place):
    for label in (each for each in page.select("label[for]") if text(each) == place):
        return page.find(id=label["for"])
    return page.select_one(f'[data-doubt="{place}"] [name], .cells [data-cell="{place}"]')


def steer(person, page, answers):
    """As a choice in the grid does, which accepts no suggestion."""
    return html(submit(person, page, answers, accept=False))


def doubts(page):
    return [each["data-doubt"] for each in page.select("[data-doubt]")]


def settle(person, data, answers=None):
    return html(submit(person, html(upload(person, data)), answers))


def bring_in(person, data, answers=None):
    return confirmed(person, settle(person, data, answers))


def ratings(character):
    skills = Catalog(character.campaign).by_slug
    return {skills[ref].name_ru: value for ref, value in character.ratings.items() if ref in skills}


def gear(character):
    return {
        each["name"]: {name: each[name] for name in each.keys() - {"uid", "name", "line"}} for each in character.gear
    }


def counts(character):
    counters = counters_of(Campaign.objects.get(pk=character.campaign_id))
    return {counters[key].name: value for key, value in character.counts.items()}


def confirmed(person, page):
    assert submit(person, page, confirm=True).status_code == 302
    return {character.name: character for character in Campaign.objects.get(pk=person.campaign.pk).characters.all()}
