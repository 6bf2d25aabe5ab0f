"""A changed file is either refused, leaving nothing, or makes a campaign whose pages and actions all work."""

import os
from copy import deepcopy

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.models import Campaign, new_uid
from tests.prival.archive.files import gm_of, pack, row_counts, sample, seat_player, upload
from tests.support.factories import UserFactory

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "12"))
SCALARS = st.none() | st.booleans() | st.integers(-2, 13) | st.integers() | st.floats() | st.text(max_size=70)
JSON = st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=4)


def places(value):
    """Every container in it, with each of its keys."""
    keys = list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


def mutate(data, file):
    """Changes one line, and returns it. Values from elsewhere in the file get past the shapes more often than noise."""
    pick = data.draw(st.randoms(use_true_random=True)).choice  # seeded; Hypothesis's own would favour the first line
    kind = pick(["roll"] * 6 + sorted({each["type"] for each in file[1:]}))
    record = pick([each for each in file if each["type"] == kind])
    container, key = pick(list(places(record)))
    alike = [other[name] for other, name in places(file) if name == key and other[name] != container[key]]
    match pick(["borrow", "borrow", "noise", "drop"]):
        case "borrow" if alike:
            container[key] = deepcopy(pick(alike))
        case "drop":
            del container[key]
        case _:
            container[key] = data.draw(JSON)
    return record


def visits(campaign, record):
    """Every page, and the actions that read the changed line."""
    gm = gm_of(campaign)
    uids = [value for value in (record.get("uid"), record.get("character"), record.get("call")) if value]
    yield gm.get("table")
    yield Client().get(reverse("wall", args=[campaign.wall_token]))
    yield from (gm.get(route) for route in ("history", "people", "skills", "characters", "settings"))
    if record["type"] in ("skill", "character"):
        yield gm.get("grid", whole="1")
    player = seat_player(campaign.seats.get(name="Аня") if record["type"] != "seat" else gm.seat)
    yield from (player.get(route) for route in ("table", "history"))
    for character in campaign.characters.filter(uid__in=uids if record["type"] != "roll" else []):
        yield from (gm.get(route, character) for route in ("character", "sheet-history", "print-sheet"))
        if record["type"] == "character":
            yield gm.get("edit-character", character)
            yield gm.post("roll", character, skill="acrobatics", key=new_uid())
    for roll in campaign.rolls.filter(uid__in=uids):
        yield gm.get("correct", roll)
        yield gm.post("defence", roll, defender=campaign.characters.last().uid, skill="dodge")
        for verb in ("reveal-all", "advantage", "heal-maximum", "succeed"):
            yield gm.post("change-roll", roll, verb)
        yield from (gm.post("correct", roll, skill=skill) for skill in ("athletics", "ambidexterity", "disarm"))
        yield gm.post("void", roll)
        yield gm.post("change-roll", roll, "restore")
    for call in campaign.calls.filter(uid__in=uids):
        yield from (
            gm.post("roll", each, skill=call.skill, call=call.uid, key=new_uid()) for each in call.characters.all()
        )
        yield from (gm.post("change-call", call, verb) for verb in ("reveal-all", "again", "cancel"))
    for fight in campaign.fights.filter(ended=False):
        yield gm.post("fight", "next", seen=f"{fight.round}:{fight.turn}")


@pytest.mark.parametrize("system", ["d10", "step"])
def test_a_changed_file_never_breaks_a_page(site, system):
    user, before, statuses = UserFactory(), row_counts(), set()

    @settings(max_examples=EXAMPLES)
    @given(st.data())
    def restore_a_changed_file(data):
        file = sample(system)
        record = mutate(data, file)
        with transaction.atomic():
            status = upload(pack(file), user).status_code
            statuses.add(status)
            if status == 422:
                assert row_counts() == before
            else:
                assert all(response.status_code < 500 for response in visits(Campaign.objects.get(), record))
            transaction.set_rollback(True)

    restore_a_changed_file()
    assert statuses == {302, 422}
