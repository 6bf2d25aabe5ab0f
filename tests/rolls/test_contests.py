import json
from io import BytesIO

import pytest
from django.test import Client

from campaigns.models import Campaign
from prival.archive.export import write_campaign
from prival.archive.restore import restore_campaign
from rolls.exchanges import contests
from rolls.models import Call
from tests.support.contests import contest, ruling, rulings
from tests.support.scenes import clock, running
from tests.support.table import html, text


def test_one_sneaks_past_two_guards_on_one_card(step, dice):
    guards = [step.npc(name, flat=8) for name in ("Страж 1", "Страж 2")]
    dice.show(6, sides=8)
    dice.show(2, sides=8)
    call = contest(step, "stealth", [step.b.character], "perception", guards)
    assert rulings(step) == [""] * 4
    assert text(step.b.page().select_one("[data-banner] h2")) == "Stealth"
    dice.show(7, sides=12)
    step.b.roll("stealth", call=call.uid)
    assert rulings(step) == ["The winner: Торвин"] * 4
    (entry,) = step.a.page().select("[data-entry]")
    assert text(entry.h3) == "Stealth — Perception"
    assert [text(card.h3) for card in entry.select("[data-roll]")] == ["Торвин", "Страж 1", "Страж 2"]
    assert not entry.select("[data-tally]")


def test_two_players_each_roll_their_own_skill_and_only_the_first_side_has_the_advantage(d10, dice):
    both = [d10.a.character, d10.b.character]  # the form ticks the whole party
    call = contest(d10, "athletics", both, "dodge", both[1:], difficulty=10, advantages=1)
    banner = d10.b.page().select_one("[data-banner]")
    assert text(banner.h2) == "Dodge"
    assert "Advantage" not in text(banner)
    assert d10.b.try_roll("athletics", call=call.uid).status_code >= 400
    dice.show(3, 4)
    first = d10.a.roll("athletics", call=call.uid)
    dice.show(6)
    d10.gm.do("change-call", call, "roll-all")
    second = call.answers.latest("number")
    assert [len(each.latest["dice"]["dice"]) for each in (first, second)] == [2, 1]
    assert (second.skill, second.latest["target"]["value"]) == ("dodge", 10)
    assert ruling(d10.a) == "The winner: Торвин"  # 13 against 12

    d10.gm.do("change-call", call, "again")
    again = Call.objects.latest("number")
    assert (again != call, again.rivals, again.inputs) == (True, call.rivals, call.inputs)


@pytest.mark.parametrize(
    ("faces", "said"), [((6, 3), "The winner: Торвин"), ((3, 2), "The winner: Ярина"), ((4, 2), "A tie Ярина, Торвин")]
)
def test_attributes_are_rolled_under_so_the_margin_runs_the_other_way(d10, dice, faces, said):
    call = contest(d10, "strength", [d10.a.character], "", [d10.b.character])  # 6 against 4
    dice.show(faces[0])
    d10.a.roll("strength", call=call.uid)
    dice.show(faces[1])
    d10.b.roll("strength", call=call.uid)
    assert ruling(d10.gm) == said


def test_a_correction_and_a_void_change_the_winner_and_open_pages_hear_of_it(d10, dice):
    dice.show(6)
    call = contest(d10, "athletics", [d10.a.character], "perception", [d10.npc()])
    dice.show(5)
    own = d10.a.roll("athletics", call=call.uid)
    guards = call.answers.get(hides_ratings=True)
    assert ruling(d10.a) == "The winner: Ярина"  # 13 against 12

    cursor = d10.cursor
    d10.gm.correct(guards, bonus=-1)
    assert d10.a.poll(cursor)["html"] == d10.a.poll(d10.cursor)["html"]  # nothing that a player sees has changed
    d10.gm.correct(guards, bonus=2)
    assert "The winner: Стражник" in " ".join(d10.a.poll(cursor)["html"].split())
    d10.gm.correct(own, bonus=1)
    assert rulings(d10) == ["A tie Ярина, Стражник"] * 4
    d10.gm.do("void", guards)
    assert rulings(d10) == [""] * 4
    d10.gm.do("change-roll", guards, "restore")
    assert ruling(d10.b) == "A tie Ярина, Стражник"


