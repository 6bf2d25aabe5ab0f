import pytest

from rolls.models import Call, Roll
from tests.support.factories import CharacterFactory
from tests.support.table import form_data, html, text


def answer(person):
    """The banner's one tap."""
    form = person.page().select_one("[data-banner] form")
    return lambda: person.client.post(form["action"], form_data(form))


def test_the_gm_sees_each_chance_before_asking(d10):
    page = d10.gm.page("ask", skill="athletics", difficulty=20, mods="help", characters=d10.a.character.uid)
    torvin, yarina = (text(row) for row in page.select("[data-candidate]"))
    assert "best chance" in yarina
    assert (torvin[-3:], yarina[-3:]) == ("10%", "20%")
    assert "cannot succeed" in text(d10.gm.page("ask", skill="athletics", difficulty=20).select_one("[data-candidate]"))
    assert not Call.objects.exists()


@pytest.mark.parametrize("is_apart", [False, True])
def test_a_called_skill_tapped_on_the_sheet_answers_unless_the_player_says_otherwise(table, is_apart):
    call = table.gm.ask("stealth", table.a.character)
    form = table.a.page("roll", table.a.character, skill="stealth").select_one("main form")
    assert "This answers the GM's call" in text(form)
    if is_apart:
        form = html(table.a.client.get(form.select_one("a[hx-get]")["href"])).select_one("main form")
    table.a.client.post(form["action"], form_data(form))
    assert Roll.objects.get().call == (None if is_apart else call)


def test_the_sheet_does_not_tell_an_owner_of_a_secret_call_to_the_borrower(table):
    table.gm.do("hand-over", table.a.character, player=table.a.seat.pk, borrower=table.b.seat.pk)
    call = table.gm.ask("stealth", table.a.character, audience="private")
    pages = [person.get("roll", table.a.character, skill="stealth") for person in (table.a, table.b)]
    assert [call.uid in page.content.decode() for page in pages] == [False, True]


def test_those_who_are_locked_out_are_shown_and_not_asked(step):
    assert "needs training" in text(step.gm.page("ask", skill="surgery").select("[data-candidate]")[1])
    call = step.gm.ask("surgery", step.a.character, step.b.character)
    assert list(call.characters.all()) == [step.b.character]
    assert step.gm.post("ask", skill="surgery", characters=step.a.character.uid).status_code == 422


def test_a_groups_answers_fill_one_card_with_a_tally(d10, dice):
    d10.gm.ask("athletics", d10.a.character, d10.b.character, difficulty=15, situation="Завал")
    assert text(d10.a.page().select_one("[data-banner] [data-chance]")) == "30%"
    dice.show(8)
    answer(d10.a)()
    assert text(d10.b.page().select_one("[data-waiting]")) == "Waiting for: Торвин"
    assert d10.gm.page().select("[data-request]")
    dice.show(8)
    answer(d10.b)()

    (entry,) = d10.a.page().select("[data-entry]")
    assert [card["data-outcome"] for card in entry.select("[data-roll]")] == ["success", "failure"]
    assert [text(entry.select_one(count)) for count in ("[data-successes]", "[data-failures]")] == ["1", "1"]
    assert not d10.gm.page().select("[data-request]")


def test_a_call_is_answered_once_from_two_tabs_or_by_the_gm(step):
    call = step.gm.ask("stealth", step.a.character)
    first_tab, second_tab = answer(step.a), answer(step.a)
    first_tab()
    second_tab()
    step.a.roll("stealth", call=call.uid)
    step.gm.roll("stealth", step.a.character, call=call.uid)
    assert Roll.objects.count() == 1


def test_an_answer_cannot_change_the_calls_conditions_or_audience(d10):
    call = d10.gm.ask("athletics", d10.a.character, difficulty=25, audience="blind")
    roll = d10.a.roll("athletics", call=call.uid, difficulty=5, mods="trivial", audience="public")
    assert (roll.receipt["target"]["value"], roll.audience) == (25, "blind")
    assert d10.a.try_roll("melee", call=call.uid).status_code == 422
    assert d10.b.try_roll("athletics", call=call.uid).status_code == 404


