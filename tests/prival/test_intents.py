"""One intent is one change: at every route, and for every form."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import pytest
from django.apps import apps
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.template.loader import get_template
from django.test import Client
from django.utils import timezone

from campaigns import intents, links
from campaigns.models import Campaign, Deed, Link, Seat, User
from characters.models import Character
from prival.archive import restore
from rolls.models import Roll
from tests.prival.archive.files import pack, sample
from tests.prival.routes import ROUTES, busy_table, undone
from tests.support.factories import PASSWORD
from tests.support.table import form_data, html, set_stats, stat, text

WORDS = {"name": "Новое", "name_ru": "Новое", "username": "Новое", "formula": "d6", "flat": "6", "amount": "1"}
WORDS |= {"password": PASSWORD, "old_password": PASSWORD, "new_password1": "ё" * 9, "new_password2": "ё" * 9}
# The walk must get at least these to write, or it proves little.
WRITERS = "roll free-roll counter counter-step ask camp fight void new-character quick-npcs new-campaign join link"
WRITERS += " account device-link change-seat change-links skills settings archive-campaign"


def stored():
    """Every row of the game, without the deeds."""
    models = [model for app in ("campaigns", "characters", "rolls") for model in apps.get_app_config(app).get_models()]
    rows = {model.__name__: list(model.objects.order_by("pk").values()) for model in models if model is not Deed}
    for user in rows["User"]:
        del user["last_login"]
    return rows


def requests_to(table, client, route, path):
    """What the route's own page or the dashboard would send, filled in; and the fields that most buttons send."""
    page = client.get(path)
    is_page = not page.streaming and page.content and page["Content-Type"].startswith("text/html")
    own = html(page).select("main form[method=post]") if is_page else []
    forms = [each for each in own if each.get("action", path).split("?")[0] == path]
    for form in forms or table.dashboard.select(f'form[action="{path}"]'):
        buttons = {each["name"]: each.get("value", "") for each in form.select("button[name]")}
        typed = {name: word for name, word in WORDS.items() if form.select(f'[name="{name}"]')}
        yield form_data(form) | buttons | typed | ({"system": "d10"} if route.name == "new-campaign" else {})
    yield {"key": "k", "amount": 1, "direction": -1, "day": 1, "on": "yes", "skill": table.skill}


def faults_of(table, route):
    """Sends each request twice. Gives what went wrong, or "wrote" for a change that was made once."""
    client = Client() if route.name in ("join", "link") else table.gm.client
    client.get("/")
    for path in route.paths(table.ids):
        for data in requests_to(table, client, route, path):
            with undone(client):
                before, deeds = stored(), Deed.objects.count()
                first = client.post(path, data)
                if (after := stored()) == before:
                    continue
                is_recorded, second = Deed.objects.count() > deeds, client.post(path, data)
                if not is_recorded:
                    yield f"{path} writes outside an action"
                elif stored() != after:
                    yield f"{path} writes twice"
                elif second.status_code != first.status_code:
                    yield f"{path} answers {first.status_code}, then {second.status_code}"
                else:
                    yield "wrote"


@pytest.fixture
def busy(site, dice):
    table = busy_table("step", "Брод")
    set_stats(table.a.character, hit_points=9, max_hit_points=9)
    User.objects.filter(pk=table.gm.seat.user_id).update(is_superuser=True)
    table.dashboard = table.gm.page()
    return table


def test_every_route_that_writes_does_it_once(busy):
    found = {}
    # The admin's forms are Django's own. Signing out only tells open pages, and leaves no one to do it again.
    for route in (each for each in ROUTES if not each.name.startswith("admin:") and each.name != "sign-out"):
        found.setdefault(route.name, set()).update(faults_of(busy, route))
    assert {fault for faults in found.values() for fault in faults} == {"wrote"}
    assert [name for name in WRITERS.split() if not found[name]] == []


def test_the_walk_finds_a_route_that_goes_round_the_mechanism(busy, monkeypatch):
    monkeypatch.setattr(intents, "perform", lambda change: change())
    route = next(each for each in ROUTES if each.name == "counter-step")
    assert {fault.split(" ", 1)[1] for fault in faults_of(busy, route)} == {"writes outside an action"}


def test_every_form_that_a_route_serves_has_a_key(busy):
    forms = []
    for person in (busy.gm, busy.a):
        for route in (each for each in ROUTES if not each.name.startswith("admin:")):
            response = person.client.get(path := next(route.paths(busy.ids)))
            if not response.streaming and response.get("Content-Type", "").startswith("text/html"):
                forms += [(path, form) for form in html(response).select("form[method=post], form[hx-post]")]
    assert len(forms) > 100
    assert [(path, form.get("action")) for path, form in forms if len(form_data(form).get("key", [])) != 1] == []


def has_tag(source):
    included = re.findall(r'{% include "([^"]+)"', source)
    return "{% intent %}" in source or any(has_tag(get_template(name).template.source) for name in included)


def test_no_template_draws_a_posting_form_without_the_tag():
    """Also those that only a push, or a rare state, shows."""
    forms = [
        (file.name, form)
        for file in Path(settings.TEMPLATES[0]["DIRS"][0]).rglob("*.html")
        for form in re.findall(r'<form[^>]*(?:method="post"|posts_to).*?</form>', file.read_text(), re.DOTALL)
    ]
    assert len(forms) > 30
    assert [name for name, form in forms if not has_tag(form)] == []


