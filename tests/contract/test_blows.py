"""Every set of rules can strike a blow, and carry it through a campaign file."""

from rolls.models import Roll
from tests.prival.archive.files import exported, restored
from tests.support.blows import give, strike, told
from tests.support.table import set_stats, text


def test_a_blow_ends_in_a_hit_or_a_miss(any_game):
    gm, hero, other = any_game.gm, any_game.a.character, any_game.b.character
    give(hero, "Меч", damage="d6+1")
    skill = gm.page("strike", hero).select("select[name=skill] option")[1]["value"]
    attack = strike(any_game.a, hero, other, skill=skill)
    if attack.awaits == "defence":
        any_game.b.do("defend", attack, take="on")
    assert told(any_game.b, attack).split(" | ")[:2] in (["Ярина → Торвин", "Hit"], ["Ярина → Торвин", "Miss"])
    assert told(restored(exported(gm)), attack) == told(gm, attack)


def test_a_number_on_an_npcs_sheet_is_the_hidden_difficulty(seat_table, dice):
    table = seat_table("d20")
    hero, troll = table.a.character, table.npc("Тролль", flat=2)
    set_stats(troll, number_guard=17)
    table.gm.do("fight", "enter", characters=[hero.uid, troll.uid, table.b.character.uid])
    dice.show(12, sides=20)
    attack = strike(table.a, hero, troll, skill="fighting")
    assert "Miss" in told(table.a, attack)
    assert "< 17" in told(table.gm, attack)
    assert not {"17", "%"} & {
        *text(table.a.card(attack).select_one("[data-summary]")).split(),
        *table.a.card(attack).text,
    }
    table.gm.do("retarget", attack, target=table.b.character.uid)
    assert "Hit" in told(table.a, attack)
    assert Roll.objects.count() == 1
