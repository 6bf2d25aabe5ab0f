"""The catalog changes under a running campaign."""

import pytest

from characters.catalog_files import load_catalogs
from characters.models import Skill
from tests.characters.importing.test_catalog import confirm, outcomes, preview
from tests.support.catalog import (
    ADMIN,
    agree,
    change_own_skill,
    change_shared,
    make_host,
    propose_own,
    propose_shared,
    shared,
    touched,
)
from tests.support.table import form_data, html, make_table, text

pytestmark = pytest.mark.django_db(transaction=True)  # campaigns hear of the admin's change once it has committed

BOWS = {"system": "step", "slug": "bows", "name_ru": "Луки", "kind": "combat"}


@pytest.fixture
def host(site):
    return make_host()


def rows(person, name):
    return [row["data-skill"] for row in person.page().select(f'[data-skill][data-name^="{name}"]')]


def add_own(table, name):
    table.gm.do("skills", name_ru=name, kind="basic")
    return table.campaign.skills.get(name_ru=name).slug


def act(host, action, *slugs):
    return host.post(ADMIN, {"action": action, "index": 0, "_selected_action": [shared(each).pk for each in slugs]})


def total(roll):
    return roll.receipt["dice"]["total"] - roll.receipt["dice"]["dice"][0]["face"]


# One name, one row


def test_a_campaigns_own_skill_stands_in_for_a_new_shared_one(host, step):
    own, other = add_own(step, "луки"), make_table("step")
    step.a.edit(**{f"skill:{own}": 10})
    question = host.post(f"{ADMIN}add/", BOWS)
    assert "Campaigns with their own: 1" in touched(html(question))
    agree(host, question)

    assert (rows(step.a, "луки"), rows(step.a, "Луки"), rows(other.a, "Луки")) == ([own], [], ["bows"])
    assert not step.gm.page().select('option[value="bows"]')
    change_own_skill(step, own, description_ru="Длинные и короткие")


def test_an_own_skill_cannot_come_back_beside_a_shared_one_in_use(host, step):
    own = add_own(step, "Луки")
    agree(host, host.post(f"{ADMIN}add/", BOWS))
    change_own_skill(step, own, retired="on")
    change_own_skill(step, own, retired=None)
    change_own_skill(step, own, retired="on")
    step.a.edit(**{"skill:bows": 8})
    assert "already in this campaign" in propose_own(step, own, retired=None).text
    assert rows(step.a, "Луки") == ["bows"]


def test_a_rated_skill_cannot_take_the_name_of_a_campaigns_own(host, step):
    add_own(step, "Кувырки")
    assert "two skills of this name" in propose_shared(host, "acrobatics", name_ru="Кувырки").text
    assert "two skills of this name" in text(preview(host, "slug;system;name_ru\nacrobatics;step;Кувырки"))
    change_shared(host, "acrobatics", name_ru="Кувырки", retired="on")
    act(host, "bring_back", "acrobatics")
    assert "two skills of this name" in host.get(ADMIN).text
    assert shared("acrobatics").retired


def test_a_twin_from_an_earlier_release_shows_only_where_it_is_rated(step):
    own = add_own(step, "Луки")
    Skill.objects.create(**BOWS)
    step.a.character.ratings["bows"] = 8
    step.a.character.save()
    assert (set(rows(step.a, "Луки")), rows(step.b, "Луки")) == ({own, "bows"}, [own])


def test_an_upgrade_adds_no_twin_of_what_the_admin_has_added(site):
    Skill.objects.filter(slug="cooking").update(slug="own-cooking")
    load_catalogs()
    assert Skill.objects.filter(name_ru="Готовка").count() == 1


@pytest.mark.parametrize("rulebook", ["Название;Тип\nГотовка;Базовый", "Название;Тип;Синонимы\nГотовка;Базовый;"])
def test_the_rulebook_imported_again_finds_a_renamed_skill(host, step, rulebook):
    change_shared(host, "cooking", name_ru="Стряпня, варка")
    change_shared(host, "cooking", name_ru="Кулинария")
    assert shared("cooking").aliases == "Готовка, Стряпня варка"
    for _ in range(2):
        confirm(host, preview(host, rulebook))
    assert (rows(step.a, "Cooking"), Skill.objects.filter(system="step").count()) == (["cooking"], 66)
    assert shared("cooking").name_ru == "Кулинария"


