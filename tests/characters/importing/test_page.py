from types import SimpleNamespace

import pytest

from campaigns.models import Campaign
from characters import editing
from characters.catalog import Catalog
from characters.importing import writing
from characters.importing.reading import Reading
from characters.models import Character, Skill
from tests.characters.importing.tables import SAMPLES, bring_in, ratings, settle, submit, upload
from tests.support.table import html, set_stats, text

MARKUP = "<i hx-get=/x>\"'"


def test_only_the_gm_imports(step):
    preview = html(upload(step.gm, "Имя;Сила\nИльза;6"))
    assert step.a.get("import-party").status_code == 403
    assert upload(step.a, "Имя;Сила\nИльза;6").status_code == 403
    assert submit(step.a, preview, confirm=True).status_code == 403


def test_a_preview_changes_nothing(table):
    before = table.cursor, Character.objects.count(), Skill.objects.count()
    assert settle(table.gm, SAMPLES[table.campaign.system].read_bytes()).select("[name=import]")
    assert (table.cursor, Character.objects.count(), Skill.objects.count()) == before


def test_the_d10_sample_makes_the_campaigns_attributes_and_skills(d10):
    d10.campaign.skills.all().delete()
    party = bring_in(d10.gm, SAMPLES["d10"].read_bytes(), {"F26": "3"})
    catalog = Catalog(d10.campaign)
    assert [skill.name_ru for skill in catalog.attributes] == ["Сила", "Ловкость", "Разум", "Обаяние"]
    dodge = next(skill for skill in catalog.skills if skill.name_ru == "Уклонение")
    assert catalog.by_slug[dodge.usual_attribute].name_ru == "Ловкость"
    fyodor, tikhon = party["Фёдор Кремень"], party["Тихон"]
    stats = {"hit_points": 9, "max_hit_points": 20, "crit_threshold": 9, "points": 0, "actions": 2, "reactions": 1}
    assert fyodor.stats == stats | {"tired": True}
    assert (ratings(fyodor)["Приемы борьбы"], ratings(tikhon)["Внимательность"]) == (5, 3)
    assert party["Стражник"].is_npc
    assert "СЕКРЕТ" in tikhon.gm_notes
    assert "7 с амулетом" in tikhon.gm_notes
    assert not any(each.notes for each in party.values())


def test_the_step_sample_keeps_its_secrets(step):
    party = bring_in(step.gm, SAMPLES["step"].read_bytes())
    yvette = party["сестра Иветта"]
    assert (yvette.ratings["corruption"], yvette.hidden_skills) == (6, ["corruption"])
    assert "Маша не знает" in yvette.gm_notes
    assert "Маша не знает" not in step.a.get("character", yvette).text
    assert ratings(party["Пиппо «Ёршик»"])["Плавание"] == 6
    assert party["Отто † (погиб, 4 сессия)"].retired
    assert party["Боргрим Ржавая Борода"].stats["shield"] is True


def test_importing_again_makes_no_doubles(table):
    data = SAMPLES[table.campaign.system].read_bytes()
    bring_in(table.gm, data)
    again = settle(table.gm, data)
    assert {text(each.select("header [data-tag]")[-1]) for each in again.select("[data-draft]")} == {"no changes"}
    assert not again.select("[name=import], #new-skills")


def test_importing_again_shows_the_differences_and_erases_nothing(step):
    data = "Имя;Акробатика;Парирование;Сила\nЯРИНА;d10;;d6"
    shown = text(html(upload(step.gm, data)).select_one("[data-draft]"))
    assert "Acrobatics d8 → d10 Strength — → d6" in shown
    party = bring_in(step.gm, data)
    assert len(party) == 2
    assert party["Ярина"].ratings == {"acrobatics": 10, "parry": 6, "luck": 6, "strength": 6}
    assert party["Ярина"].changes.filter(field="skill:acrobatics", old=8, new=10).exists()


def test_a_similar_name_is_asked_about(step):
    data = "Имя;Сила\nЯрина Вольная;d6"
    assert html(upload(step.gm, data)).select("[data-doubt=A2]")
    assert len(bring_in(step.gm, data, {"A2": "new"})) == 3


def test_a_bad_answer_stays_a_doubt(step):
    page = settle(step.gm, "Имя;Сила\nИльза;d7", {"B2": "d9\0"})
    assert page.select_one("[data-doubt=B2] input")["value"] == "d9"
    assert not page.select("[name=import]")


