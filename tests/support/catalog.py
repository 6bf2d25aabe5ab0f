"""Changing skills as the host and a GM do, through the question that each is asked."""

from django.test import Client

from characters.models import Skill
from tests.support.factories import UserFactory
from tests.support.table import form_data, html, text

ADMIN = "/admin/characters/skill/"


def make_host():
    client = Client()
    client.force_login(UserFactory(is_staff=True, is_superuser=True))
    return client


def shared(slug, system="step"):
    return Skill.objects.get(campaign=None, system=system, slug=slug)


def touched(page):
    return " ".join(map(text, page.select("[data-impact]")))


def submit(client, url, **changes):
    """Posts the page's form for a skill. A change to None unticks a box."""
    data = form_data(html(client.get(url)).select_one("form:has([name=name_ru])")) | changes
    return client.post(url, {name: value for name, value in data.items() if value is not None})


def agree(client, response):
    """Confirms the change, if the reply asks."""
    if form := html(response).select_one("form:has([name=confirmed])"):
        response = client.post(response.request["PATH_INFO"], form_data(form))
    assert response.status_code == 302, text(html(response))


def propose_shared(host, slug, **changes):
    return submit(host, f"{ADMIN}{shared(slug).pk}/change/", **changes)


def change_shared(host, slug, **changes):
    agree(host, propose_shared(host, slug, **changes))


def propose_own(table, slug, **changes):
    return submit(table.gm.client, table.gm.url("edit-skill", slug), **changes)


def change_own_skill(table, slug, **changes):
    agree(table.gm.client, propose_own(table, slug, **changes))
