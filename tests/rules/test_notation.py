from fractions import Fraction
from itertools import product
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import free
from rules import notation as released
from rules.dice.draws import Draws
from rules.dice.names import faces_of
from rules.dice.notation import MAX_TOTAL, NotationError, parse, parse_labelled
from rules.dice.words import in_words

SPELLINGS = {
    "2d6+1": ["2к6 + 1", "2 Д 6+1", "2k6+1", "1+2d6", "+2d6+2+-1", "(2d6)+1"],
    "1d20-1": ["d20+-1", "d20 + - 1", "d20 + (-1)", "к20 — 1"],
    "1d100": ["d%", "1 к %"],
    "4d6kh3": ["4d6k3", "4к6к3", "4k6k3", "4d6 KH 3", "4d6 k3", "4d6dl1", "4d6dl", "4d6d1"],
    "2d20kl1": ["2d20kl", "2d20dh1"],
    "8d10>=6": ["8d10 >= 6", "8d10>5", "8к10≥6", "8d10=>6"],
    "6d6<=2+1d6=3": ["6d6<3 + d6=3"],
    "5d10!kh2": ["5d10 ! k2"],
    "3d6*5": ["3d6 x 5", "3к6х5", "5×3d6"],
    "2d6*5+30": ["(2d6+6)*5", "5*(2d6+6)", "2d6*5+6*5"],
    "1d8-1d4-1": ["d8-(d4+1)"],
    "4dF+2": ["4df + 2", "4кФ+2"],
}
REFUSED = {
    "unreadable": ["", "2d", "2d6+", "2d6 1", "2d6++1", "2d6/2", "d6!!", "d6r1", "d20+5>=15", "(d6", "1.5d6", "1 0d6"],
    "label": ["5d6 d4", "5к6 к4", "d8 огонь + d6", "d8 fire +2", "2d6 r1", "8d10 cs>5", "d8 (d10)"],
    "no_dice": ["5", "0d6", "2 меча"],
    "too_many_dice": ["31d6", "20d6kh1+11dF", "9" * 50 + "d6k1"],
    "sides": ["d1", "d1001"],
    "exploding_sides": ["d101!"],
    "keep": ["2d6k3", "2d6kh0", "2d6dl2"],
    "keep_and_count": ["4d6kh3>=4"],
    "no_hits": ["2d6>=7", "d6>6", "d6<1", "d6=7"],
    "fate": ["4dF!", "4dF>=1"],
    "factor": ["d6*0", "d6*1001", "d6*100*100"],
    "dice_by_dice": ["d6*d6"],
    "bonus": ["(d6+100)*100"],
    "total": ["2d1000*1000"],
    "too_long": ["(" * 5000, "d6+" + "9" * 5000, "+".join(["d6"] * 20)],
}


@pytest.mark.parametrize(("canonical", "texts"), SPELLINGS.items())
def test_the_ways_to_type_a_formula(canonical, texts):
    assert {str(parse(text)) for text in [canonical, *texts]} == {canonical}


@pytest.mark.parametrize(("code", "texts"), REFUSED.items())
def test_a_refusal_names_its_cause(code, texts):
    for text in texts:
        with pytest.raises(NotationError, match=f"^{code}$"):
            parse_labelled(text)


@pytest.mark.parametrize(
    ("rest", "label"),
    [
        *((f" {words}", words) for words in ("огонь", "к атаке", "damage", "kludge", "холод", "по гоблину 2")),
        *((rest, "яд") for rest in (" - яд", ": яд", "[яд]", " (яд)", " «яд»", "#яд")),
        (" # меч +1", "меч +1"),
    ],
)
def test_words_after_a_formula_are_its_label(rest, label):
    for formula in ("2d6", "1d20+5", "4dF"):
        assert parse_labelled(formula + rest) == (parse(formula), label)
        with pytest.raises(NotationError):
            parse(formula + rest)


