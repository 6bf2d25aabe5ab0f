import pytest

from tests.rolls.history.support import at, faces, listed, luck, repeat
from tests.support.table import text


def roll(table, dice, *shown, **data):
    """Ярина needs an 8, a chance of 30%."""
    dice.show(*shown)
    return table.a.roll("athletics", **{"difficulty": 15} | data)


@pytest.mark.parametrize(
    ("successes", "verdict"),
    [(3, "cursed"), (6, "unlucky"), (7, "usual"), (18, "usual"), (19, "lucky"), (22, "blessed")],
)
def test_successes_stand_against_the_exact_odds(d10, dice, successes, verdict):
    repeat(roll(d10, dice, 8), successes - 1)
    repeat(roll(d10, dice, 7), 39 - successes)
    assert luck(d10.b) == {"Ярина": (f"Successes: {successes} of 40; expected: 12.0.", verdict)}


def test_a_few_bad_rolls_are_no_verdict(d10, dice):
    repeat(roll(d10, dice, 1, difficulty=5), 8)
    assert [text(each) for each in d10.a.page("statistics").select("[data-finding]")] == [
        "Too early to tell It takes 1 more check.",
        "Too early to tell It takes 41 more rolls.",
    ]


def test_the_unluckiest_comes_first_and_a_night_can_be_taken_alone(d10, dice):
    repeat(at(roll(d10, dice, 9), 0), 10)
    dice.show(2)
    later = at(d10.b.roll("athletics", difficulty=12), 24)
    repeat(later, 10)
    assert list(luck(d10.a)) == ["Торвин", "Ярина"]
    assert list(luck(d10.a, night=later.uid)) == ["Торвин"]


@pytest.mark.parametrize("reward", ["succeed", "advantage"])
def test_a_rewarded_failure_counts_as_the_dice_had_it(d10, dice, reward):
    failure = roll(d10, dice, 2, 9)
    d10.gm.do("change-roll", failure, reward)
    assert listed(d10.a, outcome="success") == [failure.uid]
    assert luck(d10.a)["Ярина"][0] == "Successes: 0 of 1; expected: 0.3."
    assert faces(d10.a) == {10: {2: 1}}


def test_a_corrected_roll_counts_once_as_corrected(d10, dice):
    d10.gm.correct(roll(d10, dice, 5), difficulty=10)
    assert luck(d10.a)["Ярина"][0] == "Successes: 1 of 1; expected: 0.8."


def test_what_the_dice_did_not_decide_is_not_luck(d10, dice):
    d10.gm.roll("athletics", d10.a.character, difficulty=15, automatic="on")
    d10.a.roll("athletics", difficulty=15, advantages=2)
    assert (luck(d10.a), faces(d10.a)) == ({}, {})
    roll(d10, dice, 6, difficulty="")
    roll(d10, dice, 6, difficulty=30)
    assert (luck(d10.a), faces(d10.a)) == ({}, {10: {6: 2}})


def test_corruption_is_a_die_but_neither_success_nor_failure(step, dice):
    step.a.character.ratings["corruption"] = 6
    step.a.character.save()
    dice.show(5, sides=6)
    neutral = step.a.roll("corruption")
    assert (luck(step.a), faces(step.a)) == ({}, {6: {5: 1}})
    assert (listed(step.a, outcome="success"), listed(step.a, outcome="neutral")) == ([], [neutral.uid])


def test_a_physical_die_is_a_check_but_not_one_of_the_apps_dice(d10):
    d10.a.roll("athletics", difficulty=15, faces="9")
    d10.a.do("free-roll", formula="2d6", faces="6 6", key="free")
    assert (luck(d10.a)["Ярина"][0], faces(d10.a)) == ("Successes: 1 of 1; expected: 0.3.", {})


def test_a_voided_roll_counts_again_only_when_restored(d10, dice):
    d10.gm.do("void", voided := roll(d10, dice, 9))
    assert (luck(d10.gm), faces(d10.gm)) == ({}, {})
    d10.gm.do("change-roll", voided, "restore")
    assert (list(luck(d10.gm)), faces(d10.gm)) == (["Ярина"], {10: {9: 1}})


def test_dropped_and_free_dice_count(d10, dice):
    roll(d10, dice, 3, 8, advantages=1)
    dice.throw(4, 4, 77)
    d10.a.do("free-roll", formula="2d6+d100", key="free")
    assert faces(d10.b) == {6: {4: 2}, 10: {3: 1, 8: 1}}


def test_a_loaded_die_is_named_and_an_even_one_is_not(step, dice):
    def finding():
        return text(step.a.page("statistics").select_one("[data-die] [data-finding]"))

    for face in (1, 2, 3, 4):
        dice.show(face, sides=4)
        repeat(last := step.b.roll("acrobatics"), 19)
    assert finding().startswith("No sign of bias")
    repeat(last, 30)
    assert finding().startswith("Unusually uneven Faces outside the band: 4.")


def test_charts_have_plain_numbers_in_russian(d10, dice):
    repeat(roll(d10, dice, 9), 1500)
    d10.a.client.cookies["django_language"] = "ru"
    page = d10.a.page("statistics")
    assert "450,3" in text(page.select_one("[data-luck]"))
    marks = page.select("main svg[role=img] *")
    assert len(marks) > 20
    assert not [value for mark in marks for value in mark.attrs.values() if "," in value]
