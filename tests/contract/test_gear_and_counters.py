import pytest

from rules import SYSTEMS
from tests.prival.archive.files import exported, restored
from tests.support.sheets import add_counter, gear_of
from tests.support.table import text


def test_any_rules_take_gear_and_the_tables_counters(any_game):
    gm, giver, taker = any_game.gm, any_game.a.character, any_game.b.character
    gm.do("award", counter=add_counter(any_game, "Дукаты"), amount=14, characters=[giver.uid, taker.uid])
    any_game.a.do("new-item", giver, name="Багор", quantity=1, damage="d6")
    any_game.a.do("give-item", giver, gear_of(giver)[0].uid, to=taker.uid)
    shown = text(restored(exported(gm)).page("character", taker).select_one("[data-part=gear]"))
    assert shown.startswith("14 Дукаты Weapons and armour Багор damage 1d6")


@pytest.mark.parametrize("system", [*SYSTEMS, "d20"])
def test_hit_points_change_the_call_form_only_when_a_frame_says_so(seat_table, system):
    game = seat_table(system)
    hero, case = game.a.character, game.case

    def call_form():
        return text(game.gm.page("ask", skill=case.skill, **case.inputs).select_one("#call-who"))

    game.gm.edit(hero, hit_points=4, max_hit_points=4)
    drawn = call_form()
    for _point in range(4):
        cursor = game.cursor
        game.gm.do("counter", hero, "hit_points", amount=1, direction=-1)
        before, drawn = drawn, call_form()
        assert drawn == before or game.gm.poll(cursor)["sheets"]
