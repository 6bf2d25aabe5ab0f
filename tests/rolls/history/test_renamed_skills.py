import pytest

from characters.models import Skill


@pytest.mark.parametrize("query", ["мастерство", "Trade smith", "ремесло", "ЯРИНА мастер"])
def test_search_finds_a_roll_by_its_skills_name_then_and_today(step, query):
    for player in (step.a, step.b):
        player.edit(**{"new-name:craft": "smith", "new-value:craft": 8})
    roll = step.a.roll("craft:smith")
    step.a.roll("acrobatics")
    step.b.roll("craft:smith", audience="private")
    Skill.objects.filter(slug="craft").update(name_ru="Мастерство", name_en="Trade")
    assert [card["data-roll"] for card in step.a.page("history", q=query).select("[data-roll]")] == [roll.uid]
