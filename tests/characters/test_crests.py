import pytest

from tests.support.table import text

CRESTS = {"«ёж»": "Ё", '"Лис"': "Л", "🇷🇸 Милош": "М", "и\u0306ола": "Й", "7 бед": "7", "🇷🇸": "🇷🇸", "🐺": "🐺"}
CRESTS |= {"Волк 12": "В12", "Агент 007": "А"}


@pytest.mark.parametrize(("name", "shown"), CRESTS.items())
def test_a_crest_shows_a_whole_letter(d10, name, shown):
    d10.a.edit(name=name)
    assert text(d10.a.page().select_one("#sheet [data-crest]")) == shown
