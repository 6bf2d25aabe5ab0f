from tests.contract.test_every_system import roll
from tests.support.contests import rulings


def test_in_a_contest_a_pass_beats_a_failure_and_a_void_leaves_no_winner(game, dice):
    case = game.case
    failed = roll(game, dice, case.failing)
    game.gm.do("challenge", failed, characters=[game.b.character.uid], skill=case.skill)
    dice.show(*case.passing, sides=case.sides)
    game.b.roll(case.skill, call=game.campaign.calls.get().uid)
    assert rulings(game) == ["The winner: Торвин"] * 4
    game.gm.do("void", failed)
    assert rulings(game) == [""] * 4
