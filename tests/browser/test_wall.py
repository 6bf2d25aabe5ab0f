import pytest

from tests.support.browser import connected

TV, UPRIGHT = {"width": 1920, "height": 1080}, {"width": 768, "height": 1024}


@pytest.mark.parametrize("bonus", [0, 12])
def test_the_sum_stays_on_one_line_beside_an_open_call(screens, d10, dice, bonus):
    d10.gm.ask("dodge", d10.b.character)
    dice.show(10)
    d10.a.roll("perception", difficulty=20, bonus=bonus)
    wall = screens.blank()
    wall.goto(d10.wall_url)
    connected(wall)
    for size in (TV, UPRIGHT):
        wall.set_viewport_size(size)
        numbers = wall.locator("[data-docked] [data-sum] b").all()
        assert len(numbers) == (6 if bonus else 5)
        assert len({round(each.bounding_box()["y"]) for each in numbers}) == 1
