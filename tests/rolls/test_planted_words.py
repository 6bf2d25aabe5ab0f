"""A secret is planted in every text field of a roll, and looked for on every surface after each degree of reveal."""

import html
import io
import zipfile

import pytest
from django.test import Client

from campaigns import visibility
from campaigns.models import new_uid
from rolls.models import Call
from tests.rolls.history.support import download, listed
from tests.support.factories import CharacterFactory

NOTE, SITUATION, REASON = "тайнаязаметка", "тайнаясцена", "тайнаяпричина"
TARGET, HELPER, FIRST_SKILL = "target: Мишень", "Helper: Подручный", "data-earlier-skill>Melee"
STORY = {NOTE, SITUATION, TARGET, FIRST_SKILL}
ALL = STORY | {HELPER, REASON}
NONE = set()

# After each reveal, what the roller and everyone else may read.
EXPECTED = {
    "public": {"": (ALL, ALL)},
    "private": {"": (ALL, NONE), "outcome": (ALL, NONE), "all": (ALL, ALL)},
    "blind": {"": (STORY, NONE), "outcome": (STORY, NONE), "all": (ALL, ALL)},
}
CASES = [
    (audience, route, degree)
    for audience, degrees in EXPECTED.items()
    for degree in degrees
    for route in (("change-roll", "change-call") if degree else ("",))
]


def plant(table, dice, audience):
    """A fumble, so that the recap tells of it."""
    target = CharacterFactory(campaign=table.campaign, name="Мишень")
    helper = CharacterFactory(campaign=table.campaign, name="Подручный", ratings={"melee": 9, "athletics": 9})
    call = table.gm.ask("melee", table.a.character, audience=audience, situation=SITUATION, difficulty=10)
    dice.show(1)
    roll = table.a.roll("melee", call=call.uid, note=NOTE)
    table.gm.correct(roll, skill="athletics")
    table.gm.correct(roll, kind="attack", target=target.uid, helper=helper.uid)
    return call, roll


def workbook_text(person):
    workbook = zipfile.ZipFile(io.BytesIO(download(person, "xlsx")))
    return html.unescape("".join(workbook.read(name).decode() for name in workbook.namelist()))


def surfaces_of(live, client, path, cursor):
    return {
        "page": client.get(path).content.decode(),
        "poll": client.get(f"{path}poll/?cursor={cursor}").content.decode(),
        "catch-up": live.listen(client, path, cursor).greeting["html"],
        "reload of panels": live.listen(client, path, 10**9).greeting["html"],
    }


def history_of(person, roll):
    return {
        "older": person.get("older").content.decode(),
        "history": person.get("history").content.decode(),
        "roll's page": person.get("roll-page", roll).content.decode(),
        "recap": person.get("recap", roll).content.decode(),
        "csv": download(person, "csv").decode(),
        "xlsx": workbook_text(person),
        "search": " ".join(word for word in (NOTE, SITUATION, REASON) if listed(person, q=word)),
    }


def walk(live, table, dice, audience, route, degree):
    """What the roller, another player and the wall found, surface by surface: while the roll stood, or once voided."""
    home, cursor = table.gm.url("table"), table.cursor
    viewers = [(table.a.client, home, table.a), (table.b.client, home, table.b), (Client(), table.wall_url, None)]
    sockets = [live.listen(client, path) for client, path, _person in viewers]
    call, roll = plant(table, dice, audience)
    if degree:
        table.gm.do(route, roll if route == "change-roll" else call, f"reveal-{degree}")
    found = [{} for _viewer in viewers]
    for mark in ("стоит", "отменён"):
        table.gm.do("free-roll", formula="d6", note=f"конец-{mark}", key=new_uid())
        for (client, path, person), socket, seen in zip(viewers, sockets, found, strict=True):
            surfaces = {"push": "".join(socket.until(f"конец-{mark}")), **surfaces_of(live, client, path, cursor)}
            for name, raw in (surfaces | (history_of(person, roll) if person else {})).items():
                seen.setdefault(name, set()).update(secret for secret in ALL if secret in raw)
        table.gm.do("void", roll, reason=REASON)
    return found


def share_of(surface, allowed, public, *, on_wall=False):
    """Not every surface has a place for every field."""
    if surface == "recap":
        return public & {NOTE}
    if surface == "search":
        return allowed & {NOTE, SITUATION}
    if surface in ("csv", "xlsx"):
        return allowed - {FIRST_SKILL}
    return allowed - {FIRST_SKILL, REASON} if on_wall else allowed


@pytest.mark.parametrize(("audience", "route", "degree"), CASES)
def test_each_viewer_reads_exactly_their_share_of_the_words(live, d10, dice, audience, route, degree):
    roller, other, wall = walk(live, d10, dice, audience, route, degree)
    inside, outside = EXPECTED[audience][degree]
    assert roller == {surface: share_of(surface, inside, outside) for surface in roller}
    assert other == {surface: share_of(surface, outside, outside) for surface in other}
    assert wall == {surface: share_of(surface, outside, outside, on_wall=True) for surface in wall}


def test_the_walk_notices_a_situation_that_is_let_out(live, d10, dice, monkeypatch):
    monkeypatch.setattr(visibility, "sees_situation", lambda viewer, call: True)
    _roller, other, wall = walk(live, d10, dice, "private", "change-call", "outcome")
    assert other["push"] == wall["page"] == {SITUATION}


def test_a_revealed_outcome_is_found_by_its_name_and_skill_and_a_recap_omits_the_situation(d10, dice):
    call = d10.gm.ask("athletics", d10.a.character, audience="private", situation=SITUATION, difficulty=10)
    dice.show(1)
    roll = d10.a.roll("athletics", call=call.uid)
    d10.gm.do("change-call", call, "reveal-outcome")
    assert listed(d10.b, q="ярина атлетика") == [roll.uid]
    assert d10.gm.page("recap", roll).textarea.text.endswith("Ярина · Athletics")


def test_the_gms_own_secret_keeps_its_note_when_the_outcome_is_revealed(d10):
    roll = d10.gm.roll("any", d10.npc(), audience="private", note=NOTE, difficulty=5)
    d10.gm.do("change-roll", roll, "reveal-outcome")
    assert d10.a.card(roll)["data-outcome"] == "success"
    assert NOTE not in str(d10.a.page())


def test_a_change_to_a_revealed_outcome_is_not_kept_quiet(d10):
    roll = d10.a.roll("athletics", audience="private", difficulty=30)
    d10.gm.do("change-roll", roll, "reveal-outcome")
    d10.gm.correct(roll, difficulty=5)
    assert "Failure" in d10.b.card(roll).details.text


@pytest.mark.parametrize("audience", ["private", "blind"])
@pytest.mark.parametrize("degree", ["", "outcome"])
def test_a_defence_against_a_secret_attack_is_between_the_defender_and_the_gm(d10, audience, degree):
    attack = d10.a.roll("melee", kind="attack", audience=audience)
    if degree:
        d10.gm.do("change-roll", attack, "reveal-outcome")
    cursor = d10.cursor
    d10.gm.do("defence", attack, defender=d10.b.character.uid, skill="dodge")
    call = Call.objects.get()
    defence = d10.b.roll("dodge", call=call.uid)

    def on_wall():
        return "".join(Client().get(d10.wall_url + path).content.decode() for path in ("", f"poll/?cursor={cursor}"))

    assert d10.b.card(defence)
    assert d10.a.card(defence) is None
    assert "Defence" not in on_wall()
    d10.gm.do("change-call", call, "reveal-outcome")
    assert defence.uid in on_wall()
