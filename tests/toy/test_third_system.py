"""A third rule system is new files and one line in the registry."""

from tests.rolls.history.support import exported
from tests.support.table import stat, text


def test_its_sheet(toy):
    page = toy.a.page()
    assert "2d6+1" in text(page.select_one(f'[data-skill="{toy.skill}"]'))
    assert "Grit" in text(page.select_one("#sheet"))
    assert toy.a.edit(**{f"skill:{toy.skill}": 4}).status_code == 422
    assert toy.a.edit(**{f"skill:{toy.skill}": 2}).status_code == 302
    assert "Juggling" in text(toy.a.page("sheet-history", toy.a.character))


def test_its_roll_with_odds_effects_and_a_correction(toy, dice):
    assert text(toy.a.page("roll", toy.a.character, skill=toy.skill).select_one("[data-chance]")) == "58.3%"
    dice.show(2, 4, sides=6)
    roll = toy.a.roll(toy.skill)
    card = toy.b.card(roll)
    assert (card["data-outcome"], stat(toy.a.character, "grit")) == ("failure", 3)
    assert "7 against a mark of 8." in text(card)
    assert (len(card.select("[role=img]")), card.select("[aria-label$=dropped]")) == (2, [])
    toy.gm.correct(roll, advantages=1)
    assert (toy.b.card(roll)["data-outcome"], stat(toy.a.character, "grit")) == ("success", 2)


def test_its_call_is_answered_with_physical_dice(toy):
    assert "58.3%" in text(toy.gm.page().select_one("#call-who"))
    call = toy.gm.ask(toy.skill, toy.a.character, disadvantages=1)
    assert toy.a.roll(toy.skill, call=call.uid, faces="3 4").outcome == "failure"


def test_its_roll_is_pushed(live, toy, dice):
    listener = live.watch(toy.b)
    dice.show(6, 5, sides=6)
    roll = toy.a.roll(toy.skill)
    assert "12 against a mark of 8." in listener.until(f"roll-{roll.uid}")[-1]


def test_its_rules_page_is_plain_and_shows_its_table_rules(toy):
    toy.gm.do("settings", name="Игрушка", mark=9)
    page = toy.a.page("rules")
    assert "2d6 and a knack must reach the mark." in text(page.main)
    assert "The mark 9" in text(page.select_one("#table-rules"))
    assert not page.select("#try")


def test_its_rolls_reach_history_statistics_and_the_spreadsheet(toy, dice):
    dice.show(6, 5, sides=6)
    roll = toy.a.roll(toy.skill)
    assert toy.b.page("history").select_one(f'[data-roll="{roll.uid}"]')["data-outcome"] == "success"
    assert "Successes: 1 of 1; expected: 0.6." in text(toy.b.page("statistics").main)
    (row,) = exported(toy.b)
    assert {"Ярина", "Juggling", "12", "Success"} <= set(row.values())
