from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from campaigns.accounts import host_link
from campaigns.models import Campaign, Link, Seat, User
from tests.support.factories import PASSWORD, UserFactory
from tests.support.table import html, make_table, text


def invitation(table):
    return table.gm.page().select_one("#invitation input")["value"]


def link_on(response):
    return html(response).select_one("input[readonly]")["value"]


def test_the_hosts_link_works_once_and_makes_the_admin(site):
    link, spare, client = host_link(), host_link(), Client()
    assert client.get(link).status_code == 200
    assert not User.objects.exists()

    client.post(link, {"username": "Иван", "password": PASSWORD})

    assert client.get("/admin/").status_code == 200
    assert [Client().post(each, {"username": "Пётр", "password": PASSWORD}).status_code for each in (link, spare)] == [
        404,
        404,
    ]
    assert host_link() is None


def test_a_bad_password_does_not_use_the_link_up(site):
    link = host_link()
    response = Client().post(link, {"username": "Иван", "password": "123"})
    assert (response.status_code, html(response).select_one("[name=username]")["value"]) == (422, "Иван")
    assert Client().get(link).status_code == 200


def test_only_the_host_invites_gms_and_they_are_not_admins(site):
    host, gm = Client(), Client()
    host.force_login(UserFactory(is_superuser=True, is_staff=True))
    gm.post(link_on(host.post("/account/invite/")), {"username": "Оля", "password": PASSWORD})

    assert gm.post("/new/", {"name": "Брод", "system": "step"}).status_code == 302
    assert gm.get("/admin/").status_code == 302
    assert gm.post("/account/invite/").status_code == 403


def test_sign_up_is_closed_unless_a_setting_opens_it_and_names_ignore_case(site, settings):
    UserFactory(username="Пётр")
    assert Client().get("/sign-up/").status_code == 404
    settings.OPEN_SIGNUP = True
    assert "This name is taken" in text(html(Client().post("/sign-up/", {"username": "петр", "password": PASSWORD})))
    assert Client().post("/sign-up/", {"username": "Оля", "password": PASSWORD}).url == "/new/"
    assert Client().post("/sign-in/", {"username": "ПЕТР", "password": PASSWORD}).url == "/"


@pytest.mark.parametrize(("example_set", "skills"), [("on", 19), ("", 0)])
def test_a_d10_campaign_takes_the_example_set_or_starts_empty(site, example_set, skills):
    client = Client()
    client.force_login(UserFactory())
    page = client.post("/new/", {"name": "Тракт", "system": "d10", "example_set": example_set}, follow=True)
    assert Campaign.objects.get().skills.count() == skills
    assert html(page).select_one("#invitation a[href^='/reach/']")


def test_a_player_joins_with_a_name_and_stays_for_months(step):
    link, phone = invitation(step), Client()
    assert phone.get(link).status_code == 200
    assert Seat.objects.count() == 3

    assert "Who will you play?" in text(html(phone.post(link, {"name": " Катя "}, follow=True)))
    assert phone.session.get_expiry_age() > 180 * 24 * 3600
    assert phone.get(link).url == step.gm.url("table")
    assert phone.post("/new/", {"name": "Своя", "system": "step"}).status_code == 422


def test_typing_a_name_steals_no_seat(step):
    response = Client().post(invitation(step), {"name": "АНЯ"})
    assert "ask the GM to restore your access" in text(html(response))
    assert Seat.objects.count() == 3


@pytest.mark.parametrize("verb", ["renew", "close"])
def test_an_old_invitation_is_dead(step, verb):
    old = invitation(step)
    step.gm.do("change-links", verb)
    assert Client().post(old, {"name": "Катя"}).status_code == 404


def test_a_removed_player_is_out_and_their_character_stays(step):
    old = invitation(step)
    step.gm.do("change-seat", step.b.seat.pk, "remove")
    assert (step.b.get().status_code, step.b.client.get(old).status_code) == (404, 404)
    assert "Торвин" in text(step.a.page().select_one("#party"))


def test_a_second_device_link_works_once_and_expires(step):
    link, late, laptop = (
        link_on(step.a.client.post("/account/device/")),
        link_on(step.a.client.post("/account/device/")),
        Client(),
    )
    laptop.get(link)
    assert laptop.get(step.a.url("table")).status_code == 404

    laptop.post(link)
    assert laptop.get(step.a.url("table")).status_code == step.a.get().status_code == 200
    assert Client().post(link).status_code == 404
    Link.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert Client().post(late).status_code == 404


def test_a_return_link_gives_that_seat_and_nothing_else(step):
    elsewhere = make_table("d10")
    Seat.objects.filter(pk=elsewhere.gm.seat.pk).update(user=step.a.seat.user)
    link, new_phone = link_on(step.gm.do("change-seat", step.a.seat.pk, "return")), Client()
    assert step.gm.client.post(link).status_code == 422  # trying it in the GM's own browser does not use it up

    assert "Ярина" in text(html(new_phone.post(link, follow=True)).select_one("#sheet"))
    assert (step.a.get().status_code, new_phone.get(elsewhere.gm.url("table")).status_code) == (404, 404)


def test_a_campaign_has_one_gm_or_more(step):
    assert step.gm.post("change-seat", step.gm.seat.pk, "demote").status_code == 422
    step.gm.do("change-seat", step.a.seat.pk, "promote")
    step.gm.do("change-seat", step.gm.seat.pk, "demote")
    assert (step.a.get("settings").status_code, step.gm.get("settings").status_code) == (200, 403)

    step.a.client.post("/sign-up/", {"username": "Аня", "password": PASSWORD})
    assert step.a.get("settings").status_code == 200
    assert Client().post("/sign-in/", {"username": "Аня", "password": PASSWORD}).status_code == 302


def test_table_rules_are_settings_that_rolls_obey(d10):
    d10.gm.do("settings", name="Тракт", two_disadvantages_roll_three="on", auto_success_cost=1)
    assert len(d10.a.roll("athletics", disadvantages=2).receipt["dice"]["dice"]) == 3


def test_the_language_follows_the_browser_until_it_is_switched(site):
    client = Client(headers={"Accept-Language": "ru-RU"})
    assert text(html(client.get("/")).h1) == "Привал"
    client.post("/language/", {"language": "en"})
    assert text(html(client.get("/")).h1) == "Prival"


def test_every_page_forbids_inline_script_and_other_hosts(d10):
    for response in (Client().get("/"), d10.a.get(), Client().get("/admin/login/")):
        policy = response["Content-Security-Policy"]
        assert policy.startswith("default-src 'self';")
        assert "unsafe" not in policy
