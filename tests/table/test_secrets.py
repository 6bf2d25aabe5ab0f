"""Judged on raw bytes: what a viewer may not see never reaches their browser."""

import re

import pytest
from django.test import Client

from campaigns import visibility
from rolls.models import Roll
from tests.support.cards import versus
from tests.support.table import html, make_table, text

# Planted: no id, time or token can look like these.
NOTE, TOTAL, DIFFICULTY, OUTCOME = "тайная-заметка", ">713<", ">887<", 'data-outcome="failure"'
ALL = {NOTE, TOTAL, DIFFICULTY, OUTCOME}

# For each kind of roll, what the GM, the roller, another player and the wall may have.
EXPECTED = {
    "public": (ALL, ALL, ALL, ALL),
    "private": (ALL, ALL, set(), set()),
    "blind": (ALL, {NOTE}, set(), set()),
    "hidden difficulty": (ALL, {NOTE, TOTAL}, {NOTE, TOTAL}, {NOTE, TOTAL}),
    "the GM's secret": (ALL, set(), set(), set()),
    "an NPC's": (ALL, {NOTE, OUTCOME}, {NOTE, OUTCOME}, {NOTE, OUTCOME}),
}


def make_roll(table, kind):
    """Returns the htmx reply if player A got one."""
    planted = {"note": NOTE, "bonus": 700, "difficulty": 887}
    if kind == "hidden difficulty":
        call = table.gm.ask("athletics", table.a.character, bonus=700, difficulty=887, hides_difficulty="on")
        return table.a.try_roll("athletics", call=call.uid, note=NOTE).content.decode()
    if kind == "the GM's secret":
        table.gm.roll("athletics", table.a.character, audience="private", **planted)
    elif kind == "an NPC's":
        table.gm.roll("any", table.npc(flat=8), **planted)
    else:
        return table.a.try_roll("athletics", audience=kind, **planted).content.decode()
    return None


def walk(live, table, kind):
    """What each viewer received, surface by surface."""
    home = table.gm.url("table")
    viewers = [(table.gm.client, home), (table.a.client, home), (table.b.client, home), (Client(), table.wall_url)]
    cursor = table.cursor
    sockets = [live.listen(client, path) for client, path in viewers]
    reply = make_roll(table, kind)
    table.gm.do("free-roll", formula="d6", note="конец", key="end")

    def planted_in(raw):
        # A call's card words its difficulty in a line of text.
        raw = raw.replace('\\"', '"').replace("DIFF 887", DIFFICULTY)
        return {secret for secret in ALL if secret in raw}

    found = []
    for (client, path), socket in zip(viewers, sockets, strict=True):
        surfaces = {
            "socket": "".join(socket.until("конец")),
            "page": client.get(path).content.decode(),
            "catch-up": live.listen(client, path, cursor).greeting["html"],
            "reload of panels": live.listen(client, path, 10**9).greeting["html"],
            "poll": client.get(f"{path}poll/?cursor={cursor}").content.decode(),
        }
        if path == home:
            surfaces["older"] = client.get(f"{path}older/").content.decode()
        if reply and client is table.a.client:
            surfaces["htmx reply"] = reply
        found.append({surface: planted_in(raw) for surface, raw in surfaces.items()})
    return found


@pytest.mark.parametrize("kind", EXPECTED)
def test_each_viewer_gets_exactly_their_share_on_every_surface(live, d10, kind):
    for surfaces, allowed in zip(walk(live, d10, kind), EXPECTED[kind], strict=True):
        assert surfaces == dict.fromkeys(surfaces, allowed)


def test_the_walk_notices_a_broken_rule(live, d10, monkeypatch):
    monkeypatch.setattr(visibility, "roll_parts", lambda viewer, roll: visibility.WHOLE)
    _gm, roller, other, wall = walk(live, d10, "blind")
    assert roller["htmx reply"] == roller["page"] == other["socket"] == wall["catch-up"] == ALL


def anonymous(response):
    """With ids, times and tokens taken out, and the event number, whose gaps show only that the GM did something."""
    raw = response.content.decode()
    for pattern in (
        r"<time.*?</time>",
        r'name="(csrfmiddlewaretoken|key)" value="[^"]+"',
        r"[0-9a-f]{12}",
        r"\b[fs][0-9a-f]{8}\b",
        r"hue-\d",
        r'data-cursor="\d+"',
    ):
        raw = re.sub(pattern, "…", raw)
    return raw


@pytest.mark.parametrize(("system", "data"), [("d10", {"difficulty": 12}), ("step", {})])
def test_a_blind_roll_looks_the_same_to_its_roller_whatever_the_dice(site, dice, system, data):
    received = []
    for draw in (1, 120):
        table = make_table(system)
        dice.draws(draw)
        reply = table.a.try_roll("stealth", audience="blind", **data)
        received.append([anonymous(reply), anonymous(table.a.get())])
    assert received[0] == received[1]


