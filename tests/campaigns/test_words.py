"""A player's word leads back to their seat, and to nothing else."""

import pytest
from django.test import Client
from websockets.exceptions import ConnectionClosed

from campaigns import seats, words
from campaigns.models import Campaign, Seat, User
from campaigns.refusals import NotFound
from campaigns.viewer import Viewer
from tests.campaigns.test_doors import Visit
from tests.prival.archive.files import exported, unpack
from tests.support.factories import SeatFactory, UserFactory
from tests.support.table import Person, html, text

WORD = "Тёплый костёр"


def door(table):
    return f"/join/{Campaign.objects.get(pk=table.campaign.pk).invitation}/"


def knock(table, name="Аня", word=WORD, client=None):
    return (client or Client()).post(f"{door(table)}back/", {"name": name, "word": word})


def returned(table, person):
    """The same person, in a browser that the word has let in."""
    again = Person(person.seat, person.character)
    again.client = Client()
    assert knock(table, person.seat.name, client=again.client).url == person.url("table")
    return again


@pytest.fixture
def worded(d10):
    d10.a.do("word", word=WORD)
    return d10


def test_a_word_chosen_on_joining_works_while_the_invitation_is_closed(d10):
    link, phone, laptop = door(d10), Client(), Client()
    phone.post(link, {"name": "Катя", "word": WORD})
    d10.gm.do("change-links", "close")

    closed = laptop.get(link)
    assert closed.status_code == laptop.post(link, {"name": "Дима"}).status_code == 404
    assert d10.campaign.name not in closed.text
    back = html(closed).find("a", string="I have played here")["href"]
    table = laptop.post(back, {"name": " катя", "word": "теплый  КОСТЕР"}).url

    assert [each.get(table).status_code for each in (phone, laptop)] == [200, 200]
    assert laptop.get(link).url == table
    assert d10.campaign.name in laptop.get("/").text
    assert d10.campaign.seats.count() == 4
    d10.gm.do("change-links", "open")
    assert Client().post(link, {"name": "Дима"}).status_code == 302


def test_it_opens_one_seat_and_nothing_of_the_account(d10):
    account = UserFactory(is_superuser=True, is_staff=True)
    player = Person(SeatFactory(campaign=d10.campaign, user=account, name="Оля"))
    elsewhere = Person(SeatFactory(user=account, is_gm=True))
    player.do("word", word=WORD)
    browser = returned(d10, player).client
    assert [browser.get(path).status_code for path in (elsewhere.url("table"), "/admin/", "/reach/")] == [404, 302, 403]
    assert account.username not in browser.get("/account/").text


def test_every_miss_looks_the_same_and_a_name_alone_opens_nothing(worded):
    assert worded.gm.post("word", word=WORD).status_code == 422
    users = User.objects.count()
    misses = [
        knock(worded, name, word) for name, word in [("Аня", "не то"), ("Боря", WORD), ("Мастер", WORD), ("Я", "*")]
    ]
    assert len({(each.status_code, text(html(each).select_one("[role=alert]"))) for each in misses}) == 1
    assert knock(worded, "Боря", "").status_code == knock(worded, "Боря", "*").status_code == 422
    assert User.objects.count() == users


@pytest.mark.parametrize("word", ["да", "****", "КАТЯ", "смирнова", "x" * 61])
def test_a_weak_word_is_refused_and_no_one_is_seated(d10, word):
    response = Client().post(door(d10), {"name": "Катя Смирнова", "word": word})
    assert (response.status_code, html(response).select_one("[name=word][aria-invalid]")["value"]) == (422, word)
    assert d10.campaign.seats.count() == 3


