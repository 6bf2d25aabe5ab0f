"""A system in code needs no file outside its package, even for what no shipped one asks of the core."""

import re

from tests.support.table import stat, text


def test_a_partial_success_counts_as_passing_and_keeps_its_own_name(embers, dice):
    dice.show(5, 5, 1, 1, 1, sides=6)
    card = embers.b.card(embers.a.roll("juggling", needed=2))
    assert (card["data-outcome"], card["data-outcome-key"]) == ("success", "scrape")
    assert "Scrape" in text(card)


def test_a_six_explodes_and_a_correction_finds_every_throw_again(embers, dice):
    dice.show(6, 1, 1, 1, 1, 6, sides=6)
    dice.throw(6, 2, 5)
    made = embers.a.roll("juggling", needed=3)
    thrown = [(die["name"], die["face"]) for die in made.receipt["dice"]["dice"]]
    assert thrown[:4] == [("check.0.0", 6), ("check.0.1", 6), ("check.0.2", 2), ("check.1.0", 1)]
    embers.gm.correct(made, extra=9)
    assert [(die["name"], die["face"]) for die in made.receipt["dice"]["dice"]][:7] == thrown
    with_more = made.receipt["dice"]
    for extra in (0, 9):
        embers.gm.correct(made, extra=extra)
    assert made.receipt["dice"] == with_more


def test_a_roll_changes_its_targets_sheet_and_a_correction_moves_the_change(embers, dice):
    foe, friend = embers.npc(), embers.b.character
    dice.show(5, 5, 1, 1, 1, sides=6)
    made = embers.a.roll("juggling", target=friend.uid)
    assert (stat(friend, "heat"), "Торвин: Heat +1" in text(embers.b.card(made))) == (1, True)
    embers.gm.correct(made, target=foe.uid)
    assert (stat(friend, "heat"), stat(foe, "heat")) == (0, 1)
    assert "Стражник: Heat +1" in text(embers.gm.card(made))
    assert not re.search("Стражник|Heat", str(embers.b.card(made)))
    embers.gm.do("void", made)
    assert stat(foe, "heat") == 0


def test_an_effect_waits_for_the_outcome_to_be_known(embers, dice):
    dice.show(5, 5, 1, 1, 1, sides=6)
    made = embers.a.roll("juggling", target=embers.b.character.uid, audience="private")
    assert stat(embers.b.character, "heat") == 0
    embers.gm.do("change-roll", made, "reveal-outcome")
    assert stat(embers.b.character, "heat") == 1


def test_a_secret_input_stays_out_of_all_that_a_player_gets(embers):
    call = embers.gm.ask("juggling", embers.a.character, needed=27, extra=1, hides_difficulty="on")
    seen = [embers.a.page().select_one("#calls"), embers.a.page("roll", embers.a.character, skill="juggling").main]
    seen.append(embers.a.card(embers.a.roll("juggling", call=call.uid)))
    assert "Extra dice: 1" in text(seen[0])
    assert not any(re.search(r"(?<![\d:])27(?![\d:])|%", text(each)) for each in seen)
    assert "Hits: 0 of 27." in text(embers.gm.card(call.answers.get()))


def test_pages_speak_of_no_hit_points_and_no_advantages(embers):
    embers.a.roll("juggling")
    pages = [embers.gm.page(), embers.a.page(), embers.a.page("roll", embers.a.character, skill="juggling")]
    assert not any(re.search("(?i)hit points|advantage", text(page.body)) for page in pages)
