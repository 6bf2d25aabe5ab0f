"""A situation does what the same number typed into the form would."""

import pytest

from tests.support.scenes import chance, chip_keys, form, situation


@pytest.mark.parametrize("system", ["d10", "step", "two_d6"])
def test_a_chip_counts_as_its_number_does_until_it_is_waived(seat_table, system):
    game = seat_table(system)
    case, [(key, amount)] = game.case, game.case.rescue.items()

    def served(**more):
        return form(game.a, case.skill, key="k", **case.inputs | more)

    plain, typed = chance(served()), chance(served(**case.rescue))
    wind = situation(game, name="Ветер", gives=key, gives_amount=amount)
    assert chip_keys(served()) == {"Ветер": wind}
    assert chance(served()) == typed != plain == chance(served(flipped=wind))
    roll = game.a.roll(case.skill, **case.inputs)
    assert "Ветер" in game.b.card(roll).select_one("[data-source]").text