def test_any_card_can_be_challenged_at_its_difficulty(d10, dice):
    dice.show(7)
    basis = d10.gm.roll("stealth", d10.npc(), difficulty=10)
    form = d10.gm.page("challenge", basis)
    party = [each["value"] for each in form.select("[name=characters][checked]")]
    assert set(party) == {d10.a.character.uid, d10.b.character.uid}
    d10.gm.do("challenge", basis, characters=party, skill="athletics")
    call = Call.objects.get()
    dice.show(6)
    d10.a.roll("athletics", call=call.uid)
    assert ruling(d10.b) == "Ahead so far: Ярина"
    dice.show(6)
    d10.b.roll("athletics", call=call.uid)
    assert rulings(d10) == ["The winner: Ярина A tie: Торвин"] * 4
    assert not d10.a.page().select("[data-target]")  # it is on no player's copy of the NPC's card
    assert {text(each) for each in d10.gm.page().select("[data-target]")} == {"10"}

    cursor = d10.cursor
    d10.gm.correct(basis, bonus=-1)
    assert "The winners: Ярина, Торвин" in " ".join(d10.b.poll(cursor)["html"].split())
    d10.gm.do("void", basis)
    assert rulings(d10) == [""] * 4


def test_a_free_roll_is_beaten_by_the_total(d10, dice):
    dice.throw(6, 6)
    d10.gm.do("free-roll", key="abc123", formula="2d6")
    d10.gm.do("challenge", d10.campaign.rolls.get(), characters=[d10.a.character.uid], skill="athletics")
    dice.show(3)
    d10.a.roll("athletics", call=Call.objects.get().uid)
    assert ruling(d10.a) == "The winner: Мастер"


def test_a_contest_that_cannot_be_held_says_why_and_changes_nothing(step, monkeypatch):
    hero, other = step.a.character, step.b.character
    basis = step.a.roll("acrobatics")
    cursor = step.cursor

    def refusal(route, *args, **data):
        response = step.gm.post(route, *args, **data)
        assert response.status_code >= 400
        return text(html(response))

    assert "each side" in refusal("ask", skill="stealth", characters=[hero.uid], rivals=[hero.uid])
    refusal("ask", skill="stealth", characters=[other.uid], rivals=[hero.uid], rival_skill="surgery")
    refusal("challenge", basis, skill="stealth", characters=[hero.uid])
    assert "Choose who rolls" in refusal("challenge", basis, skill="stealth")
    monkeypatch.setattr(contests, "MAX_CONTESTS", 0)
    assert "The limit of contests" in refusal("challenge", basis, skill="stealth", characters=[other.uid])
    assert step.cursor == cursor
    step.gm.do("void", basis)
    assert "voided" in refusal("challenge", basis, skill="stealth", characters=[other.uid])


# Secrets


def everything_shown(table, live_from):
    """To the players and the wall, on every surface that can hold a contest."""
    wall = Client()
    polls = [person.poll(cursor)["html"] for person in (table.a, table.b) for cursor in (live_from, -1)]
    polls.append(json.loads(wall.get(f"{table.wall_url}poll/?cursor={live_from}").content)["html"])
    pages = [each.get(route) for each in (table.a, table.b) for route in ("table", "older", "history")]
    pages += [table.a.get("recap", table.campaign.rolls.filter(character=table.a.character).first())]
    pages += [wall.get(table.wall_url)]
    return " ".join([*polls, *(page.content.decode() for page in pages)])


def test_an_npcs_numbers_stay_out_of_a_contest(d10, dice):
    cursor, npc = d10.cursor, d10.npc(flat=47)
    call = contest(d10, "athletics", [d10.a.character], "perception", [npc])
    d10.a.roll("athletics", call=call.uid)
    d10.gm.do("challenge", call.answers.get(character=npc), characters=[d10.b.character.uid], skill="dodge")
    total = call.answers.get(character=npc).latest["dice"]["total"]
    assert f">{total}<" in d10.gm.get().content.decode()
    shown = everything_shown(d10, cursor)
    assert "The winner:" in shown
    assert f">{total}<" not in shown
    assert ">47<" not in shown