def test_guesses_are_limited_for_the_seat_from_any_address(worded, monkeypatch):
    worded.b.do("word", word=WORD)
    clock = [0]
    monkeypatch.setattr(words, "time", type("Clock", (), {"time": lambda: clock[0]}))
    for quarter in range(4):
        clock[0] = quarter * 15 * 60
        assert knock(worded).status_code == 302
        for guess in range(5):
            assert "do not match" in knock(worded, "АНЯ", "нет", Client(REMOTE_ADDR=f"192.0.2.{guess}")).text
        assert "Too many wrong words" in knock(worded).text
    clock[0] = 60 * 60
    assert "Try again in 1381 min" in knock(worded).text
    assert knock(worded, "Боря").status_code == 302


@pytest.mark.parametrize("how", ["remove", "promote", "return link"])
def test_it_is_cleared_with_the_browsers_that_it_let_in(live, worded, how):
    again = returned(worded, worded.a)
    assert again.roll("athletics").character == worded.a.character
    listener = live.watch(again)
    in_flight = Viewer(worded.campaign, worded.a.seat, word_user_id=int(again.client.session["_auth_user_id"]))

    if how == "return link":
        Client().post(seats.return_link(worded.gm.viewer, worded.a.seat.pk))
    else:
        worded.gm.do("change-seat", worded.a.seat.pk, how)

    with pytest.raises(ConnectionClosed):
        listener.until("nothing that is ever sent")
    with pytest.raises(NotFound):
        words.set_word(in_flight, "")
    worded.gm.do("change-seat", worded.a.seat.pk, "bring-back")
    worded.gm.do("change-seat", worded.a.seat.pk, "demote")
    assert (again.get().status_code, knock(worded).status_code) == (404, 422)


def test_changing_or_removing_the_word_evicts_no_one(worded):
    again = returned(worded, worded.a)
    again.do("word", word="другое")
    assert (knock(worded).status_code, knock(worded, word="другое").status_code) == (422, 302)
    again.do("word", clear="yes")
    assert knock(worded, word="другое").status_code == 422
    assert again.get().status_code == worded.a.get().status_code == 200


def test_a_return_link_moves_only_this_browser_off_its_seat(worded):
    again = returned(worded, worded.a)
    again.client.post(seats.return_link(worded.gm.viewer, worded.b.seat.pk), {"gives_up": worded.a.seat.pk})
    assert list(Seat.held_by(again.client.session["_auth_user_id"])) == [worded.b.seat]
    assert worded.a.get().status_code == 200


def test_a_seat_takes_only_so_many_browsers(worded, monkeypatch):
    monkeypatch.setattr(words, "MAX_BROWSERS", 1)
    again = returned(worded, worded.a)
    assert "limit of browsers" in knock(worded).text
    assert again.get().status_code == 200


def test_it_is_hashed_stays_out_of_files_and_goes_with_the_campaign(worded):
    stored = Seat.objects.get(pk=worded.a.seat.pk).word
    assert "$" in stored
    assert "кост" not in stored
    assert stored not in str(unpack(exported(worded.gm))) + worded.gm.get("people").text
    link, again = door(worded), returned(worded, worded.a)
    worded.gm.do("campaign-data", name=worded.campaign.name)
    assert again.get().status_code == Client().post(f"{link}back/", {"name": "Аня", "word": WORD}).status_code == 404


def test_a_messenger_gets_a_preview_with_only_the_campaigns_name(d10):
    d10.set(name='Брод "<у реки>"')
    page = html(Client().get(door(d10)))
    preview = {tag["property"]: tag["content"] for tag in page.select("meta[property]")}
    assert (preview["og:title"], preview["og:site_name"]) == ('Брод "<у реки>"', "Привал")
    assert preview["og:image"].startswith("http://testserver/static/img/icon-512")
    assert d10.campaign.invitation not in str(preview)
    assert "Аня" not in str(page)
    assert html(Client().get(door(d10), headers={"Accept-Language": "en"})).html["lang"] == "en"


def test_a_retry_after_a_lost_reply_adds_one_browser(worded):
    visit = Visit(f"{door(worded)}back/", name="Аня", word=WORD)
    visit.send_and_lose_the_reply()
    assert visit.client.get(visit.send().url).status_code == 200
    assert worded.a.seat.word_users.count() == 1