def test_a_formula_is_read_back_in_words():
    formula = parse("5d10!k2*3 - 2d6>4 + dF - 1")
    assert in_words(formula, "en") == (
        "5 dice d10, each 10 brings another throw, keep the highest 2, multiply by 3; "
        "minus 2 dice d6, count the faces of 5 or more; plus 1 die (Fate: −1, 0 or +1); minus 1"
    )
    assert in_words(parse("2d20kl"), "ru") == "2 куба d20, оставить 1 наименьший"


class Listed:
    def __init__(self, faces):
        self.faces = iter(faces)

    def face(self, _name, _sides):
        return next(self.faces)


@pytest.mark.parametrize(
    "text", ["4d6kh3", "3d4kl2*3-2", "3d2!kh2", "2d3!kl1", "2d3!>=2", "2d3!<=2", "3dFkh1-2dF", "d4-2d4=2*2"]
)
def test_the_range_and_average_are_those_of_every_throw(text):
    formula = parse(text)
    dice = [term.die.weights().items() for term in formula.terms for _ in range(term.count)]
    totals = [
        (formula.throw(Listed(face for throw, _ in way for face in throw), "any").total, prod(n for _, n in way))
        for way in product(*dice)
    ]
    assert formula.range() == (min(totals)[0], max(totals)[0])
    assert formula.average() == Fraction(sum(total * n for total, n in totals), sum(n for _, n in totals))


def test_known_averages():
    assert parse("4d6dl1").average() == Fraction(15869, 1296)
    assert parse("2d20kh1").average() == Fraction("13.825")
    assert parse("30d100!kh15").average() + parse("30d100!kl15").average() == parse("30d100!").average()


def test_each_group_has_its_own_luck_and_finds_it_again():
    formula, draws = parse("10d100!"), Draws("seed")
    assert formula.throw(draws, "damage") == formula.throw(Draws("seed"), "damage")
    assert formula.throw(draws, "damage").total != formula.throw(draws, "free").total


def joined(*parts):
    return st.tuples(*(st.sampled_from(part) if isinstance(part, list) else part for part in parts)).map("".join)


def sums(signs, terms):
    rest = st.lists(joined(SPACES, signs, SPACES, terms), max_size=4).map("".join)
    return joined(SPACES, ["", *signs], SPACES, terms, rest, SPACES)


SPACES = ["", "", " ", "\t", "\xa0 "]
NUMBERS = st.integers(0, 12000).map(str)
PLAIN_DICE = joined(["", "1", "2", "07", "12"], [*"dDкКдДkK\u212a"], ["2", "6", "010", "20", "100", "1000"])
OPTIONS = joined(["", "!"], ["", "k1", "kl2", "dh", ">=2", "<5", "=6"], ["", "", "*3", "x1000"])
PIECES = [*"0126+-*()!<>=%# dкkhlF", "2d6", "+d8", "kh", "30d100!", " яд"]


@settings(max_examples=400)
@given(sums([*"+-−–"], PLAIN_DICE | PLAIN_DICE | NUMBERS))
def test_whatever_the_first_release_accepted_means_the_same(text):
    try:
        before = released.parse(text)
    except released.NotationError:
        return
    formula, label = parse_labelled(text)
    thrown, faces = formula.throw(Draws(text), "free"), faces_of(Draws(text), before.dice, "free")
    assert (str(formula), label) == (str(before), "")
    assert [(die.term.sides, *die.faces) for die in thrown.dice] == list(zip(before.dice, faces, strict=True))
    assert thrown.total == before.total(faces)


@settings(max_examples=400)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | joined(PLAIN_DICE, OPTIONS))
def test_any_text_is_refused_or_can_be_rolled(text):
    try:
        formula, _label = parse_labelled(text)
    except NotationError:
        return
    result, (least, most) = free.resolve(formula, Draws(text)), formula.range()
    assert parse(str(formula)) == formula
    assert -MAX_TOTAL <= least <= result.total <= most <= MAX_TOTAL
    assert least <= formula.average() <= most
    assert sum(value for _, value in result.terms) == result.total