def test_an_old_name_gives_way_to_a_skill_that_now_has_it(host):
    change_shared(host, "cooking", name_ru="Кулинария")
    agree(host, host.post(f"{ADMIN}add/", BOWS | {"name_ru": "Готовка"}))
    assert outcomes(preview(host, "Название;Тип\nГотовка;Боевой")) == ["skip"]


def test_aliases_stay_within_their_limit_and_lose_the_present_name(d10):
    for name in ("а" * 80, "б" * 80, "в" * 80, "г" * 80, "в" * 80):
        change_own_skill(d10, "athletics", name_ru=name)
    assert d10.campaign.skills.get(slug="athletics").aliases == f"{'б' * 80}, {'г' * 80}"


def test_a_catalog_has_a_limit(host, monkeypatch):
    monkeypatch.setattr("characters.catalog_errors.MAX_SHARED_SKILLS", 66)
    assert "limit of skills in a catalog is 66" in host.post(f"{ADMIN}add/", BOWS).text


# Said beforehand, and followed by calls and pages


def by_form(host):
    question = propose_shared(host, "acrobatics", retired="on")
    return html(question), lambda: agree(host, question)


def by_action(host):
    question = act(host, "retire", "acrobatics")
    return html(question), lambda: agree(host, question)


def by_import(host):
    page = preview(host, "slug;system;retired\nacrobatics;step;1")
    return page, lambda: confirm(host, page)


@pytest.mark.parametrize("propose", [by_form, by_action, by_import])
def test_retiring_a_shared_skill_asks_first_and_then_cancels_its_call(host, step, propose):
    call, other = step.gm.ask("acrobatics", step.a.character), step.gm.ask("stealth", step.a.character)
    cursor = step.cursor
    page, go_on = propose(host)
    assert "Campaigns: 1 Sheets with a rating in it: 1 Open calls: 1" in touched(page)
    assert (shared("acrobatics").retired, step.cursor) == (False, cursor)

    go_on()

    news = step.a.poll(cursor)["html"]
    assert 'data-skill="stealth"' in news
    assert 'data-skill="acrobatics"' not in news
    assert list(step.campaign.calls.filter(is_open=True)) == [other]
    stale_tap = step.a.try_roll("acrobatics", call=call.uid)
    assert (stale_tap.status_code, stale_tap.text) == (
        422,
        "“Acrobatics” has been retired, and can no longer be rolled.",
    )


def test_a_change_that_touches_nothing_is_not_asked_about(host, step):
    assert propose_shared(host, "acrobatics", description_ru="Сальто").status_code == 302


def test_a_confirmation_holds_only_for_what_it_showed(d10):
    question = propose_own(d10, "athletics", retired="on")
    assert "Sheets with a rating in it: 2 Open calls: 0" in touched(html(question))
    call = d10.gm.ask("athletics", d10.a.character)
    data = form_data(html(question).select_one("form:has([name=confirmed])"))
    again = d10.gm.client.post(d10.gm.url("edit-skill", "athletics"), data)
    assert "Open calls: 1" in touched(html(again))
    agree(d10.gm.client, again)
    call.refresh_from_db()
    assert call.cancelled


def test_an_open_call_takes_its_skills_new_name(d10):
    d10.gm.ask("athletics", d10.a.character)
    change_own_skill(d10, "athletics", name_en="Running")
    assert "Running" in text(d10.a.page().select_one("#calls"))


def test_a_void_does_not_reopen_a_call_for_a_retired_skill(d10):
    call = d10.gm.ask("athletics", d10.a.character)
    roll = d10.a.roll("athletics", call=call.uid)
    change_own_skill(d10, "athletics", retired="on")
    d10.gm.do("void", roll)
    assert not d10.campaign.calls.filter(is_open=True).exists()
    assert "has been retired" in d10.gm.post("change-call", call, "again").text


def test_a_skill_that_is_being_asked_for_cannot_be_deleted(host, step):
    agree(host, host.post(f"{ADMIN}add/", BOWS))
    call, delete = step.gm.ask("bows", step.a.character), f"{ADMIN}{shared('bows').pk}/delete/"
    assert host.post(delete, {"post": "yes"}).status_code == 403
    step.gm.do("change-call", call, "cancel")
    cursor = step.cursor
    host.post(delete, {"post": "yes"})
    assert step.a.poll(cursor)["sheets"]
    assert step.a.try_roll("bows").text == "Not on this sheet."


