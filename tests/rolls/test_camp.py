import pytest

from rolls.models import Call
from tests.support.table import set_stats, stat


@pytest.fixture
def camp(step):
    step.gm.do("camp", day=1)
    return step


def lucky(table, dice):
    dice.draws(120)
    return table.a.roll("luck")


def test_a_double_tap_turns_one_day(camp):
    camp.gm.do("camp", day=1)
    assert Call.objects.get().camp_day == 1


def test_luck_comes_back_once_a_day(camp, dice):
    answer = lucky(camp, dice)
    lucky(camp, dice)
    camp.gm.correct(answer, advantages=1)
    assert stat(camp.a.character, "luck") == 2

    camp.gm.do("camp", day=2)
    lucky(camp, dice)
    assert stat(camp.a.character, "luck") == 3


def test_a_correction_gives_and_takes_the_point(camp, dice):
    dice.draws(50)  # 3 on a d6, 4 on a d8
    answer = camp.a.roll("luck")
    seen = [stat(camp.a.character, "luck")]
    for advantages in (1, 0, 1):
        camp.gm.correct(answer, advantages=advantages)
        seen.append(stat(camp.a.character, "luck"))
    assert seen == [1, 2, 1, 2]


def test_voiding_a_gain_that_the_maximum_stopped_takes_nothing(camp, dice):
    set_stats(camp.a.character, luck=3)
    camp.gm.do("void", lucky(camp, dice))
    assert stat(camp.a.character, "luck") == 3


def test_voiding_reopens_the_roll_but_a_spent_point_is_not_given_twice(camp, dice):
    answer = lucky(camp, dice)
    camp.a.do("counter", camp.a.character, "luck", amount=2, direction=-1)
    assert "was due" in camp.gm.do("void", answer)["HX-Trigger"]

    assert lucky(camp, dice).call == answer.call
    assert stat(camp.a.character, "luck") == 0


def test_camp_rolls_are_public(camp):
    assert camp.a.try_roll("luck", audience="private").status_code == 422


def test_a_system_with_no_camp_refuses_one(d10):
    assert d10.gm.post("camp", day=1).status_code == 422


@pytest.mark.parametrize(
    ("numbers", "verb", "healed"),
    [((18, 20), "heal-current", (20, 20)), ((5, 20), "heal-maximum", (9, 24)), ((0, None), "heal-maximum", (4, 4))],
)
def test_health_is_applied_once_and_voiding_takes_it_back(step, dice, numbers, verb, healed):
    hero = step.a.character
    set_stats(hero, hit_points=numbers[0], max_hit_points=numbers[1])
    dice.show(4, sides=4)
    roll = step.a.roll("health")
    for _double_tap in range(2):
        step.gm.do("change-roll", roll, verb)
    assert (stat(hero, "hit_points"), stat(hero, "max_hit_points")) == healed
    step.gm.do("void", roll)
    assert (stat(hero, "hit_points"), stat(hero, "max_hit_points")) == numbers


def test_health_on_a_sheet_with_no_maximum_loses_no_hit_points(step, dice):
    hero = step.a.character
    set_stats(hero, hit_points=15, max_hit_points=None)
    dice.show(4, sides=4)
    roll = step.a.roll("health")
    step.gm.post("change-roll", roll, "heal-maximum")
    applied = stat(hero, "hit_points")
    step.gm.do("void", roll)
    assert (applied >= 15, stat(hero, "hit_points")) == (True, 15)


def test_voiding_a_camp_roll_reopens_it_after_the_straggler_was_dismissed(step, dice):
    step.gm.do("camp", day=1)
    dice.draws(120)
    first = step.a.roll("luck")
    step.gm.do("change-call", first.call, "cancel")
    step.gm.do("void", first)
    dice.draws(120)
    step.a.roll("luck")
    assert stat(step.a.character, "luck") == 2
