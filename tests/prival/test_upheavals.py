"""A table has something of every kind under way, and then what it all depends on changes."""

from functools import partial

import pytest

from characters.rule_changes import Unconfirmed, adopt, stamp
from prival.archive.lifecycle import delete_campaign
from rules.own.presets import presets
from tests.contract.conftest import seat_table
from tests.prival.archive.files import exported, restored, row_counts
from tests.prival.routes import undone
from tests.support.blows import give, strike
from tests.support.contests import contest
from tests.support.preparation import add_entry, add_plan, npcs_in_play
from tests.support.scenes import afflict, clock, situation
from tests.support.sheets import add_counter
from tests.support.table import HTMX, form_data, html, set_stats

__all__ = ["seat_table"]


def under_way(table):
    gm, hero, friend, skill = table.gm, table.a.character, table.b.character, table.case.skill
    flat = next(iter(table.case.sheet.values()))
    gm.do("start-plan", add_plan(table, cast={add_entry(table, flat=flat, damage="клык d6"): 2}))
    add_plan(table, "Потом", cast={add_entry(table, "Волк", flat=flat): 1})
    table.foe, other = npcs_in_play(table)
    set_stats(hero, hit_points=20, max_hit_points=20)
    afflict(table, name="Яд", gives="disadvantages", gives_skills=skill)
    situation(table, name="Дождь", gives="disadvantages", is_secret="on")
    clock(table)
    gm.do("award", counter=add_counter(table, "Слава"), amount=2, characters=[hero.uid])
    gm.do("narrate", text="Темнеет.")
    gm.do("fight", "enter", characters=[hero.uid, friend.uid, table.foe.uid, other.uid], hidden=[other.uid])
    gm.do("initiative", skill=skill, fight=table.campaign.fights.get().pk)
    roll = table.a.roll(skill, **table.case.inputs)
    gm.do("challenge", roll, characters=[friend.uid], skill=skill, audience="public")
    contest(table, skill, [friend, table.foe], skill, [hero])
    strike(table.a, hero, table.foe, weapon=give(hero, "Меч", damage="1d8", skill=skill))
    strike(gm, table.foe, hero, weapon=table.foe.gear[0]["uid"], skill="any")


def other_rules(key, table):
    viewer, file = table.gm.viewer, presets()[key].file
    with pytest.raises(Unconfirmed) as asked:
        adopt(viewer, file, stamp(viewer.campaign))
    adopt(viewer, file, stamp(viewer.campaign), asked.value.token)


def sides_change(table):
    table.gm.do("make-npc", table.a.character)
    table.gm.do("make-playable", table.foe)
    table.gm.do("hand-over", table.foe, player=table.a.seat.pk)


def everyone_leaves(table):
    for each in (table.a.character, table.foe):
        table.gm.do("retire-character", each)
    for entry in table.campaign.characters.filter(in_bestiary=True):
        table.gm.do("delete-entry", entry)


def forms_of(page):
    for form in page.select("form[hx-post]"):
        button = form.select_one("button[name]")
        yield form["hx-post"], form_data(form) | ({button["name"]: button.get("value", "")} if button else {})


def controls_of(page):
    """Each link that opens a form, and each form with its data."""
    links = {each["href"].partition("?")[0]: each["href"] for each in page.select("a[href][aria-controls]")}
    return [*((url, None) for url in links.values()), *forms_of(page)]


def use(person, url, data):
    with undone(person.client):
        response = person.client.get(url, headers=HTMX) if data is None else person.client.post(url, data, headers=HTMX)
    assert response.status_code < 500, url
    for form in forms_of(html(response)) if data is None else ():
        use(person, *form)


@pytest.mark.parametrize(
    ("system", "upheaval"),
    [
        pytest.param("d20", partial(other_rules, "best_d6"), id="other rules"),
        pytest.param("d10", sides_change, id="sides change"),
        pytest.param("step", everyone_leaves, id="everyone leaves"),
    ],
)
def test_stale_controls_still_answer_and_the_campaign_travels_and_goes(seat_table, system, upheaval):
    table = seat_table(system)
    under_way(table)
    stale = [(person, controls_of(person.page())) for person in (table.gm, table.a)]
    upheaval(table)
    for person, controls in stale:
        assert len(controls) > 3
        for control in controls:
            use(person, *control)
        for route in ("table", "history", "statistics"):
            person.page(route)
    table.gm.page("preparation")
    table.gm.page("sheet-history", table.a.character)
    table.gm.page("recap", table.campaign.rolls.earliest("number"))

    copy = restored(exported(table.gm))
    assert len(copy.page().select("[data-entry]")) == len(table.gm.page().select("[data-entry]")) > 5
    for gm in (copy, table.gm):
        delete_campaign(gm.viewer, gm.viewer.campaign.name)
    assert {name for name, count in row_counts().items() if count} <= {"Skill", "Deed"}
