import pytest

from rolls.models import Roll
from tests.prival.archive import files
from tests.rolls.history.support import exported, faces
from tests.support.table import html, text

THROWS = [
    ("3d6kh2+1", [2, 5, 2], "2 5 2", 8, "d6: 2, d6: 5, d6: 2 (dropped)"),
    ("2d6!", [6, 6, 2, 3], "6 6 2 3", 17, "d6: 6 (exploded), d6: 6 (exploded), d6: 2, d6: 3"),
    ("2d6!kl1", [6, 1, 5], "6,1,5", 5, "d6: 6 (exploded; dropped), d6: 1 (dropped), d6: 5"),
    ("2d10!>7", [10, 8, 7], "0 8 7", 2, "d10: 10 (counts as a hit; exploded), d10: 8 (counts as a hit), d10: 7"),
    ("4dF*2", [1, 2, 3, 3], "− 0 + 1", 2, "dF: −, dF: 0, dF: +, dF: +"),
    ("d%", [100], "00", 100, "d100: 100"),
]


def roll(person, formula, **data):
    person.do("free-roll", formula=formula, key="k", **data)
    return Roll.objects.get()


@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize(("formula", "thrown", "typed", "total", "told"), THROWS)
def test_every_die_is_accounted_for(d10, dice, by_hand, formula, thrown, typed, total, told):
    dice.throw(*([] if by_hand else thrown))
    roll(d10.a, formula, faces=typed if by_hand else "")
    (row,) = exported(d10.b)
    assert (row["Dice"], row["Total"]) == (told, str(total))
    counted = sum(times for die in faces(d10.b).values() for times in die.values())
    assert counted == (0 if by_hand or formula == "d%" else len(thrown))


@pytest.mark.parametrize(
    ("formula", "typed", "message"),
    [("d6!", "6", "Faces needed: 2; entered: 1."), ("2dF", "+ 3", "A Fate die shows +, − or 0, and not “3”.")],
)
def test_wrong_faces_roll_nothing(d10, formula, typed, message):
    assert message in text(html(d10.a.post("free-roll", formula=formula, faces=typed, key="k")))
    assert not Roll.objects.exists()


def test_the_longest_throw_ends_and_survives_a_campaign_file(d10, dice):
    dice.throw(*[20] * 400)
    receipt = roll(d10.a, "30d20!>=2").receipt
    assert text(d10.b.card(Roll.objects.get()).select_one("[data-verdict]")) == "Hits: 330"
    assert files.restored(files.exported(d10.gm)).campaign.rolls.get().receipt == receipt


def test_a_label_joins_the_note_and_the_next_form_is_as_typed(d10):
    form = html(d10.a.post("free-roll", htmx=True, formula="2к6 #<b>огонь", note="меч", key="k"))
    assert text(d10.b.card(Roll.objects.get()).select_one("[data-note]")) == "«меч · <b>огонь»"
    assert [form.select_one(f"[name={name}]")["value"] for name in ("formula", "note")] == ["2к6 #<b>огонь", "меч"]


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("4d6dl1 str", "4 dice d6, keep the highest 3. «str» From 3 to 18, on average ≈12.24"),
        ("d4 +- 3", "1 die d4; minus 3. From −2 to 1, on average −0.5"),
        ("d19*10", "1 die d19, multiply by 10. From 10 to 190, on average 100"),
        ("31d6", "Too many dice: the limit is 30."),
    ],
)
def test_the_form_says_what_it_read(d10, formula, said):
    assert text(d10.a.page("free-roll", formula=formula).select_one("[data-reading]")) == said
