import re
import threading

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from campaigns.models import Campaign, Event, Revision
from characters.catalog import Catalog
from characters.models import SheetChange, Skill
from prival.archive import export, restore
from rolls.models import RollEffect, RollLink
from tests.fixtures.story import PLAYS
from tests.prival.archive.files import exported, find, pack, restored, sample, seat_player, unpack, upload
from tests.support.factories import GuestFactory, UserFactory
from tests.support.table import Person, html, text

# What a restore makes anew, or leaves behind.
RENEWED = {"id", "campaign", "user", "word"}
TOKENS = {"uid", "invitation", "wall_token", "last_event"}
LEFT_BEHIND = (Event, Revision)  # a revision is compared wherever it is used


@pytest.fixture(params=PLAYS)
def gm(request, site, dice):
    return Person(PLAYS[request.param](UserFactory(), dice))


def value_of(row, field):
    value = getattr(row, field.name)
    if field.name == "search_key":  # its words follow the order of JSON keys, which PostgreSQL does not keep
        return sorted(value.split())
    if isinstance(value, Revision):  # its digest names its campaign
        return value.table_rules, value.definition
    return str(value) if field.is_relation else value


def contents(campaign):
    """Every column of every row, so that a new column fails here until the file carries it."""

    def columns(row, without=frozenset()):
        fields = (field for field in row._meta.concrete_fields if field.name not in RENEWED | without)
        return {field.name: value_of(row, field) for field in fields}

    changes = SheetChange.objects.filter(character__campaign=campaign).order_by("character", "pk")
    owned = [link.related_model for link in Campaign._meta.related_objects if link.related_model not in LEFT_BEHIND]
    tables = [model.objects.filter(campaign=campaign).order_by("pk") for model in owned]
    tables += [model.objects.filter(roll__campaign=campaign).order_by("roll", "pk") for model in (RollEffect, RollLink)]
    asked = [sorted(call.characters.values_list("uid", flat=True)) for call in campaign.calls.order_by("pk")]
    about = columns(Campaign.objects.get(pk=campaign.pk), TOKENS)
    return about, asked, [[columns(row) for row in rows] for rows in (*tables, changes)]


def test_a_restored_campaign_has_the_same_rows(gm, monkeypatch):
    monkeypatch.setattr(restore, "BATCH_ROWS", 3)
    monkeypatch.setattr(export, "BATCH", 2)
    copy = restored(exported(gm))
    assert copy.campaign != gm.campaign
    assert contents(copy.campaign) == contents(gm.campaign)
    assert exported(copy) == exported(gm)


def test_a_fight_keeps_its_initiative_and_its_turns(d10):
    d10.gm.do("fight", "enter", characters=[d10.a.character.uid, d10.b.character.uid])
    d10.gm.do("initiative", formula="2d6 + 1", fight=d10.campaign.fights.get().pk)
    d10.gm.do("fight", "next", seen=f"1:{d10.campaign.fights.get().turn}")
    assert d10.campaign.fights.get().steps
    assert contents(restored(exported(d10.gm)).campaign) == contents(d10.campaign)


def test_everyone_sees_what_they_saw(gm):
    copy = restored(exported(gm))
    for name in ("Мастер", "Аня", "Боря"):
        old, new = (seat_player(each.campaign.seats.get(name=name)) for each in (gm, copy))
        cards = [[text(card) for card in person.page().select("[data-roll], #sheet")] for person in (old, new)]
        assert len(cards[0]) > 10
        assert cards[0] == cards[1]


def test_no_token_or_account_travels(gm):
    campaign, content = Campaign.objects.get(pk=gm.campaign.pk), exported(gm)
    copy = restored(content).campaign
    for name in ("uid", "invitation", "wall_token"):
        assert getattr(campaign, name) not in str(unpack(content))
        assert getattr(campaign, name) != getattr(copy, name)
    assert gm.seat.user.username not in str(unpack(content))
    assert list(copy.seats.filter(user__isnull=False).values_list("name", flat=True)) == ["Мастер"]