def test_a_cancelled_call_takes_no_answer_and_can_be_asked_again(step):
    call = step.gm.ask("stealth", step.a.character, disadvantages=1)
    late = answer(step.a)
    step.gm.do("change-call", call, "cancel")
    assert "cancelled this call" in text(html(late()))
    assert not step.a.page().select("[data-banner]")

    for _double_tap in range(2):
        step.gm.do("change-call", call, "again")
    assert [each.inputs for each in Call.objects.filter(is_open=True)] == [{"disadvantages": 1}]


def test_voiding_an_answer_reopens_the_call(step):
    step.gm.ask("stealth", step.a.character)
    answer(step.a)()
    voided = Roll.objects.get()
    step.gm.do("void", voided)
    answer(step.a)()
    assert Roll.objects.filter(voided=False).count() == 1
    assert step.gm.post("change-roll", voided, "restore").status_code == 422


def test_the_grid_gives_each_chance(d10):
    rows = {text(row.th): [text(cell) for cell in row.select("td")] for row in d10.gm.page("grid").select("tbody tr")}
    assert rows["Athletics"] == ["20% 3", "30% 2"]
    assert rows["Strength"] == ["30% 4", "50% 6"]


def test_a_resent_answer_is_the_same_roll_after_the_call_is_cancelled(d10):
    call = d10.gm.ask("athletics", d10.a.character, d10.b.character)
    d10.a.roll("athletics", call=call.uid, key="once")
    d10.gm.do("change-call", call, "cancel")
    assert d10.a.try_roll("athletics", call=call.uid, key="once").status_code == 200


def test_a_character_who_comes_back_can_answer_the_call_that_waits_for_them(d10):
    call = d10.gm.ask("athletics", d10.a.character, d10.b.character)
    d10.gm.do("retire-character", d10.a.character)
    d10.b.roll("athletics", call=call.uid)
    d10.gm.do("retire-character", d10.a.character, retired="no")
    page = d10.a.page()
    assert bool(page.select("[data-banner]")) == ("Waiting for" in text(page.select_one("#feed")))


def test_removing_a_borrower_gives_the_character_back(d10):
    d10.gm.do("hand-over", d10.a.character, player=d10.a.seat.pk, borrower=d10.b.seat.pk)
    d10.gm.do("change-seat", d10.b.seat.pk, "remove")
    d10.gm.do("fight", "enter", characters=[d10.a.character.uid])
    call = d10.gm.ask("athletics", d10.a.character, audience="private")
    roll = d10.gm.roll("athletics", d10.a.character, call=call.uid)
    assert ("Your turn" in text(d10.a.page().select_one("#fight")), d10.a.card(roll) is not None) == (True, True)


def test_the_gm_rolls_for_all_who_are_left_once(step):
    call = step.gm.ask("stealth", step.a.character, step.b.character, step.npc())
    step.a.roll("stealth", call=call.uid)
    for _double_tap in range(2):
        step.gm.do("change-call", call, "roll-all")
    assert [roll.seat for roll in call.answers.order_by("number")] == [step.a.seat, step.gm.seat, step.gm.seat]


def test_the_next_call_keeps_who_and_what_but_no_modifier(d10):
    data = {"skill": "melee", "characters": d10.a.character.uid, "difficulty": 20}
    form = form_data(html(d10.gm.do("ask", **data, mods="help", advantages=1, situation="Дверь")).form)
    assert [form[name] for name in data] == [[str(value)] for value in data.values()]
    assert ("mods" in form, form["advantages"], form["situation"]) == (False, ["0"], [""])


def test_a_character_who_joins_while_the_form_is_open_is_ticked(step):
    form = form_data(step.gm.page().select_one("#composer form")) | {"characters": [step.a.character.uid]}
    late = CharacterFactory(campaign=step.campaign)
    assert set(form_data(step.gm.page("ask", **form).select_one("main form"))["characters"]) == {
        step.a.character.uid,
        late.uid,
    }
