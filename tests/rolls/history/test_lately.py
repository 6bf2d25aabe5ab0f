"""The home page's last game and waiting calls, and a roll as text for a chat."""

from datetime import UTC, datetime

from django.db import connection
from django.test.utils import CaptureQueriesContext

from rolls.models import Roll
from tests.support.factories import SeatFactory
from tests.support.table import html


def on_home(person, selector, attribute):
    return [each[attribute] for each in html(person.client.get("/")).select(selector)]


def test_a_secret_roll_does_not_move_a_players_last_game(d10):
    def last_games():
        return [[at[:10] for at in on_home(each, "[data-last-game] time", "datetime")] for each in (d10.gm, d10.b)]

    assert last_games() == [[], []]
    for day, audience in ((1, "public"), (8, "private")):
        roll = d10.a.roll("athletics", audience=audience)
        Roll.objects.filter(pk=roll.pk).update(created_at=datetime(2026, 3, day, tzinfo=UTC))
    assert last_games() == [["2026-03-08"], ["2026-03-01"]]


def test_each_sees_the_calls_that_wait_for_them(d10):
    def waiting():
        return [on_home(each, "[data-waiting]", "data-waiting") for each in (d10.gm, d10.a, d10.b)]

    both = d10.gm.ask("athletics", d10.a.character, d10.b.character)
    secret = d10.gm.ask("strength", d10.a.character, audience="private")
    assert waiting() == [["2"], ["2"], ["1"]]
    d10.b.roll("athletics", call=both.uid)
    d10.gm.do("change-call", secret, "cancel")
    assert waiting() == [["1"], ["1"], []]


def test_the_home_page_makes_no_query_for_each_campaign(d10):
    def queries():
        with CaptureQueriesContext(connection) as made:
            d10.a.client.get("/")
        return len(made)

    SeatFactory(user=d10.a.seat.user, is_gm=True)
    few = queries()
    for is_gm in (True, False) * 3:
        SeatFactory(user=d10.a.seat.user, is_gm=is_gm)
    assert queries() == few


def chat_text(person, roll):
    box = person.page("roll-page", roll).select_one("#chat-text")
    return box and box.text


def test_a_roll_as_text_holds_only_what_a_spectator_sees(d10, dice):
    for _roll in range(3):
        dice.show(8)
    lines = chat_text(d10.b, d10.a.roll("athletics", difficulty=15, note="через <ров>")).splitlines()
    assert lines[:3] == ["Ярина · Athletics · Success", "«через <ров>»", "d10: 8"]
    assert lines[3].startswith("die 8 + Athletics 2 + Strength 6 = 16 >")

    assert chat_text(d10.gm, d10.a.roll("athletics", audience="private")) is None
    call = d10.gm.ask("athletics", d10.a.character, difficulty=27, hides_difficulty="on")
    answer = d10.a.roll("athletics", call=call.uid)
    hidden = chat_text(d10.gm, answer)
    assert ("= 16" in hidden, "27" in hidden, "Failure" in hidden) == (True, False, False)
