import csv
import io

import pytest
from openpyxl import load_workbook

from campaigns.models import Secrecy
from characters.catalog import Catalog
from characters.counting import save_counter
from characters.damage import with_lines
from characters.editing import create_npcs
from characters.items import Item
from characters.models import Character
from tests.characters.importing.tables import SAMPLES, bring_in, counts, gear, upload
from tests.support.table import html, make_table

NOTE = 'меч; щит, "верёвка"\n=1+1'
FORMATS = pytest.mark.parametrize("format", ["csv", "xlsx"])


def export(person, format, language="ru"):
    return person.client.get(person.url("export-party", format), headers={"Accept-Language": language}).getvalue()


def sheets(campaign):
    skills = Catalog(campaign).by_slug

    def name(ref):
        slug, _colon, specialisation = ref.partition(":")
        return skills[slug].name_ru, skills[slug].is_attribute, specialisation

    return {
        each.name: (
            {name(ref): value for ref, value in each.ratings.items()},
            {key: value for key, value in each.stats.items() if value is not None},
            (
                each.is_npc,
                each.hidden_skills,
                gear(each),
                {name: n for name, n in counts(each).items() if n},
                each.notes,
                each.gm_notes,
            ),
        )
        for each in campaign.characters.filter(retired=False)
    }


def make_awkward(table):
    Character.objects.filter(pk=table.a.character.pk).update(
        name="=СУММ(A1)", notes=NOTE, gm_notes="тайна", gear=with_lines([], "меч 1d8+1\nлук 1d6")
    )
    Character.objects.filter(pk=table.b.character.pk).update(name="Заметки", notes="-")
    create_npcs(table.gm.viewer, "Итого (НПС)", 1, {"flat": 6})


@FORMATS
@pytest.mark.parametrize("language", ["ru", "en"])
def test_the_export_imports_again_unchanged(table, format, language):
    bring_in(table.gm, SAMPLES[table.campaign.system].read_bytes())
    make_awkward(table)
    data = export(table.gm, format, language)
    assert not html(upload(table.gm, data)).select("[data-doubt], [name=import]")

    other = make_table(table.campaign.system)
    other.campaign.characters.all().delete()
    other.campaign.skills.all().delete()
    bring_in(other.gm, data)
    table.campaign.refresh_from_db()
    other.campaign.refresh_from_db()
    assert sheets(other.campaign) == sheets(table.campaign)


def test_gear_and_counters_come_back_and_a_secret_one_stays_secret(step):
    secret = save_counter(step.gm.viewer, {"name": "Сила", "secrecy": Secrecy.GM.value})
    sword = Item(name="меч", damage="1d8+1", skill="blades", note="дедов; ржавый")
    mail = Item(name="меч", armour=2, is_stowed=True, quantity=0)
    step.npc(gear=[sword.stored, mail.stored], counts={secret: 7})
    step.npc(gear=[Item(name="молот", damage="1d6", skill="craft:кузнец").stored])
    data = export(step.gm, "xlsx")
    assert not html(upload(step.gm, data)).select("[data-doubt], [name=import]")

    other = make_table("step")
    bring_in(other.gm, data)

    def carried(table):
        npcs = table.campaign.characters.filter(is_npc=True).order_by("pk")
        return [([each | {"uid": ""} for each in npc.gear], counts(npc).get("Сила", 0)) for npc in npcs]

    assert carried(other) == carried(step)
    assert [each["secrecy"] for each in other.gm.viewer.campaign.counters] == [Secrecy.GM]
    assert "Сила" not in export(other.a, "csv").decode()


def test_namesakes_and_odd_specialisations_come_back(step):
    step.npc(flat=6, ratings={"craft:Кузнец, Бронник": 8})
    step.npc(flat=8, ratings={"corruption": 4}, hidden_skills=["corruption"])
    assert not html(upload(step.gm, export(step.gm, "csv"))).select("[data-doubt], [name=import]")


def test_russian_excel_gets_columns_and_no_formula(table):
    make_awkward(table)
    data = export(table.a, "csv")
    assert data.startswith("\ufeff".encode())
    rows = {row[0]: row[1:] for row in csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=";") if row}
    assert rows["Имя"] == ["'=СУММ(A1)", "Заметки"]
    assert rows["Заметки, видные игроку"] == [NOTE, ""]
    cells = [cell for row in load_workbook(io.BytesIO(export(table.a, "xlsx"))).active for cell in row]
    assert {"=СУММ(A1)", NOTE} <= {cell.value for cell in cells}
    assert "f" not in {cell.data_type for cell in cells}


@FORMATS
def test_a_player_gets_nothing_secret(step, format):
    def seen():
        data = export(step.b, format)
        return data if format == "csv" else list(load_workbook(io.BytesIO(data)).active.values)

    before = seen()
    step.npc()
    for character in (step.a.character, step.b.character):
        character.ratings["corruption"], character.hidden_skills, character.gm_notes = 8, ["corruption"], "тайна"
        character.save()
    Character.objects.filter(pk=step.a.character.pk).update(notes="только для Ани")
    assert seen() == before


def test_outsiders_and_unknown_formats_are_not_found(step, client):
    assert client.get(step.gm.url("export-party", "csv")).status_code == 404
    assert step.gm.get("export-party", "pdf").status_code == 404
