"""What the dashboard loads and what is pushed to it."""

import json

from bs4 import BeautifulSoup

from table.live.news import News, events_after
from table.panels import Page
from table.tiles import FIRST_TILES
from tests.support.factories import CharacterFactory
from tests.support.table import form_data, html, text


def grow(table, size):
    """To this many characters, and as many NPCs."""
    cast = table.campaign.characters
    for number in range(cast.filter(is_npc=False).count(), size):
        CharacterFactory(campaign=table.campaign, name=f"Герой {number}")
    for number in range(cast.filter(is_npc=True).count(), size):
        table.npc(f"Бандит {number}")


def test_ten_times_the_cast_is_at_most_three_times_the_bytes(table):
    grow(table, 5)
    small = len(table.gm.get().content)
    grow(table, 50)
    assert len(table.gm.get().content) <= 3 * small

    page = table.gm.page()
    for group in ("party", "npcs"):
        first, rest = page.select(f"#{group} [data-tile]"), table.gm.page("more-tiles", of=group).select("[data-tile]")
        assert (len(first), len({tile["id"] for tile in first + rest})) == (FIRST_TILES, 50)
    assert len(form_data(page.select_one("#composer form"))["characters"]) == 50


def test_a_hit_point_pushes_one_tile_and_only_to_the_gm(d10):
    for character in (d10.a.character, d10.npc()):
        cursor = d10.cursor
        d10.gm.do("counter", character, "hit_points", amount=3, direction=-1)
        news = News(d10.gm.viewer.campaign, events_after(d10.campaign.pk, cursor))
        frame = json.loads(news.frame(Page(d10.gm.viewer, "", "en", "")))
        tiles = BeautifulSoup(frame["html"], "html.parser").select("[data-tile]")
        assert [tile["id"] for tile in tiles] == [f"member-{character.uid}"]
        assert "data-tile" not in d10.a.poll(cursor)["html"]


def test_the_call_form_lists_npcs_when_asked_and_keeps_those_chosen(d10):
    guard, _other = d10.npc(), d10.npc("Лучник")

    def listed(page):
        return [text(row.b) for row in page.select("[data-candidate]")]

    assert listed(d10.gm.page("ask", skill="stealth")) == ["Торвин", "Ярина"]
    assert listed(d10.gm.page("ask", skill="stealth", with_npcs="on")) == ["Торвин", "Ярина", "Лучник", "Стражник"]
    assert listed(html(d10.gm.do("ask", skill="stealth", characters=guard.uid))) == ["Торвин", "Ярина", "Стражник"]
