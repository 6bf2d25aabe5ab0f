from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from campaigns.models import Campaign
from prival.archive import lifecycle, restore
from tests.prival.archive.files import pack, restored, row_counts, sample, upload
from tests.support.table import html, text


def test_an_archived_campaign_is_read_only_until_brought_back(d10):
    roll = d10.a.roll("athletics")
    d10.gm.do("archive-campaign")
    assert "archived" in d10.a.try_roll("athletics").text
    assert d10.a.card(roll)
    assert d10.gm.get("export-campaign").status_code == 200
    d10.gm.do("unarchive-campaign")
    assert d10.a.try_roll("athletics").status_code == 200


def test_a_player_can_neither_archive_nor_delete(d10):
    assert d10.a.post("archive-campaign").status_code == 403
    assert d10.a.post("campaign-data", name="Соляной тракт").status_code == 403
    assert not Campaign.objects.get().archived


def test_deleting_takes_the_name(d10):
    response = d10.gm.post("campaign-data", name="Соляной")
    assert response.status_code == 422
    assert "not the campaign's name" in text(html(response))
    assert html(response).select_one("#delete [name=name]")["value"] == "Соляной"
    assert d10.a.get().status_code == 200


@pytest.mark.parametrize("system", ["d10", "step"])
def test_deleting_takes_every_row_and_no_others(d10, system, monkeypatch):
    monkeypatch.setattr(lifecycle, "BATCH", 4)
    d10.a.roll("athletics")
    before = row_counts()
    gm = restored(pack(sample(system)))
    gm.do("change-seat", gm.campaign.seats.get(name="Аня").pk, "return")
    gm.do("archive-campaign")
    gm.do("campaign-data", name=gm.campaign.name.upper())
    assert row_counts() == before


def test_deleting_closes_open_sockets(live, d10):
    listeners = [live.watch(d10.a), live.listen(Client(), d10.wall_url)]
    d10.gm.do("campaign-data", name="Соляной тракт")
    for listener in listeners:
        with pytest.raises(ConnectionClosed) as closed:
            listener.until("never sent")
        assert closed.value.rcvd.code == 4403


def test_a_deletion_that_a_crash_cut_off_is_out_of_reach_and_finished_later(d10, monkeypatch):
    wall = d10.wall_url
    with monkeypatch.context() as crashed:
        crashed.setattr(lifecycle, "purge", lambda pk: None)
        d10.gm.do("campaign-data", name="Соляной тракт")
    assert {d10.gm.get().status_code, d10.a.get().status_code, Client().get(wall).status_code} == {404}
    assert Campaign.objects.exists()
    lifecycle.sweep()
    assert not Campaign.objects.exists()


def test_a_restore_that_a_crash_cut_off_is_cleared_once_it_cannot_be_running(d10, monkeypatch):
    before = row_counts()
    monkeypatch.setattr(restore, "purge", lambda pk: None)
    upload(pack(sample("step")[:-1]))
    lifecycle.sweep()
    assert Campaign.objects.count() == 2
    Campaign.objects.update(created_at=timezone.now() - timedelta(hours=2))
    lifecycle.sweep()
    assert row_counts() == before
