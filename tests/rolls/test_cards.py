"""What a card says on its face, and what is a tap deeper."""

from fractions import Fraction

import pytest
from django.utils import translation

from campaigns.templatetags.ui import percent
from rolls.checks.cards import POOL_ON_FACE
from tests.support.table import text


def test_a_plain_result_is_said_once_and_a_tie_is_explained(d10, dice):
    dice.show(3)
    card = d10.gm.card(d10.a.roll("athletics", difficulty=15))
    assert text(card.summary).count("11") == 1
    assert "16+ was needed" in text(card.select_one("[data-receipt]"))
    assert not card.select("summary a, summary button")

    dice.show(7)
    assert "A tie is not enough" in text(d10.gm.card(d10.a.roll("athletics", difficulty=15)).summary)


def rewritten(table, **sections):
    """The card of a roll whose receipt says this."""
    roll = table.a.roll("athletics", difficulty=15)
    for name, changes in sections.items():
        roll.receipt[name] |= changes
    roll.save()
    return table.b.card(roll)


def shown(sides, face, *marks, kept=True):
    return {"name": "", "sides": sides, "face": face, "kept": kept, "source": "app", "marks": list(marks)}


def test_a_pool_names_every_die_and_its_marks(d10):
    marked = [shown(6, 6, "hit", "exploded"), shown(6, 2, "second"), shown(3, 1, "fate"), shown(20, 3, kept=False)]
    card = rewritten(d10, dice={"dice": marked + [shown(100, 100)] * POOL_ON_FACE})
    on_face = [each["aria-label"] for each in card.select("[data-pool] [role=img]")]
    assert on_face[:4] == ["d6: 6 counts as a hit, exploded", "d6: 2 second colour", "dF: −", "d20: 3 dropped"]
    assert (len(on_face), len(card.select("[data-receipt] [role=img]"))) == (POOL_ON_FACE, 4)


def test_a_negative_first_term_keeps_its_sign(d10):
    terms = [{"label": {"code": "die"}, "value": -2}, {"label": {"code": "bonus"}, "value": 3}]
    assert text(rewritten(d10, dice={"terms": terms, "total": 1}).select_one("[data-sum]")) == "die −2 + bonus 3 = 1"


def test_a_partial_success_has_a_look_of_its_own(d10):
    card = rewritten(d10, outcome={"outcome": "success", "tone": "partial"})
    assert (card["data-tone"], card["data-outcome"]) == ("partial", "success")
    assert card.select_one("[data-verdict] use")["href"] == "#i-partial"


@pytest.mark.parametrize(
    ("chance", "words"),
    [("0", "0%"), ("1/10000", "<0.1%"), ("1/1000", "0.1%"), ("9999/10000", ">99.9%"), ("1", "100%")],
)
def test_a_chance_is_never_rounded_to_a_certainty(chance, words):
    with translation.override("en"):
        assert percent(Fraction(chance)) == words
