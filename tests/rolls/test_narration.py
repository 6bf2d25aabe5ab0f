import json

import pytest
from django.test import Client

from tests.rolls.history.support import recap
from tests.support.table import html, text

WORDS = "Мост <b>рушится</b> %(за)s {{ вами }}"


def surfaces(table, cursor, roll):
    wall = Client()
    return [
        text(table.a.page()),
        text(table.a.page("older")),
        table.a.poll(cursor)["html"],
        text(html(wall.get(table.wall_url))),
        json.loads(wall.get(f"{table.wall_url}poll/?cursor={cursor}").content)["html"],
        recap(table.gm, roll),
    ]


def test_a_line_reaches_everyone_as_text_and_can_be_taken_back_and_put_back(table):
    roll, cursor = table.a.roll("perception"), table.cursor
    table.gm.do("narrate", text=WORDS)
    assert WORDS in text(table.b.page().select_one("[data-line]"))
    assert not table.b.page().select("[data-line] form")
    assert all("рушится" in each for each in surfaces(table, cursor, roll))

    number, seen = table.campaign.lines.get().number, table.cursor
    for _tap in range(2):
        table.gm.do("change-line", number, "take-back")
    assert table.cursor == seen + 1
    assert not any("рушится" in each for each in surfaces(table, cursor, roll))
    assert f'id="entry-{number}" hidden' in " ".join(table.a.poll(seen)["html"].split())
    assert text(table.gm.page().select_one("[data-line] s")) == WORDS

    seen = table.cursor
    table.gm.do("change-line", number, "put-back")
    assert all("рушится" in each for each in surfaces(table, seen, roll))


@pytest.mark.parametrize("words", ["", "   ", "я" * 201, "a\0b"])
def test_a_line_has_up_to_200_characters(step, words):
    response = step.gm.post("narrate", text=words)
    assert response.status_code >= 400
    assert html(response).select(".errorlist")
    assert not step.campaign.lines.exists()


def test_an_award_is_no_narration_and_cannot_be_taken_back(step):
    step.gm.do("award", counter="luck", amount=1, characters=[step.a.character.uid])
    assert step.gm.post("change-line", step.campaign.lines.get().number, "take-back").status_code == 404
