"""Rolling again at the table, and physical dice under a GM's own rules."""

import pytest

from tests.contract.test_every_system import faces_on, outcome
from tests.contract.test_own_rules import rules_of, save
from tests.prival.archive.files import exported, restored
from tests.rolls.history import support as history
from tests.support.blows import defend, strike
from tests.support.table import html, set_stats, stat, text


def offer(person, roll):
    found = person.card(roll).select_one("[data-again]")
    return found and text(found)


def refused(response):
    assert response.status_code == 422
    return text(html(response))


def change_again(table, **again):
    data = rules_of(table)
    data["checks"][0]["again"] = data["checks"][0].get("again", {"name": "Ещё"}) | again
    save(table, data)


@pytest.fixture
def pool(seat_table):
    """Three d10, hits on 6, and a point of Will for up to three dice."""
    table = seat_table("d10_hits")
    set_stats(table.a.character, own_will=3, max_own_will=3)
    return table


def test_chosen_dice_are_rolled_again_once_for_their_price(pool, dice):
    hero, roll = pool.a.character, pool.a.roll("climbing", faces="7 2 3", difficulty=2)
    assert [offer(each, roll) for each in (pool.a, pool.gm, pool.b)] == [*["Effort of will · Will −1"] * 2, None]
    assert pool.b.post("again", roll, dice="check-1").status_code == 403
    assert text(pool.a.page("again", roll, dice=["check-1", "check-2"]).select_one("output")) == "75%"
    for keys in ([], ["check-9"], ["check-1", "check-1"]):
        assert "from 1 to 3" in refused(pool.a.post("again", roll, dice=keys))
    assert "Faces needed: 2" in refused(pool.a.post("again", roll, dice=["check-1", "check-2"], faces="6"))
    assert stat(hero, "own_will") == 3

    dice.throw(9, 4)
    pool.a.do("again", roll, dice=["check-1", "check-2"])
    assert "already" in refused(pool.a.post("again", roll, dice="check-0"))
    card = pool.b.card(roll)
    assert (faces_on(card), card["data-outcome"], stat(hero, "own_will")) == ([7, 2, 3, 9, 4], "success", 2)
    assert all(words in text(card) for words in ("The first throw: 1, Failure.", "Chance: 75%", "Will −1"))
    assert (card.select("[data-corrected]"), offer(pool.a, roll)) == ([], None)
    assert history.luck(pool.b)["Ярина"][0].startswith("Successes: 0 of 1")
    assert history.listed(pool.b, outcome="success") == [roll.uid]

    pool.gm.correct(roll, difficulty=1)
    assert (faces_on(pool.b.card(roll)), stat(hero, "own_will")) == ([7, 2, 3, 9, 4], 2)
    assert history.luck(pool.b)["Ярина"][0].startswith("Successes: 1 of 1")
    copy = restored(exported(pool.gm))
    assert exported(copy) == exported(pool.gm)
    pool.gm.do("void", roll)
    assert stat(hero, "own_will") == 3
    pool.gm.do("change-roll", roll, "restore")
    assert stat(hero, "own_will") == 2


def test_it_is_refused_with_the_reason_and_nothing_changes(pool):
    hero = pool.a.character

    def reason(roll):
        before = roll.receipt
        said = refused(pool.a.post("again", roll, dice="check-0"))
        assert text(pool.a.page("again", roll).select_one("[data-refused]")) in said
        roll.refresh_from_db()
        assert roll.receipt == before
        return said

    first, blind = pool.a.roll("climbing"), pool.a.roll("climbing", audience="blind")
    assert "another check since" in reason(first)
    assert "cannot be rolled again" in reason(blind)
    assert "cannot be secret" in reason(pool.a.roll("climbing", audience="private"))
    last = pool.a.roll("climbing")
    set_stats(hero, own_will=0)
    assert "Will" in reason(last)
    set_stats(hero, own_will=3)
    pool.gm.do("again", first, dice="check-0")
    change_again(pool, change=2)
    assert "maximum of 3" in reason(last := pool.a.roll("climbing"))
    data = rules_of(pool)
    del data["checks"][0]["again"], data["sheet"]["counters"]
    save(pool, data)
    assert "has left the rules" in reason(last)
    pool.gm.do("void", first)
    assert stat(hero, "own_will") == 3


