import pytest
from django.test import Client

from rolls.models import Call, Roll
from tests.support.cards import versus
from tests.support.table import form_data, html, text


def start(table, *fighters, hidden=()):
    table.gm.do("fight", "enter", characters=[each.uid for each in fighters], hidden=[each.uid for each in hidden])


def step_on(table, verb="next"):
    seen = table.gm.page().select_one("[name=seen]")["value"]
    table.gm.do("fight", verb, seen=seen)
    return seen


def heading(person):
    return text(person.page().select_one("#fight [data-heading]"))


def pips(person):
    return [each["aria-label"] for each in person.page().select("#sheet [data-pips]")]


def test_turns_and_rounds_in_the_order_that_the_gm_sets(table):
    start(table, table.a.character, table.b.character)
    table.gm.do("fighter", table.b.character, "up")
    assert (heading(table.a), heading(table.b)) == ("Turn: Торвин Round 1", "Your turn · Торвин Round 1")

    seen = step_on(table)
    table.gm.do("fight", "next", seen=seen)  # resent
    assert heading(table.a) == "Your turn · Ярина Round 1"
    step_on(table)
    assert text(html(Client().get(table.wall_url)).select_one("#fight")) == "Fight · Round 2 Торвин Ярина"
    step_on(table, "back")
    assert heading(table.b) == "Turn: Ярина Round 1"

    table.gm.do("fighter", table.a.character, "leave")
    assert heading(table.b) == "Your turn · Торвин Round 2"
    table.gm.do("fight", "end")
    assert text(table.a.page().select_one("#fight")) == ""


def test_a_hidden_fighter_leaves_no_name_and_no_gap(d10):
    guard, assassin = d10.npc("Стражник"), d10.npc("Убийца")
    start(d10, guard, assassin, d10.a.character, hidden=[assassin])
    step_on(d10)
    before, cursor = str(d10.a.page().select_one("#fight")), d10.cursor
    assert heading(d10.a) == "Your turn · Ярина Round 1"
    step_on(d10)
    assert heading(d10.a) == "Your turn · Ярина Round 1"
    assert 'id="turn"' not in d10.a.poll(cursor)["html"]
    assert "Стражник" in before
    assert "Убийца" not in str(d10.a.page()) + str(
        d10.a.page("roll", d10.a.character, skill="melee", key="k", kind="attack")
    )
    assert d10.a.try_roll("melee", kind="attack", target=assassin.uid).status_code == 422


def test_pips_count_this_rounds_standing_rolls(d10):
    start(d10, d10.a.character)
    first = d10.a.roll("melee")
    d10.a.roll("athletics", reaction="on")
    assert pips(d10.a) == ["1/2", "0/1"]

    assert "none left" in text(d10.a.page("roll", d10.a.character, skill="melee", key="k", reaction="on"))
    extra = d10.a.roll("melee", reaction="on")
    assert "Over this round's limit." in text(d10.b.card(extra))
    d10.gm.correct(extra, waived="on")
    assert "Over this round's limit." not in text(d10.b.card(extra))

    d10.gm.do("void", first)
    d10.gm.roll("melee", d10.a.character, audience="private")
    assert pips(d10.a) == ["2/2", "0/1"]
    step_on(d10, "round")
    assert pips(d10.a) == ["2/2", "1/1"]


def defend(table, attack):
    table.gm.do("defence", attack, defender=table.b.character.uid, skill="dodge")
    return table.b.roll("dodge", call=Call.objects.get().uid)


def test_a_defence_shares_its_attacks_card_and_follows_its_correction(d10, dice):
    dice.show(5)
    attack = d10.a.roll("melee", kind="attack", target=d10.b.character.uid)  # 5 + 3 + 6
    dice.show(7)
    defence = defend(d10, attack)  # 7 + 2 + 5
    (entry,) = d10.a.page().select("[data-entry]")
    assert [versus(card) for card in entry.select("[data-roll]")] == ["14", "14 = 14"]

    d10.gm.correct(attack, attribute="agility")
    assert versus(d10.a.card(defence)) == "14 > 12"
    d10.gm.do("void", attack)
    assert d10.a.card(defence)["data-outcome"] == "value"


def test_an_attack_urges_the_gm_to_call_its_defence_only_until_that_is_done(d10, dice):
    dice.show(5)
    attack = d10.a.roll("melee", kind="attack")
    assert text(d10.gm.card(attack).select_one("[data-urgent]")) == "Defence"
    d10.gm.do("defence", attack, defender=d10.b.character.uid, skill="dodge")
    assert not d10.gm.card(attack).select("[data-urgent]")