def test_a_player_comes_back_by_link_and_the_game_goes_on(gm):
    copy = restored(exported(gm))
    seat = copy.campaign.seats.get(name="Аня")
    link = re.search(r"/link/[\w-]+/", copy.do("change-seat", seat.pk, "return").text)[0]
    phone = Client()
    assert "Ищет брата" in phone.post(link, follow=True).text
    seat.refresh_from_db()
    newest = copy.campaign.rolls.latest("number")
    old = copy.campaign.rolls.earliest("number")
    roll = Person(seat, seat.characters.get()).roll(old.skill)
    assert roll.number > newest.number
    copy.correct(old, advantages=1)
    assert len(old.earlier) == 1


def test_only_a_gm_takes_the_file_out(table):
    assert table.a.get("export-campaign").status_code == 403
    assert table.a.get("campaign-data").status_code == 403
    assert Client().get(table.gm.url("export-campaign")).status_code == 404


def test_the_download_is_packed_once(step):
    response = step.gm.client.get(step.gm.url("export-campaign"), headers={"Accept-Encoding": "gzip"})
    assert unpack(b"".join(response.streaming_content))[0] == {"type": "prival-campaign", "format": 2}
    assert response["Content-Disposition"].endswith(".jsonl.gz")


def test_restoring_takes_a_gms_account(site):
    assert "takes a GM's account" in text(html(upload(pack(sample("d10")), GuestFactory())))
    assert Client().post(reverse("restore-campaign")).url.startswith(reverse("sign-in"))
    assert not Campaign.objects.exists()


def test_skills_that_this_catalog_lacks_or_has_otherwise_become_the_campaigns_own(site):
    shared = Skill.objects.filter(campaign=None, system="step")
    shared.filter(slug="craft").delete()
    shared.filter(slug="luck").update(hook="", name_ru="Фарт")
    shared.filter(slug="stealth").update(description_ru="Другими словами.")
    before = list(shared.values())
    gm = restored(pack(sample("step")))
    assert set(gm.campaign.skills.values_list("slug", flat=True)) == {"craft", "luck"}
    assert list(shared.values()) == before
    assert Catalog(gm.campaign).by_slug["luck"].hook == "luck"
    assert "Craft (кузнец)" in text(gm.page("character", gm.campaign.characters.get(name="Ярина")))


def test_a_campaign_is_unseen_and_holds_no_lock_until_it_is_whole(transactional_db, step, monkeypatch):
    monkeypatch.setattr(restore, "BATCH_ROWS", 10)
    user, seen, store = UserFactory(), [], restore.Restoration._store

    def store_and_look(self, *arguments):
        store(self, *arguments)
        assert not connection.in_atomic_block
        half = Campaign.objects.get(pk=self.campaign.pk)
        joining = Client().get(reverse("join", args=[half.invitation]))
        seen.append((half.rolls.count(), user.seats.count(), joining.status_code))

    monkeypatch.setattr(restore.Restoration, "_store", store_and_look)
    assert upload(pack(sample("d10")), user).status_code == 302
    assert set(seen) == {(rolls, 0, 404) for rolls in (0, 10, 20, 23)}
    assert user.seats.count() == 1


def test_a_file_is_one_moment_though_the_game_goes_on(transactional_db, d10, monkeypatch):
    d10.a.roll("athletics")
    calls = export._calls

    def roll_for_a_newcomer():
        d10.gm.roll("any", d10.npc())
        connection.close()

    def calls_after_a_roll(*arguments):
        other = threading.Thread(target=roll_for_a_newcomer)
        other.start()
        other.join()
        return calls(*arguments)

    monkeypatch.setattr(export, "_calls", calls_after_a_roll)
    records = unpack(exported(d10.gm))
    assert d10.campaign.rolls.count() == 2
    assert [each for each in records if each["type"] == "roll"] == [find(records, "roll", skill="athletics")]