def test_a_changed_form_is_another_intent(d10):
    for note in ("раз", "раз", "два"):
        d10.a.roll("athletics", key="k", note=note)
    assert Roll.objects.count() == 2


def test_a_refused_request_is_not_remembered(step):
    spend = {"amount": 2, "direction": -1, "key": "k"}
    assert step.a.post("counter", step.a.character, "luck", **spend).status_code == 422
    assert not Deed.objects.exists()
    set_stats(step.a.character, luck=3)
    step.a.do("counter", step.a.character, "luck", **spend)
    assert stat(step.a.character, "luck") == 1


def test_a_change_and_its_record_commit_together(d10, monkeypatch):
    monkeypatch.setattr(intents.Intent, "record", lambda *_arguments: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        d10.a.try_roll("athletics")
    assert not Roll.objects.exists()


def test_a_server_that_died_before_its_reply_gives_the_card_to_the_retry(d10, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):  # noqa: PT012
        patch.setattr("table.views.rolling.render_entry", lambda *_arguments: 1 / 0)
        d10.a.try_roll("athletics", key="k")
    card = html(d10.a.try_roll("athletics", key="k")).select_one("[data-roll]")
    assert card["data-roll"] == Roll.objects.get().uid


def at_once(person, path, data):
    def send(_number):
        client = Client()
        client.cookies = person.client.cookies
        try:
            return client.post(path, data)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(send, range(4)))


def test_twins_at_once_are_one_change_with_one_answer(transactional_db, d10):
    rolls = at_once(d10.a, d10.a.url("roll", d10.a.character), {"skill": "athletics", "key": "k"})
    campaigns = at_once(d10.gm, "/new/", {"name": "Двойня", "system": "d10", "key": "k"})
    assert len({each.url for each in rolls}) == Roll.objects.count() == 1
    assert {each.url for each in campaigns} == {Campaign.objects.get(name="Двойня").get_absolute_url()}


def test_a_retry_gives_nothing_to_whoever_has_lost_access(step):
    step.a.roll("stealth", key="k")
    step.gm.do("change-seat", step.a.seat.pk, "remove")
    assert step.a.try_roll("stealth", key="k").status_code == 404

    step.gm.do("change-seat", step.b.seat.pk, "return", key="k")
    Seat.objects.filter(pk=step.gm.seat.pk).update(is_gm=False)
    assert step.gm.post("change-seat", step.b.seat.pk, "return", key="k").status_code == 403


def test_a_retry_shows_the_same_link_though_no_row_holds_it(step):
    first, again = (html(step.gm.do("change-seat", step.a.seat.pk, "return", key="k")) for _ in range(2))
    url = first.select_one("input[readonly]")["value"]
    token = url.split("/")[-2]
    assert again.select_one("input[readonly]")["value"] == url
    assert links.find(token) == Link.objects.get()
    assert token not in str([stored(), list(Deed.objects.values())])


def test_old_deeds_are_swept_away(d10):
    d10.a.roll("athletics")
    Deed.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    d10.b.roll("athletics")
    assert Deed.objects.count() == 1


def test_a_save_that_its_first_copy_has_made_invalid_is_no_error(step):
    page, craft = step.a.page("edit-character", step.a.character), {"new-name:craft": "кузнец", "new-value:craft": 6}
    step.a.edit(page=page, **craft)
    assert "already gone through" in text(html(step.a.client.get(step.a.edit(page=page, **craft).url)))


def test_an_import_confirmed_twice_is_one_and_no_error(step):
    preview = html(
        step.gm.client.post(
            step.gm.url("import-party"), {"cells": "Имя\tАкробатика\tСкрытность\nНовая\td8\td6\nДругая\td6\td8"}
        )
    )
    form = preview.select_one("main form")
    data = form_data(form) | {"import": form.select_one("[name=import]")["value"]}
    assert [step.gm.client.post(form["action"], data).status_code for _ in range(2)] == [302, 302]
    assert Character.objects.filter(name="Новая").count() == 1


def test_a_deletion_sent_twice_is_no_error(step):
    data = {"name": step.campaign.name, "key": "k"}
    assert [step.gm.client.post(step.gm.url("campaign-data"), data).url for _ in range(2)] == ["/", "/"]


def test_a_file_restored_twice_is_one_campaign_even_if_the_copies_overlap(step, monkeypatch):
    content, replies = pack(sample("d10")), []

    def upload():
        data = {"file": SimpleUploadedFile("campaign.jsonl.gz", content), "key": "k"}
        replies.append(step.gm.client.post("/restore/", data).url)

    def overtake():
        monkeypatch.undo()
        upload()

    monkeypatch.setattr(restore, "sweep", overtake)
    upload()
    upload()
    assert (len(replies), len(set(replies)), Campaign.objects.count()) == (3, 1, 2)


def test_a_specialisation_that_has_just_been_removed_clashes(step):
    hero = step.a.character
    step.a.edit(**{"new-name:craft": "кузнец", "new-value:craft": 6})
    page = step.a.page("edit-character", hero)
    step.gm.edit(hero, **{"skill:craft:кузнец": ""})
    assert step.a.edit(page=page, notes="Не трогая ремесла").status_code == 302

    clash = step.a.edit(page=page, **{"skill:craft:кузнец": 8})
    assert "Someone else changed it" in text(html(clash))
    assert step.a.edit(page=html(clash)).status_code == 302
    hero.refresh_from_db()
    assert hero.ratings["craft:кузнец"] == 8
