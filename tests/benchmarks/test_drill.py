"""The drill's counts must be able to rise."""

from types import SimpleNamespace

import pytest

from benchmarks.connections import Connection
from benchmarks.drill import tappers
from benchmarks.drill.faults import Faults, Outage
from benchmarks.drill.viewers import OpenPage
from benchmarks.drill.writers import Writers, wrong_counters
from benchmarks.people import Person


def person(port=1):
    return Person(Connection(port), "/c/x/", seat=7, is_gm=False, cookies={}, token="", query="", roll_path="")


def stored(note="k", uid="a", total=9, number=1, seat=1, is_public=True):
    return {
        "note": note,
        "uid": uid,
        "total": total,
        "number": number,
        "seat": seat,
        "is_public": is_public,
        "is_blow": False,
    }


@pytest.mark.parametrize(
    ("rolls", "lost", "doubled"),
    [
        ([stored()], 0, 0),
        ([], 1, 0),
        ([stored(total=10)], 1, 0),
        ([stored(uid="b")], 1, 0),
        ([stored(), stored(uid="b")], 0, 1),
    ],
)
def test_the_audit_finds_a_lost_changed_or_doubled_roll(rolls, lost, doubled):
    writers = Writers(person(), [], None, None)
    writers.told = {"k": {("a", 9)}}
    assert writers.audit(rolls) == {"acknowledged": 1, "lost": lost, "doubled": doubled}


@pytest.mark.parametrize(("shown", "has_gaps"), [({1, 2, 4}, False), ({1, 4}, True), ({1, 2, 3, 4}, True)])
def test_a_feed_that_skips_a_roll_or_shows_a_secret_one_is_out_of_step(shown, has_gaps):
    page = OpenPage(person(), None)
    page.feeds = [shown]
    own, secret = stored(number=2, seat=7, is_public=False), stored(number=3, is_public=False)
    assert page.has_gaps([stored(number=1), own, secret, stored(number=4)]) == has_gaps


@pytest.mark.parametrize(("port", "since", "errors"), [(1, 15, 0), (1, 21, 1), (2, 15, 1)])
def test_only_an_outage_of_that_server_at_that_time_excuses_a_failure(port, since, errors):
    faults = Faults(SimpleNamespace(servers=[SimpleNamespace(port=1), SimpleNamespace(port=2)]))
    faults.outages = [Outage([1], end=20)]
    faults.failed(person(port), since, "500")
    assert faults.server_errors == errors


@pytest.mark.parametrize(("points", "wrong"), [(7, 0), (6, 1), (8, 1)])
def test_a_counter_that_moved_twice_or_not_at_all_is_wrong(points, wrong):
    assert wrong_counters(10, {1: 3}, [(1, points), (2, 10)]) == wrong


@pytest.mark.parametrize(
    ("notes", "lost", "doubled"), [(["k"], 0, 0), ([], 1, 0), (["k", "k"], 0, 1), (["k", ""], 0, 1)]
)
def test_a_real_pages_roll_is_stored_once_and_no_other(notes, lost, doubled):
    counts = tappers.audit([SimpleNamespace(notes=["k"], points_spent=2)], [stored(note) for note in notes])
    assert counts == {"real_page_intents": 3, "lost": lost, "doubled": doubled}