@pytest.mark.parametrize("route", ["from the form", "from a card"])
def test_a_secret_rival_makes_it_a_plain_call_until_the_gm_reveals_it(d10, dice, route):
    cursor, npc, hero = d10.cursor, d10.npc("Соглядатай", flat=20), d10.a.character
    if route == "from the form":
        call = contest(d10, "stealth", [npc], "athletics", [hero], audience="private")
    else:
        basis = d10.gm.roll("stealth", npc, audience="private")
        d10.gm.do("challenge", basis, characters=[hero.uid], skill="athletics")
        call = Call.objects.get()
    d10.a.roll("athletics", call=call.uid)
    d10.gm.correct(npc.rolls.get(), bonus=-30)
    shown = everything_shown(d10, cursor)
    assert [word for word in ("Соглядатай", "Contest", "data-ruling", "— Stealth") if word in shown] == []
    assert text(d10.a.page().select_one("[data-call] h3")) == "Athletics"
    assert ruling(d10.gm) == "The winner: Ярина"

    cursor = d10.cursor
    d10.gm.do("change-roll", npc.rolls.get(), "reveal-outcome")
    assert "The winner:" in d10.a.poll(cursor)["html"]


def test_a_hidden_npc_takes_part_only_in_a_secret_contest(d10):
    lurker, hero = d10.npc("Соглядатай"), d10.a.character
    d10.gm.do("fight", "enter", characters=[hero.uid, lurker.uid], hidden=lurker.uid)
    refused = d10.gm.post("ask", skill="athletics", characters=[hero.uid], rivals=[lurker.uid])
    assert "Соглядатай is hidden from the players" in text(html(refused))
    contest(d10, "athletics", [hero], "", [lurker], audience="private")
    assert lurker.rolls.count() == 1
    assert "Соглядатай" not in text(d10.a.page())


def test_under_a_hidden_difficulty_the_winner_waits_for_the_reveal(d10, dice):
    call = contest(d10, "athletics", [d10.a.character], "", [d10.b.character], difficulty=5, hides_difficulty="on")
    for person in (d10.a, d10.b):
        person.roll("athletics", call=call.uid)
    assert rulings(d10) == ["The winner: Ярина", *["The GM knows the winner"] * 3]
    d10.gm.do("change-call", call, "reveal-outcome")
    assert rulings(d10) == ["The winner: Ярина"] * 4


def test_a_campaign_file_keeps_both_kinds_of_contest_and_the_narration(d10, dice):
    call = contest(d10, "athletics", [d10.a.character], "perception", [d10.npc(flat=1)])
    own = d10.a.roll("athletics", call=call.uid)
    d10.gm.do("challenge", own, characters=[d10.b.character.uid], skill="dodge")
    d10.b.roll("dodge", call=Call.objects.latest("number").uid)
    d10.gm.do("narrate", text="Темнеет.")
    d10.gm.do("change-line", d10.campaign.lines.get().number, "take-back")
    d10.gm.do("change-links", "show-health")

    copy = round_trip(d10)
    assert Campaign.objects.get(pk=copy.pk).wall_shows_health
    pages = [html(d10.gm.client.get(each.get_absolute_url())) for each in (d10.campaign, copy)]
    assert len(pages[1].select("[data-ruling]")) == 2
    assert text(pages[0].select_one("#feed")) == text(pages[1].select_one("#feed"))


def round_trip(table):
    file = BytesIO()
    write_campaign(table.gm.viewer, file)
    file.seek(0)
    return restore_campaign(table.gm.seat.user, file).campaign


@pytest.mark.parametrize("is_against_a_roll", [False, True])
def test_a_clock_takes_the_first_sides_wins_and_losses(step, dice, is_against_a_roll):
    gm, guard, chase = step.gm, step.npc(flat=8), clock(step)
    dice.show(7, sides=8)
    if is_against_a_roll:
        call = contests.challenge(gm.viewer, gm.roll("any", guard).uid, [step.b.character.uid], "stealth", "public")
    else:
        call = contest(step, "stealth", [step.b.character], "perception", [guard])
    assert not gm.page().select("[data-clock-tap]")
    dice.show(5, sides=12)
    assert step.b.roll("stealth", call=call.uid).outcome == "success"
    assert [text(each) for each in gm.page().select("[data-clock-tap]")] == ["Погоня: failures +1"]
    for _tap in range(2):
        gm.do("tally", chase, call, "failures")
    assert running(step).clocks[0]["filled"] == 1
