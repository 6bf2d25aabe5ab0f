"""What `docs/contributing.md` offers to other programs, as 1.0.0 offered it."""

from fractions import Fraction

import pytest
from django.urls import resolve
from django.utils.module_loading import import_string

from rules.checks import Outcome, chance, odds
from rules.d10.check import Check as D10Check
from rules.notation import parse
from rules.step.check import Check as StepCheck

OF_THE_SITE = "/ /sign-in/ /sign-up/ /account/ /new/ /restore/ /join/a/ /link/a/ /wall/a/ /demo/a/ /healthz /admin/"
OF_A_CAMPAIGN = """
    settings/ people/ skills/ rules/ data/ data/campaign.jsonl.gz import/ party.csv party.xlsx characters/
    new-character/ new-npc/ quick-npcs/ characters/{character}/ characters/{character}/edit/
    characters/{character}/history/ characters/{character}/print/ characters/{character}/hand-over/
    characters/{character}/roll/?skill=acrobatics characters/{character}/free-roll/ free-roll/ skills/lockpicking/
    rolls/{roll}/ rolls/{roll}/correct/ rolls/{roll}/void/ history/ history/nights/ history/nights/{roll}/recap/
    history/statistics/ history/rolls.csv history/rolls.xlsx
"""


@pytest.mark.parametrize("address", OF_THE_SITE.split())
def test_a_page_of_the_site_keeps_its_address(address):
    assert resolve(address).url_name


def test_each_page_of_a_campaign_keeps_its_address(step):
    step.campaign.skills.create(system="step", slug="lockpicking", kind="basic", name_ru="Отмычки")
    ids = {"character": step.a.character.uid, "roll": step.a.roll("acrobatics").uid}
    addresses = [f"/c/{step.campaign.uid}/{each.format(**ids)}" for each in ["", *OF_A_CAMPAIGN.split()]]
    assert {each: step.gm.client.get(each).status_code for each in addresses} == dict.fromkeys(addresses, 200)


def test_a_server_finds_the_application():
    assert callable(import_string("prival.asgi.application"))


def test_the_checks_keep_their_arguments_dice_and_judgement():
    climb = D10Check(attribute=6, skill=2, base=15, mods=(1,), advantages=1)
    judged = climb.judge([3, 9])
    assert (climb.dice, judged.outcome, judged.kept, judged.total) == ((10, 10), Outcome.SUCCESS, 9, 17)
    assert chance(climb) == Fraction(64, 100)

    wet_wall = StepCheck(die=8, advantages=1, disadvantages=2)
    assert (wet_wall.dice, wet_wall.judge([3]).outcome) == ((6,), Outcome.FAILURE)
    assert odds(wet_wall) == {Outcome.SUCCESS: Fraction(1, 2), Outcome.FAILURE: Fraction(1, 2)}


def test_a_parsed_formula_keeps_its_shape():
    formula = parse("2к6 - d4 + 3")
    assert (formula.groups, formula.bonus) == (((2, 6), (-1, 4)), 3)
