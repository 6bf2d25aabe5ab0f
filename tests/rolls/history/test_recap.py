from datetime import timedelta

from characters import counting
from tests.rolls.history.support import at, recap, repeat
from tests.support.blows import apply, give, strike
from tests.support.table import set_stats


def test_a_recap_tells_of_one_nights_crits_and_longest_odds(d10, dice):
    def roll(person, skill, face, hours, **data):
        dice.show(face)
        return at(person.roll(skill, **data), hours)

    roll(d10.a, "athletics", 1, -48, difficulty=10)
    first = roll(d10.a, "athletics", 9, 0, difficulty=15)
    roll(d10.a, "athletics", 10, 1, difficulty=17, note="через\nпропасть")
    roll(d10.b, "athletics", 1, 1, difficulty=10)
    roll(d10.a, "melee", 10, 2, difficulty=5, kind="attack")
    d10.gm.do("change-roll", roll(d10.b, "athletics", 2, 2, difficulty=16), "succeed")
    d10.gm.do("void", roll(d10.a, "athletics", 1, 3, difficulty=10))
    assert recap(d10.b, first).splitlines()[1:] == [
        "Rolls: 5. Successes: 4. Failures: 1.",
        "",
        "Critical successes",
        "• Ярина · Melee",
        "",
        "Critical failures",
        "• Торвин · Athletics",
        "",
        "Longest odds beaten",
        "• Ярина · Athletics · «через пропасть» · 10%",
        "• Ярина · Athletics · 30%",
    ]


def test_a_recap_tells_of_camps(step, dice):
    step.gm.do("camp", day=1)
    dice.show(5, sides=6)
    first = step.a.roll("luck")
    dice.show(1, sides=4)
    step.b.roll("luck")
    assert recap(step.a, first).endswith("Camps\n• Day 1: Ярина — success, Торвин — failure")


def test_nothing_is_said_twice(d10, dice):
    dice.show(1)
    repeat(first := d10.a.roll("athletics", difficulty=10), 11)
    dice.show(10)
    d10.a.roll("melee", difficulty=25, kind="attack")  # a critical, and the longest odds too
    for difficulty in (15, 16):
        dice.show(9)
        d10.a.roll("athletics", difficulty=difficulty)
    assert [line for line in recap(d10.a, first).splitlines() if line.startswith("•")] == [
        "• Ярина · Melee",
        "• Ярина · Athletics ×12",
        "• Ярина · Athletics · 20%",
    ]


def test_a_long_list_is_cut_short_and_says_so(d10, dice):
    for number in range(12):
        dice.show(1)
        roll = d10.a.roll("athletics", difficulty=10, note=number + 1)
    assert recap(d10.a, roll).splitlines()[-2:] == ["• Ярина · Athletics · «10»", "• and 2 more"]


def test_a_recap_has_its_date_and_only_its_own_nights_story(d10):
    old = at(d10.a.roll("athletics"), 0)
    d10.gm.do("narrate", text="Это было давно.")
    d10.campaign.lines.update(created_at=old.created_at - timedelta(minutes=5))
    d10.gm.do("scene-title", title="Брод")
    d10.gm.do("narrate", text="Вода по пояс.")
    new = d10.a.roll("athletics")
    assert recap(d10.b, old).splitlines()[0].endswith(" · March 6, 2026")
    assert recap(d10.b, old).endswith("The story\n• Это было давно.")
    assert recap(d10.b, new).endswith("The story\n• Scene: Брод\n• Вода по пояс.")


def test_a_recap_names_those_who_fell_in_sight_and_no_secret_even_to_the_gm(d10):
    gm, hero = d10.gm, d10.a.character
    guard, lurker, absent = npcs = [d10.npc(name) for name in ("Стражник", "Соглядатай", "Барон")]
    for each in (hero, *npcs):
        set_stats(each, hit_points=5, max_hit_points=5)
    gm.do("scene-title", title="Логово", is_secret="on")
    gm.do("fight", "enter", characters=[hero.uid, guard.uid, lurker.uid], hidden=lurker.uid)
    roll = d10.a.roll("athletics")
    for each in (guard, lurker, absent, hero):
        counting.adjust(gm.viewer, each.uid, "hit_points", -5, "")
    assert recap(gm, roll) == recap(d10.b, roll)
    assert recap(gm, roll).splitlines()[2:] == ["", "Who fell", "• Стражник", "• Ярина"]


def test_an_npc_that_falls_to_a_blow_is_named_until_the_blow_is_voided(d10, dice):
    guard, other = d10.npc(flat=0), d10.b.roll("dodge")
    set_stats(guard, hit_points=1, max_hit_points=5)
    sword = give(d10.a.character, "Меч", damage="1d8", skill="melee")
    d10.gm.do("fight", "enter", characters=[guard.uid, d10.b.character.uid])  # the blow comes from outside it
    dice.show(9)
    apply(d10.gm, attack := strike(d10.a, d10.a.character, guard, weapon=sword))
    assert "Who fell\n• Стражник" in recap(d10.b, other)
    d10.gm.do("void", attack)
    assert "Who fell" not in recap(d10.b, other)
