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