@pytest.mark.parametrize(
    ("skill", "conditions"),
    [
        ("athletics", [{"difficulty": 15}, {"difficulty": 20, "mods": "haste"}]),
        ("strength", [{"mods": "help"}, {"mods": "haste"}]),
    ],
)
def test_a_hidden_difficulty_looks_the_same_whatever_it_is(site, dice, skill, conditions):
    received = []
    for each in conditions:
        table = make_table("d10")
        call = table.gm.ask(skill, table.a.character, hides_difficulty="on", **each)
        seen = [table.a.get(), table.a.get("roll", table.a.character, skill=skill, call=call.uid)]
        dice.show(9)
        seen.append(table.a.try_roll(skill, call=call.uid))
        roll = Roll.objects.get(call=call)
        table.gm.correct(roll, other_mod=3)
        table.gm.do("change-roll", roll, "succeed")
        seen += [table.a.get(), table.b.get()]
        received.append([anonymous(response) for response in seen])
    assert received[0] == received[1]
    assert "Corrected" not in received[0][-1]


def test_the_gms_secrets_send_players_no_frame_at_all(live, step, dice):
    hero, wall = step.a.character, live.listen(Client(), step.wall_url)
    player = live.watch(step.a)
    dice.draws(1)
    roll = step.gm.roll("stealth", hero, audience="private")
    step.gm.correct(roll, advantages=1)
    step.gm.do("void", roll)
    step.gm.edit(hero, **{"gm_notes": "предатель", "skill:corruption": 8, "hidden:corruption": "on"})
    step.gm.do("quick-npcs", name="Упырь", flat=6, copies=1)
    npc = step.campaign.characters.get(is_npc=True)
    step.gm.do("counter-step", npc, "hit_points", amount=1, direction=1)
    step.gm.ask("stealth", npc)
    step.gm.ask("stealth", step.b.character, audience="private")
    step.gm.do("free-roll", formula="d6", note="конец", key="end")

    for socket in (player, wall):
        # Who is online is the one thing that arrives with no event behind it.
        ids = re.findall(
            r'<(?:section|div|li)[^>]*id=\\"(sheet|calls|fight|feed|entry)', "".join(socket.until("конец"))
        )
        assert ids == ["entry"]


def test_a_reveal_opens_the_outcome_alone_or_everything(d10):
    roll = d10.a.roll("athletics", audience="blind", difficulty=10)
    d10.gm.do("change-roll", roll, "reveal-outcome")
    card = d10.b.card(roll)
    assert (card["data-outcome"], card.select("[role=img], [data-versus]")) == ("success", [])
    d10.gm.do("change-roll", roll, "reveal-all")
    assert versus(d10.b.card(roll)) == "13 > 10"


def test_attempt_marks_and_pips_count_only_known_rolls(d10):
    d10.gm.do("fight", "enter", characters=d10.a.character.uid)
    d10.gm.roll("athletics", d10.a.character, audience="private")
    d10.a.roll("athletics", audience="private")
    roll = d10.a.roll("athletics")
    assert [text(person.card(roll).select_one("[data-heading]")).count("attempt") for person in (d10.b, d10.a)] == [
        0,
        1,
    ]
    assert "attempt 3" in text(d10.gm.card(roll))
    assert d10.b.page("character", d10.a.character).select_one("[data-pips]")["aria-label"] == "1/2"


def test_a_tally_counts_only_what_the_viewer_sees(step, dice):
    call = step.gm.ask("stealth", step.a.character, step.b.character, audience="private")
    for person in (step.a, step.b):
        dice.draws(120)
        person.roll("stealth", call=call.uid)
    assert "Successes: 2" in text(step.gm.page().select_one("#feed"))
    assert not re.search("Successes|Торвин", text(step.a.page().select_one("#feed")))


def test_notes_npcs_and_a_hidden_corruption_are_absent_from_all_that_players_get(step):
    hero, npc = step.a.character, step.npc("Оборотень")
    step.a.edit(notes="личное")
    untouched = [anonymous(step.a.get(route, hero)) for route in ("character", "sheet-history", "edit-character")]
    step.gm.edit(hero, **{"gm_notes": "предатель", "skill:corruption": 10, "hidden:corruption": "on"})

    assert [
        anonymous(step.a.get(route, hero)) for route in ("character", "sheet-history", "edit-character")
    ] == untouched
    assert "no check until" in text(html(step.a.try_roll("corruption")))
    assert step.gm.try_roll("corruption", hero).status_code == 422
    assert step.gm.post("ask", skill="corruption", characters=hero.uid).status_code == 422
    assert (
        step.gm.post("change-roll", step.gm.roll("corruption", hero, audience="private"), "reveal-all").status_code
        == 422
    )
    assert step.a.get("character", npc).status_code == 404
    for page in (step.b.get("character", hero), step.b.get("sheet-history", hero), step.b.get("characters")):
        assert not re.search("личное|предатель|Оборотень", page.content.decode())


def test_the_wall_shows_the_invitation_only_when_asked_and_for_a_while(d10):
    def has_code():
        return bool(html(Client().get(d10.wall_url)).select("[data-qr]"))

    assert not has_code()
    d10.gm.do("change-links", "show")
    assert has_code()
    d10.set(wall_invites_until=d10.campaign.created_at)
    assert not has_code()
    assert d10.campaign.invitation not in d10.a.get().content.decode()
