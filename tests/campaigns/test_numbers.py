"""What is typed into a number field counts as it reads, or is refused."""

import pytest
from django.core.exceptions import ValidationError

from campaigns.numbers import NumberField, NumberInput
from rolls.models import Call
from tests.prival.routes import ROUTES, busy_table, undone
from tests.support.table import html, set_stats, stat, text

READINGS = {
    "+2": 2,
    "0+2": 2,
    "02": 2,
    "−2": -2,
    "–2": -2,
    "15-2": 13,
    " 15 − 2 + 1 ": 14,
    "- 3": -3,
    "7.0": 7,
    "": None,
}


@pytest.mark.parametrize(("typed", "meant"), READINGS.items())
def test_a_sign_and_a_sum_are_read_as_meant(typed, meant):
    assert NumberField(required=False).clean(typed) == meant


@pytest.mark.parametrize("typed", ["1d4", "1к4", "+", "15-", "--2", "1 5", "1,5", "1.000", "1e2", "2*3", "1_0", "²"])
def test_the_rest_is_refused(typed):
    with pytest.raises(ValidationError, match="whole number or a sum"):
        NumberField().clean(typed)


@pytest.mark.parametrize(("typed", "cause"), [("9" * 5000, "40 characters"), ("8+8", "less than or equal to 10")])
def test_limits_are_named(typed, cause):
    with pytest.raises(ValidationError, match=cause):
        NumberField(max_value=10).clean(typed)


def test_a_phone_gets_its_keypad_only_where_no_minus_is_needed():
    modes = [NumberField(min_value=least).widget_attrs(NumberInput()).get("inputmode") for least in (0, -1)]
    assert modes == ["numeric", None]


@pytest.mark.parametrize("system", ["d10", "step"])
def test_no_page_has_a_browsers_own_number_box(site, dice, system):
    table, with_numbers = busy_table(system, "Тракт"), set()
    table.gm.seat.user.is_staff = table.gm.seat.user.is_superuser = True
    table.gm.seat.user.save()
    for route in ROUTES:
        for path in route.paths(table.ids):
            with undone(table.gm.client):
                response = table.gm.client.get(path)
            if "html" in response.get("Content-Type", ""):
                page = html(response)
                assert not page.select("input[type=number]"), path
                with_numbers |= {route.name for _ in page.select("input[role=spinbutton]")}
    assert with_numbers >= {"table", "roll", "ask", "correct", "counter", "edit-character", "quick-npcs", "rules"}


@pytest.fixture
def hero(d10):
    set_stats(d10.a.character, hit_points=17, max_hit_points=30)
    return d10.a.character


@pytest.mark.parametrize(
    ("amount", "direction", "left"),
    [("+5", "", 22), ("−5", "", 12), ("3+4", "", 10), ("5", 1, 22), ("+5", 1, 22), ("-5", -1, 12), ("", -1, 16)],
)
def test_a_typed_amount_goes_by_its_sign_or_its_button(d10, hero, amount, direction, left):
    d10.a.do("counter", hero, "hit_points", amount=amount, direction=direction)
    assert stat(hero, "hit_points") == left


@pytest.mark.parametrize(
    ("amount", "direction", "cause"),
    [("+5", -1, "disagree"), ("-5", 1, "disagree"), ("1d4", "", "whole number"), ("-1000000", "", "999999")],
)
def test_an_unclear_amount_changes_nothing(d10, hero, amount, direction, cause):
    page = html(d10.a.post("counter", hero, "hit_points", amount=amount, direction=direction))
    assert cause in text(page)
    assert (page.select_one("[name=amount]")["value"], stat(hero, "hit_points")) == (amount, 17)


@pytest.mark.parametrize(
    ("typed", "health"),
    [
        ({"hit_points": "−5"}, (12, 30)),
        ({"hit_points": "17+5"}, (22, 30)),
        ({"hit_points": "-99"}, (0, 30)),
        ({"hit_points": "+99"}, (30, 30)),
        ({"max_hit_points": "+5"}, (17, 35)),
        ({"hit_points": "+99", "max_hit_points": "+5"}, (35, 35)),
    ],
)
def test_in_the_editor_a_signed_counter_or_maximum_is_a_change(d10, hero, typed, health):
    assert d10.a.edit(**typed).status_code == 302
    assert (stat(hero, "hit_points"), stat(hero, "max_hit_points")) == health


def test_a_change_in_the_editor_adds_to_one_made_meanwhile(d10, hero):
    page = d10.a.page("edit-character", hero)
    d10.gm.do("counter-step", hero, "hit_points", amount=4, direction=-1)
    assert d10.a.edit(page=page, hit_points="+4").status_code == 302
    assert stat(hero, "hit_points") == 17


def test_a_change_in_the_editor_that_is_sent_twice_counts_once(d10, hero):
    page = d10.a.page("edit-character", hero)
    assert [d10.a.edit(page=page, hit_points="-4").status_code for _twice in range(2)] == [302, 302]
    assert stat(hero, "hit_points") == 13


@pytest.mark.parametrize(
    ("typed", "cause"),
    [({"points": "-3"}, "not enough"), ({"max_hit_points": "-30"}, "equal to 1"), ({"hit_points": "+1"}, "strict")],
)
def test_a_change_in_the_editor_obeys_the_sheets_limits(d10, hero, typed, cause):
    d10.set(strict=True)
    before = dict(hero.stats)
    assert cause in text(html(d10.a.edit(**typed)))
    hero.refresh_from_db()
    assert hero.stats == before


def test_a_call_or_a_correction_with_a_wrong_number_shows_no_odds(table):
    skill = next(iter(table.a.character.ratings))
    for route, args in (("ask", ()), ("correct", (table.a.roll(skill),))):
        shown = {
            typed: text(table.gm.page(route, *args, skill=skill, difficulty=15, advantages=typed).select_one("main"))
            for typed in ("1+0", "1+")
        }
        assert "%" in shown["1+0"]
        assert "%" not in shown["1+"]
        assert "correct: Advantages" in shown["1+"]


def test_a_call_with_a_wrong_bonus_unfolds_it_and_asks_no_one(d10):
    page = html(d10.gm.post("ask", skill="athletics", characters=[d10.a.character.uid], bonus="1d4"))
    assert page.select_one("details[open] [name=bonus][aria-invalid]")
    assert not Call.objects.exists()