def test_the_gm_may_give_a_column_of_notes_to_the_players(step):
    ilsa = bring_in(step.gm, "Имя;Сила;Заметки;Раса\nИльза;d6;боится воды;гном", {"C1": "notes"})["Ильза"]
    assert (ilsa.notes, ilsa.gm_notes) == ("боится воды", "Раса: гном")


def test_only_what_the_preview_showed_is_imported(step):
    page = html(upload(step.gm, "Имя;Хиты\nЯрина;9/20\nИльза;5"))
    set_stats(step.a.character, hit_points=3)
    refused = submit(step.gm, page, confirm=True)
    assert refused.status_code == 422
    assert "3 → 9" in text(html(refused))
    page = html(refused)
    assert [submit(step.gm, page, confirm=True).status_code for _twice in range(2)] == [302, 302]
    assert step.campaign.characters.count() == 3


@pytest.mark.parametrize("steps_a_part", [2, writing.STEPS_A_PART])
def test_it_is_all_or_nothing(d10, monkeypatch, steps_a_part):
    monkeypatch.setattr(writing, "STEPS_A_PART", steps_a_part)
    monkeypatch.setattr(editing, "MAX_CHARACTERS", 4)
    before = d10.cursor, Character.objects.count(), Skill.objects.count()
    response = submit(d10.gm, settle(d10.gm, SAMPLES["d10"].read_bytes()), confirm=True)
    assert "limit of characters" in text(html(response).select_one("[role=alert]"))
    assert (d10.cursor, Character.objects.count(), Skill.objects.count()) == before


def test_a_large_import_that_was_cut_short_is_finished_by_the_next(step, monkeypatch):
    def power_cut(_seconds):
        raise OSError

    data = "Имя;Сила\n" + "\n".join(f"Стражник {number};d6" for number in range(50))
    before, page = step.campaign.characters.count(), settle(step.gm, data)
    with monkeypatch.context() as patch:
        patch.setattr(writing, "time", SimpleNamespace(sleep=power_cut))
        with pytest.raises(OSError):  # noqa: PT011
            submit(step.gm, page, confirm=True)
    assert before < step.campaign.characters.count() < before + 50
    assert submit(step.gm, page, confirm=True).status_code == 422
    assert len(bring_in(step.gm, data)) == step.campaign.characters.count() == before + 50


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda table: set_stats(table.a.character, hit_points=3),
        lambda table: Character.objects.create(campaign=table.campaign, name="Ильза"),
    ],
    ids=["a sheet changes", "a character is made"],
)
def test_a_change_while_the_table_is_being_read_is_not_overwritten(step, monkeypatch, meanwhile):
    def read_then_change(*args):
        reading = Reading(*args)
        meanwhile(step)
        return reading

    page = html(upload(step.gm, "Имя;Хиты\nИльза;5\nЯрина;9/20"))
    monkeypatch.setattr(writing, "Reading", read_then_change)
    cursor = step.cursor
    assert "have changed since the preview" in text(html(submit(step.gm, page, confirm=True)))
    assert step.cursor == cursor


def test_an_archived_campaign_takes_nothing(step):
    page = html(upload(step.gm, "Имя;Сила\nИльза;d6"))
    Campaign.objects.update(archived=True)
    assert "archived" in text(html(submit(step.gm, page, confirm=True)).select_one("[role=alert]"))


@pytest.mark.parametrize(("cells", "cause"), [("", "one of the two"), (";;\n;;", "nothing in this")])
def test_a_refusal_keeps_what_was_pasted(step, cells, cause):
    response = step.gm.client.post(step.gm.url("import-party"), {"cells": cells})
    assert response.status_code == 422
    assert cause in text(html(response).select_one("[role=alert]"))
    assert html(response).select_one("textarea").text.strip() == cells


def test_pasted_cells_are_taken_letter_for_letter(step):
    page = html(step.gm.client.post(step.gm.url("import-party"), {"cells": "name,hp,shield\nMara,5,✓\nTom,3,✗"}))
    assert ["Shield yes" in text(each) for each in page.select("[data-draft]")] == [True, False]


def test_imported_markup_stays_text(step):
    data = f"{MARKUP}\nИмя\t{MARKUP}\tРемесло ({MARKUP})\tСила\tЗаметки\n{MARKUP}\td6\td8\t{MARKUP}\t{MARKUP}"
    pages = [html(upload(step.gm, data)), settle(step.gm, data)]
    character = bring_in(step.gm, data)[MARKUP]
    assert (len(character.ratings), character.gm_notes) == (2, MARKUP)
    pages += [step.gm.page("character", character), step.gm.page("edit-character", character), step.a.page()]
    for page in pages:
        assert not page.select('[hx-get="/x"]')
        assert MARKUP in page.get_text()