def test_against_an_npc_the_defender_learns_the_outcome_and_not_the_total(d10, dice):
    dice.show(5)
    attack = d10.gm.roll("any", d10.npc(flat=52), kind="attack")
    d10.gm.do("defence", attack, defender=d10.b.character.uid, skill="dodge")
    assert "%" not in text(d10.b.page().select_one("[data-banner]"))

    defence = d10.b.roll("dodge", call=Call.objects.get().uid)
    card = d10.b.card(defence)
    assert (card["data-outcome"], text(card.select_one("[data-versus]"))) == ("failure", "12")
    assert "%" not in text(card)
    assert "DIFF 57" in text(d10.gm.card(defence))


@pytest.mark.parametrize(("face", "data"), [(1, {}), (5, {"spend": "on"})])
def test_a_fumbled_or_automatic_attack_has_no_defence(d10, dice, face, data):
    dice.show(face)
    attack = d10.a.roll("melee", kind="attack", **data)
    response = d10.gm.post("defence", attack, defender=d10.b.character.uid, skill="dodge")
    assert "no total to defend against" in text(html(response))


@pytest.mark.parametrize(("face", "called"), [(5, 1), (1, 0)], ids=["a total", "a fumble"])
def test_the_gm_attacks_and_calls_the_defence_in_one_request_however_often_it_is_sent(d10, dice, face, called):
    dice.show(face)
    guard = d10.npc()
    for _resent in range(2):
        attack = d10.gm.roll("any", guard, kind="attack", target=d10.b.character.uid, calls_defence="on", key="once")
    assert [(call.attack, call.skill) for call in Call.objects.all()] == [(attack, "dodge")] * called
    assert len(d10.b.page().select("[data-banner] button[name=reaction]")) == called


def test_a_player_cannot_call_the_defence_to_their_attack(d10, dice):
    dice.show(5)
    response = d10.a.try_roll("melee", kind="attack", target=d10.b.character.uid, calls_defence="on")
    assert "Only the GM" in response["HX-Trigger"]
    assert not Call.objects.exists()


def test_voiding_an_attack_cancels_the_defence_that_waits(d10):
    attack = d10.a.roll("melee", kind="attack")
    d10.gm.do("defence", attack, defender=d10.b.character.uid, skill="dodge")
    d10.gm.do("void", attack)
    assert not d10.b.page().select("[data-banner]")


def test_a_feint_tags_its_target_until_removed_or_voided(step, dice):
    foe = step.npc()
    start(step, step.a.character, foe)
    rolls = []
    for skill in ("trip", "disarm"):
        dice.show(4, sides=4)
        rolls.append(step.a.roll(skill, target=foe.uid))
    assert [text(tag) for tag in step.b.page().select("#fight [data-tag]")] == ["on the ground", "no weapon"]

    step.gm.do("remove-condition", foe, rolls[0])
    step.gm.do("void", rolls[1])
    assert not step.b.page().select("#fight [data-tag]")


def test_a_secret_feint_tags_no_one_until_it_is_revealed(step, dice):
    dice.show(4, sides=4)
    roll = step.a.roll("trip", target=step.b.character.uid, audience="blind")
    assert "on the ground" not in text(step.a.page())
    step.gm.do("change-roll", roll, "reveal-outcome")
    assert "on the ground" in text(step.a.page().select_one("#party"))


def test_a_correction_form_that_was_open_does_not_undo_the_attacks_correction(d10):
    attack = d10.a.roll("melee", kind="attack")
    d10.gm.do("defence", attack, defender=d10.b.character.uid, skill="dodge")
    defence = d10.b.roll("dodge", call=Call.objects.get().uid)
    opened = form_data(d10.gm.page("correct", defence).select_one("main form"))
    d10.gm.correct(attack, bonus=5)
    d10.gm.post("correct", defence, **opened | {"advantages": 1})
    defence.refresh_from_db()
    assert defence.receipt["target"]["value"] == attack.receipt["dice"]["total"]


def test_an_attack_has_one_standing_defence(d10):
    attack = d10.gm.roll("any", d10.npc(), kind="attack")
    d10.gm.do("defence", attack, defender=d10.b.character.uid, skill="dodge")
    first = d10.b.roll("dodge", call=Call.objects.get().uid)
    d10.gm.do("void", first)
    d10.gm.do("defence", attack, defender=d10.a.character.uid, skill="dodge")
    d10.a.roll("dodge", call=Call.objects.get().uid)
    d10.gm.post("change-roll", first, "restore")
    assert Roll.objects.filter(call__isnull=False, voided=False).count() == 1
