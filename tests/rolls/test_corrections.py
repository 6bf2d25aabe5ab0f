from tests.support.cards import versus
from tests.support.table import set_stats, stat, text


def test_a_forgotten_advantage_judges_the_same_draws_and_keeps_the_first_version(d10, dice):
    dice.show(4, 9)
    roll = d10.a.roll("athletics", difficulty=15)
    assert "An Advantage would have saved it." in text(d10.gm.card(roll))
    assert "would have" not in text(d10.a.card(roll))

    d10.gm.correct(roll, advantages=1)

    card = d10.a.card(roll)
    assert (card["data-outcome"], text(card.select_one("[data-total]"))) == ("success", "17")
    assert "= 12 · Failure" in text(card.select_one("[data-versions] li"))


def test_another_skill_takes_its_rating_from_the_moment_of_the_roll(step, dice):
    dice.draws(50)  # 2 on a d4, 4 on a d8, 5 on a d12
    roll = step.a.roll("stealth")
    step.a.edit(**{"skill:acrobatics": 12})
    step.gm.correct(roll, skill="acrobatics")
    assert [die["aria-label"] for die in step.a.card(roll).select("[role=img]")] == ["d8: 4"]


def test_a_difficulty_and_an_attribute_can_be_given_later_under_the_rules_of_that_moment(d10, dice):
    dice.show(6, 7, 2)
    roll = d10.a.roll("athletics", disadvantages=2)
    d10.set_rules(two_disadvantages_roll_three=True)
    d10.gm.correct(roll, difficulty=15, mods=["help"], attribute="agility")
    assert versus(d10.b.card(roll)) == "12 > 11"


def test_a_physical_face_is_kept_and_a_supplied_die_is_marked(d10, dice):
    dice.draws(1, 120)
    roll = d10.a.roll("athletics", faces="3", difficulty=15)
    d10.gm.correct(roll, advantages=1)
    assert [(die["face"], die["source"]) for die in roll.receipt["dice"]["dice"]] == [(3, "typed"), (10, "supplied")]
    assert "The app supplied a die." in text(d10.a.card(roll))


def test_a_correction_to_a_locked_skill_changes_nothing(step):
    roll = step.a.roll("stealth")
    assert step.gm.post("correct", roll, skill="surgery").status_code == 422
    roll.refresh_from_db()
    assert (roll.skill, roll.earlier) == ("stealth", [])


def test_the_gm_can_rule_a_success_or_give_one_advantage(step, dice):
    dice.draws(1)
    roll = step.a.roll("acrobatics")
    for _double_tap in range(2):
        step.gm.do("change-roll", roll, "advantage")
    assert step.a.card(roll).select_one("[role=img]")["aria-label"] == "d10: 1"

    step.gm.do("change-roll", roll, "succeed")
    assert step.a.card(roll)["data-outcome"] == "success"
    step.gm.correct(roll, ruled="")
    assert roll.outcome == "failure"


def test_voiding_keeps_the_card_and_gives_points_back_once(d10):
    roll = d10.a.roll("athletics", spend="on")
    for _double_tap in range(2):
        d10.gm.do("void", roll, reason="не тот навык")
    card = d10.b.card(roll)
    assert card.has_attr("data-voided")
    assert "«не тот навык»" in text(card)
    assert stat(d10.a.character, "points") == 2

    set_stats(d10.a.character, points=0)
    assert "was due" in d10.gm.do("change-roll", roll, "restore")["HX-Trigger"]
    assert stat(d10.a.character, "points") == 0


def test_players_cannot_correct_void_or_reveal(table):
    roll = table.a.roll("stealth", audience="blind")
    attempts = [
        ("correct", roll),
        ("void", roll),
        ("change-roll", roll, "reveal-all"),
        ("change-roll", roll, "succeed"),
    ]
    assert [table.a.post(*attempt).status_code for attempt in attempts] == [403] * 4


def test_correcting_a_roll_keeps_an_attribute_that_has_been_retired(d10):
    roll = d10.a.roll("athletics", attribute="agility")
    total = roll.receipt["dice"]["total"]
    d10.campaign.skills.filter(slug="agility").update(retired=True)
    d10.gm.correct(roll, difficulty=10)
    assert roll.receipt["dice"]["total"] == total


def test_a_helper_stays_through_a_correction_until_taken_off(d10):
    roll = d10.a.roll("athletics", helper=d10.b.character.uid, difficulty=15)
    d10.gm.do("retire-character", d10.b.character)
    d10.gm.correct(roll, difficulty=20)
    assert roll.receipt["target"]["value"] == 16
    d10.gm.correct(roll, helper="")
    assert roll.receipt["target"]["value"] == 20


def test_a_feints_tag_moves_to_the_corrected_target(step, dice):
    foe = step.npc()
    dice.show(4, sides=4)
    step.gm.correct(step.a.roll("trip", target=step.b.character.uid), target=foe.uid)
    assert [bool(step.gm.page().select(f"#states-{each.uid}")) for each in (step.b.character, foe)] == [False, True]
