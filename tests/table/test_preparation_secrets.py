"""What is prepared reaches no one but a GM: not as words, not as a frame, and not as a change in any page."""

import re

from django.test import Client

from tests.prival.routes import ROUTES, Door, busy_table
from tests.support.preparation import add_entry, add_plan
from tests.table.test_secrets import anonymous

PLANTED = re.compile("тайн[а-я]+-[а-я]+")
WHEN_STARTED = {"тайное-название", "тайный-дождь", "тайные-часы"}


def plant(table):
    entry = add_entry(table, "тайный-зверь", damage="тайный-клык d6")
    table.gm.edit(entry, gm_notes="тайная-повадка", notes="тайная-память")
    table.gm.do("add-condition", entry, name="тайная-хворь")
    table.gm.do("duplicate-npc", entry)
    scene = add_plan(table, "тайное-название", cast={entry: 2}, hidden=[entry])
    table.gm.do("plan-situation", scene, name="тайный-дождь", gives="disadvantages")
    table.gm.do("plan-clock", scene, name="тайные-часы", size=4)
    table.gm.do("plan-notes", scene, notes="тайный-замысел")
    return entry, scene


def everything_served(table, ids):
    """Every page that player A may open, by its address. A workbook is packed, so its CSV twin stands for it."""
    routes = [each for each in ROUTES if each.door <= Door.OWNER and "campaign" in each.arguments]
    paths = [path for route in routes for path in route.paths(ids) if "xlsx" not in path]
    pages = {path: table.a.client.get(path) for path in paths} | {"wall": Client().get(table.wall_url)}
    return {path: page.getvalue().decode() if page.streaming else anonymous(page) for path, page in pages.items()}


def found_in(pages):
    return set(PLANTED.findall(" ".join(pages)))


def test_nothing_prepared_shows_in_or_changes_any_page(site, dice):
    table = busy_table("step", "Брод")
    everything_served(table, table.ids)  # its poll puts the player online
    before, dashboard = everything_served(table, table.ids), anonymous(table.gm.get())
    entry, scene = plant(table)
    after = everything_served(table, table.ids)
    assert len(after) > 25
    assert found_in(after.values()) == set()
    for path in (each for each in before if "poll" not in each):  # a poll names the last event
        assert after[path].splitlines() == before[path].splitlines(), path
    assert anonymous(table.gm.get()) == dashboard

    by_entry, by_no_one = (everything_served(table, table.ids | {"character": uid}) for uid in (entry.uid, "0" * 12))
    assert [by_entry[path] for path in by_entry if entry.uid in path] == [
        by_no_one[path] for path in by_no_one if "0" * 12 in path
    ]
    table.gm.do("start-plan", scene)
    assert found_in(everything_served(table, table.ids).values()) == WHEN_STARTED


def test_preparing_sends_no_frame_and_starting_only_what_is_open(live, step):
    viewers = [(step.a.client, step.a.url("table")), (Client(), step.wall_url)]
    cursor, sockets = step.cursor, [live.listen(*each) for each in viewers]
    _entry, scene = plant(step)
    step.gm.do("free-roll", formula="d6", note="перерыв", key="a")
    for (client, path), socket in zip(viewers, sockets, strict=True):
        frames = "".join(socket.until("перерыв"))
        assert re.findall(r'<(?:section|div|li)[^>]*id=\\"(sheet|scene|calls|fight|feed|entry)', frames) == ["entry"]
        late = [live.listen(client, path, each).greeting["html"] for each in (cursor, 10**9)]
        assert found_in([frames, *late, client.get(f"{path}poll/?cursor={cursor}").content.decode()]) == set()

    step.gm.do("start-plan", scene)
    step.gm.do("free-roll", formula="d6", note="конец", key="b")
    assert [found_in(socket.until("конец")) for socket in sockets] == [WHEN_STARTED] * 2