def test_a_push_keeps_the_hits_and_the_second_colours_ones(seat_table):
    table = seat_table("sixes")
    set_stats(table.a.character, own_stress=2)
    roll = table.a.roll("climbing", faces="6 2 1 3", difficulty=2)
    assert text(table.a.page("again", roll).select_one("output")) == "30.6%"
    table.a.do("again", roll, faces="4 6")
    card = table.b.card(roll)
    assert (faces_on(card), card["data-outcome"], "Panic" in text(card)) == ([6, 2, 1, 3, 4, 6], "success", True)
    assert stat(table.a.character, "own_stress") == 3


def test_an_offer_after_a_failure_does_not_tell_a_hidden_outcome(pool):
    change_again(pool, after_failure=True)
    assert offer(pool.a, pool.a.roll("climbing", faces="7 7 7", difficulty=1)) is None
    call = pool.gm.ask("climbing", pool.a.character, difficulty=1, hides_difficulty="on")
    roll = pool.a.roll("climbing", faces="7 7 7", call=call.uid)
    assert offer(pool.a, roll)
    pool.gm.do("change-roll", roll, "reveal-all")
    assert offer(pool.a, roll) is None


@pytest.mark.parametrize(
    ("key", "inputs", "first", "second", "faces", "verdict"),
    [
        ("fudge", {"difficulty": 2}, "--0+", "+ + − 0", [1, 1, 2, 3, 3, 3, 1, 2], "success"),
        ("wild_die", {"difficulty": 4}, "2 3", "6 6 1 6 2", [2, 3, 6, 6, 1, 6, 2], "crit_success"),
        ("d100", {}, "00", "07", [0, 0, 0, 7], "success"),
        ("d100", {"advantages": 1}, "70 50 2", "9 4 0", [70, 50, 2, 90, 40, 0], "success"),
    ],
)
def test_both_throws_can_be_typed(seat_table, key, inputs, first, second, faces, verdict):
    table = seat_table(key)
    change_again(table, counter="")
    roll = table.a.roll("climbing", faces=first, **inputs)
    assert outcome(table.b, roll) in ("failure", "crit_failure")
    table.a.do("again", roll, faces=second)
    assert (faces_on(table.b.card(roll)), outcome(table.b, roll)) == (faces, verdict)


def test_a_d100_is_never_misread(seat_table):
    table = seat_table("d100")
    for faces, words in [("101", "d100 has no face"), ("45 2", "tens die"), ("40 11", "d10 has no"), ("1 2 3", "2")]:
        assert words in refused(table.a.try_roll("climbing", faces=faces))
    assert [table.a.roll("climbing", faces=each).receipt["dice"]["total"] for each in ("4", "40 2", "100")] == [
        4,
        42,
        100,
    ]


def test_a_skills_form_names_its_usual_kind_of_check(pool):
    assert not pool.gm.page("skills").select("[name=hook]")
    data = rules_of(pool)
    data["checks"].append(data["checks"][0] | {"key": "risk", "name": "Риск"})
    save(pool, data)
    pool.gm.do("skills", name_ru="Блеф", kind="skill", hook="risk")
    roll = pool.a.roll(pool.campaign.skills.get(name_ru="Блеф").slug)
    assert "Риск" in text(pool.b.card(roll))
    page = pool.a.page("rules", kind="risk", rating=3, difficulty=2)
    assert [text(each.h2) for each in page.select("[data-check]")] == ["Check", "Риск"]
    assert text(page.select_one("#try-answer [data-chance]")) == "50%"


def test_each_side_of_a_blow_may_roll_its_own_check_again(pool, dice):
    hero, other = pool.a.character, pool.b.character
    set_stats(other, own_will=1, max_own_will=3)
    other.ratings["dodging"] = 3
    other.save()
    dice.show(7, 2, 2)
    attack = strike(pool.a, hero, other, skill="climbing")
    pool.a.do("again", attack, dice="check-1", faces="9")
    assert (stat(hero, "own_will"), offer(pool.a, attack), offer(pool.b, attack)) == (2, None, None)
    defend(pool.b)
    assert (offer(pool.a, attack), offer(pool.b, attack)) == (None, "Effort of will · Will −1")
    before = pool.a.card(attack)["data-blow"]
    pool.b.do("again", attack.parts.get(), dice=["check-0", "check-1", "check-2"], faces="9 9 9")
    assert (before, pool.a.card(attack)["data-blow"], stat(other, "own_will")) == ("hit", "miss", 0)
