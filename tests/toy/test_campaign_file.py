"""A third rule system's campaign can be carried to another install."""

from tests.prival.archive.files import exported, restored
from tests.support.table import text


def test_its_campaign_file_restores_and_plays_on(toy, dice):
    dice.show(2, 4, sides=6)
    toy.a.roll(toy.skill)
    gm = restored(exported(toy.gm))
    roll = gm.campaign.rolls.get()
    assert gm.campaign != toy.campaign
    assert "7 against a mark of 8." in text(gm.card(roll))
    gm.correct(roll, advantages=1)
    assert roll.outcome == "success"
    assert "Juggling" in text(gm.page("print-sheet", roll.character).main)
