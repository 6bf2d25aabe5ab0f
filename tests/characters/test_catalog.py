from collections import Counter

import pytest
from django.test import Client

from characters.catalog_files import load_catalogs
from characters.models import Skill
from tests.support.factories import UserFactory
from tests.support.table import form_data, html, make_table, text

ADMIN = "/admin/characters/skill/"


@pytest.fixture
def admin(site):
    client = Client()
    client.force_login(UserFactory(is_staff=True, is_superuser=True))
    return client


def listed(admin, **query):
    return [text(cell) for cell in html(admin.get(ADMIN, query)).select("#result_list tbody th")]


def test_the_step_catalog_is_whole_and_described_in_both_languages(site):
    skills = Skill.objects.filter(system="step")
    assert Counter(skill.kind for skill in skills) == {"basic": 32, "special": 20, "combat": 11, "unique": 3}
    assert {skill.slug for skill in skills if skill.takes_specialisations} == {"art", "craft", "language"}
    assert all(skill.description_ru and skill.description_en and skill.name_en for skill in Skill.objects.all())


@pytest.mark.parametrize(
    ("query", "name"),
    [("акроб", "Акробатика"), ("АКТЁРСКОЕ", "Актерское мастерство"), ("темновидение", "Темновиденье")],
)
def test_the_admins_search_ignores_case_and_yo(admin, query, name):
    assert listed(admin, q=query, system="step") == [name]


def test_the_admin_filters_by_kind(admin):
    assert listed(admin, kind="unique") == ["Везение", "Здоровье", "Порча"]


def test_an_upgrade_keeps_an_admins_edits_and_adds_what_is_new(admin):
    skill = Skill.objects.get(system="step", slug="stealth")
    url = f"{ADMIN}{skill.pk}/change/"
    admin.post(url, form_data(html(admin.get(url)).select_one("#skill_form")) | {"name_ru": "Тень", "retired": "on"})
    Skill.objects.filter(slug="trade").delete()

    load_catalogs()

    skill.refresh_from_db()
    assert (skill.name_ru, skill.retired, Skill.objects.filter(system="step").count()) == ("Тень", True, 66)


def test_a_skill_in_use_cannot_be_deleted(admin):
    admin.post(f"{ADMIN}add/", {"system": "step", "slug": "bows", "name_ru": "Луки", "kind": "combat"})
    table, delete = make_table("step"), f"{ADMIN}{Skill.objects.get(slug='bows').pk}/delete/"
    table.a.edit(**{"skill:bows": 8})
    assert admin.post(delete, {"post": "yes"}).status_code == 403
    table.a.edit(**{"skill:bows": ""})
    assert admin.post(delete, {"post": "yes"}).status_code == 302


def test_a_gm_adds_a_skill_for_their_campaign_alone(d10):
    other = make_table("d10")
    d10.gm.do("skills", name_ru="Знахарство", kind="skill", usual_attribute="strength")
    slug = Skill.objects.get(name_ru="Знахарство").slug

    assert "0 + Strength 6" in text(d10.a.page().select_one(f'[data-skill="{slug}"]'))
    assert other.a.try_roll(slug).status_code == 404
    assert "already in this campaign" in text(html(d10.gm.post("skills", name_ru="знахарство", kind="skill")))


def test_a_gm_cannot_change_the_shared_catalog(step):
    assert step.gm.post("edit-skill", "stealth", name_ru="Моё", kind="basic").status_code == 404
