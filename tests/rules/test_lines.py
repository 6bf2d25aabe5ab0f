import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import notation as released
from rules.dice.lines import read_lines
from rules.dice.notation import parse

CLEAR = {
    "меч 1d8+1": [("меч", "1d8+1")],
    "меч - 1d8+1": [("меч", "1d8+1")],
    "меч — 1к8 + 1": [("меч", "1d8+1")],
    "меч-1d8": [("меч", "1d8")],
    "меч1d8": [("меч", "1d8")],
    "- Меч: 1D8 - 1.": [("Меч", "1d8-1")],
    "меч (1d8+1)": [("меч", "1d8+1")],
    "меч (старый) = d8": [("меч (старый)", "1d8")],
    "меч +1 1д8 + 1": [("меч +1", "1d8+1")],
    "меч +1 d8": [("меч +1", "1d8")],
    "меч +1 - 1d8": [("меч +1", "1d8")],
    "меч 2 1d6": [("меч 2", "1d6")],
    "меч 2 + 1d6": [("меч", "1d6+2")],
    "АК-47 - 2d6": [("АК-47", "2d6")],
    "АК-47 к6": [("АК-47", "1d6")],
    "2 кинжала 1d4": [("2 кинжала", "1d4")],
    "лук 1d8": [("лук", "1d8")],
    "sword 1d8 slashing": [("sword (slashing)", "1d8")],
    "2d6": [("", "2d6")],
    "крит (2d6+1)*2": [("крит", "2d6*2+2")],
    "топор 2d12kh1 + d6!": [("топор", "2d12kh1+1d6!")],
    "лук 1d8, нож 1d4": [("лук", "1d8"), ("нож", "1d4")],
    "лук 1d8 колющий; нож - 1d4": [("лук (колющий)", "1d8"), ("нож", "1d4")],
    "лук 1d8 и нож 1d4": [("лук", "1d8"), ("нож", "1d4")],
    "1d8 лук, 1d4 нож": [("лук", "1d8"), ("нож", "1d4")],
    "меч 1d8/1d10": [("меч", "1d8"), ("меч", "1d10")],
    "меч 1d8 или 1d10": [("меч", "1d8"), ("меч", "1d10")],
    "меч 1d8 огонь + 1d6": [("меч (огонь)", "1d8+1d6")],
    "меч 1d8+1 (рубящий) + 1d6 яд": [("меч (рубящий, яд)", "1d8+1d6+1")],
}
DOUBTFUL = {
    "меч 2 к6": [("меч", "2d6")],
    "меч -1d8": [("меч", "1d8")],
    "меч 2 - 1d8": [("меч 2", "1d8")],
    "меч 1d8 + огонь 1d6": [("меч (огонь)", "1d8+1d6")],
    "меч 1d8 + сила": [("меч (сила)", "1d8")],
    "меч 1d8 рубящий +2": [("меч (рубящий)", "1d8+2")],
    "лук 1d8 нож 1d4": [("лук", "1d8"), ("нож", "1d4")],
    "меч 1d8 (двумя руками 1d10)": [("меч", "1d8"), ("двумя руками", "1d10")],
    "стрелы 1d6 x20": [("стрелы", "1d6*20")],
    "лук 1d8 - 30 шагов": [("лук (шагов)", "1d8-30")],
    "метеор 40d6": [("метеор", "")],
    "просто палка": [("просто палка", "")],
}


@pytest.mark.parametrize(("line", "expected"), (CLEAR | DOUBTFUL).items())
def test_a_line_is_read_as_it_was_meant(line, expected):
    rolls = read_lines(f"\n {line}\r\n")
    assert [(roll.name, roll.formula) for roll in rolls] == expected
    assert {roll.line for roll in rolls} == {line}
    assert any(roll.is_doubtful for roll in rolls) == (line in DOUBTFUL)


def test_each_roll_keeps_its_own_words():
    rolls = read_lines("лук - 1к8 огонь + 1d6, нож: 1d4 (левой)")
    assert [roll.text for roll in rolls] == ["лук - 1к8 огонь + 1d6", "нож: 1d4 (левой)"]


@given(st.text() | st.lists(st.sampled_from([*"12+-,(): \nкx", "меч", "1d8", " d6", "или"]), max_size=14).map("".join))
def test_no_line_is_lost(text):
    rolls = read_lines(text)
    assert {roll.line for roll in rolls} == {line.strip() for line in text.splitlines()} - {""}
    assert all(str(parse(roll.formula)) == roll.formula if roll.formula else roll.is_doubtful for roll in rolls)


@given(
    st.sampled_from(["меч", "двуручный топор", "меч +1", "d-ray", "лук, длинный", "АК-47"]),
    st.sampled_from(["d6", "2к8", "1D10", "3k4"]),
    st.lists(st.sampled_from(["+1", " + 12", "-2", " − 3", "+d4", " - 2д6"]), max_size=3).map("".join),
)
def test_a_name_and_plain_dice_read_as_in_the_first_release(name, dice, rest):
    (roll,) = read_lines(f"{name} {dice}{rest}")
    assert (roll.name, roll.formula, roll.is_doubtful) == (name, str(released.parse(dice + rest)), False)