def test_an_open_editor_says_that_a_changed_skill_has_been_retired(d10):
    stale = d10.a.page("edit-character", d10.a.character)
    change_own_skill(d10, "athletics", retired="on")
    assert d10.a.edit(page=stale, notes="Верёвка").status_code == 302
    refused = d10.a.edit(page=stale, **{"skill:athletics": 5, "skill:melee": 7})
    assert "“Athletics” has just been retired" in refused.text
    assert d10.a.edit(page=html(refused)).status_code == 302
    d10.a.character.refresh_from_db()
    assert [d10.a.character.ratings[slug] for slug in ("athletics", "melee")] == [2, 7]


# Attributes


def test_a_retired_attribute_leaves_new_rolls_and_stays_in_old_ones(d10):
    old = d10.a.roll("athletics")
    call = d10.gm.ask("melee", d10.a.character, attribute="strength")
    question = propose_own(d10, "strength", retired="on")
    uses = d10.campaign.skills.filter(usual_attribute="strength").count()
    assert f"Sheets with a rating in it: 2 Open calls: 1 Skills that add it: {uses}" in touched(html(question))
    agree(d10.gm.client, question)

    new, answer = d10.a.roll("athletics"), d10.a.roll("melee", call=call.uid)
    assert "Strength" not in text(d10.a.page().select_one('[data-skill="athletics"]')) + text(d10.a.card(new))
    for roll in (old, new):
        d10.gm.correct(roll, difficulty=10)
    assert [total(roll) for roll in (old, new, answer)] == [2 + 6, 2, 3]

    change_own_skill(d10, "athletics", description_ru="Бег и прыжки")
    change_own_skill(d10, "strength", retired=None)
    d10.gm.correct(new, difficulty=12)
    assert [total(new), total(d10.a.roll("athletics"))] == [2, 2 + 6]


# Specialisations


def test_specialisations_outlast_their_box(host, step):
    step.a.edit(**{"new-name:craft": "кузнец", "new-value:craft": 8})
    step.gm.ask("craft:кузнец", step.a.character)
    question = propose_shared(host, "craft", takes_specialisations=None)
    assert "Sheets with a rating in it: 1 Open calls: 1" in touched(html(question))
    agree(host, question)

    assert (len(rows(step.a, "Craft (кузнец)")), rows(step.b, "Craft (")) == (1, [])
    step.a.edit(**{"skill:craft:кузнец": 10})
    call = step.campaign.calls.get(is_open=True)
    assert step.a.roll("craft:кузнец", call=call.uid).receipt["dice"]["dice"][0]["sides"] == 10
    assert step.b.try_roll("craft:кузнец").status_code == 404
    assert "Craft (кузнец)" in text(step.gm.page("grid").select_one("#grid"))
    assert step.gm.ask("craft:кузнец", step.a.character, step.b.character).characters.get() == step.a.character


def test_a_plain_rating_outlasts_the_box_too(host, step):
    change_shared(host, "acrobatics", takes_specialisations="on")
    step.a.edit(**{"new-name:acrobatics": "канат", "new-value:acrobatics": 12})
    assert len(rows(step.a, "Acrobatics")) == 2
    step.a.edit(**{"skill:acrobatics": ""})
    assert len(rows(step.a, "Acrobatics")) == 1


# The limit of ratings


def test_the_limit_counts_ratings_and_not_the_editors_fields(step):
    Skill.objects.bulk_create(
        Skill(system="step", slug=f"s{n}", name_ru=f"Навык {n}", kind="basic") for n in range(501)
    )
    form = step.gm.page("new-character").select_one("form:has([name=seen])")
    assert step.gm.post("new-character", **form_data(form) | {"name": "Пустой"}).status_code == 302
    sheet = step.campaign.characters.get(name="Пустой")

    for die in (6, 8):
        assert step.gm.edit(sheet, **{f"skill:s{n}": die for n in range(500)}).status_code == 302
    assert "limit of ratings on one sheet is 500" in step.gm.edit(sheet, **{"skill:s500": 6}).text
    assert step.gm.edit(sheet, **{"skill:s0": "", "skill:s500": 6}).status_code == 302
