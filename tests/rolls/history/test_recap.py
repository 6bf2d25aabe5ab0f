from tests.rolls.history.support import at, recap, repeat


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


def test_a_long_list_is_cut_short_and_says_so(d10, dice):
    dice.show(1)
    repeat(first := d10.a.roll("athletics", difficulty=10), 11)
    assert recap(d10.a, first).splitlines()[4:] == ["• Ярина · Athletics"] * 10 + ["• and 2 more"]
