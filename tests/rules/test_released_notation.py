import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.notation import MAX_DICE, MAX_SIDES, Notation, NotationError, parse


@pytest.mark.parametrize("typed", ["2d6+1", "2к6 + 1", "2д6+1", " 2D6 +1 ", "2К6+1", "2k6+1", "1+2d6", "2d6+3−2"])
def test_the_ways_to_type_one_roll(typed):
    assert str(parse(typed)) == "2d6+1"


def test_dice_can_be_subtracted():
    notation = parse("d8 - 2d4 - 1")
    assert (notation.dice, notation.total([8, 2, 3])) == ((8, 4, 4), 2)


def test_the_limits_themselves_are_allowed():
    assert parse("30d1000-9999") == Notation(((30, 1000),), -9999)


@pytest.mark.parametrize(
    ("code", "texts"),
    [
        ("unreadable", ["", "d", "2d", "2d6+", "2d6 1", "2d6*2", "2d6++1", "2d6d6", "٢d٦", "2d²", "2d6\0", "1.5d6"]),
        ("no_dice", ["5", "0d6", "d6+0d4"]),
        ("too_many_dice", ["31d6", "20d6-11d4", "9" * 50 + "d6"]),
        ("sides", ["d0", "d1", "d1001"]),
        ("bonus", ["d6+10000", "d6-9999-1"]),
        ("too_long", ["d6+" + "0" * 58, "+".join(["d6"] * 20)]),
    ],
)
def test_a_refusal_names_its_cause(code, texts):
    for typed in texts:
        with pytest.raises(NotationError, match=f"^{code}$"):
            parse(typed)


groups = st.tuples(st.integers(-7, 7).filter(bool), st.integers(2, MAX_SIDES))


@given(st.builds(Notation, st.lists(groups, min_size=1, max_size=4).map(tuple), st.integers(-9999, 9999)))
def test_what_is_written_reads_back(notation):
    assert parse(str(notation)) == notation


@settings(max_examples=300)
@given(st.text() | st.lists(st.sampled_from([*"01269+-− dкД", "2d6", "+d8", "-3к10"]), max_size=12).map("".join))
def test_any_text_is_refused_or_can_be_rolled(typed):
    try:
        notation = parse(typed)
    except NotationError:
        return
    assert 1 <= len(notation.dice) <= MAX_DICE
    assert all(2 <= sides <= MAX_SIDES for sides in notation.dice)
    assert parse(str(notation)) == notation
