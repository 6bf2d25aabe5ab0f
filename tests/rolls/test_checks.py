import pytest
from django.test import Client

from rolls.models import Roll
from tests.support.catalog import change_own_skill
from tests.support.table import form_data, html, set_stats, stat, text

OWN = {"d10": "athletics", "step": "acrobatics"}


def test_a_card_shows_the_dice_the_sum_the_target_and_the_reason(d10, dice):
    dice.show(8, 3)
    roll = d10.a.roll("athletics", difficulty=20, mods="help", advantages=1, note="дверь")

    card = d10.b.card(roll)
    assert card["data-outcome"] == "failure"
    assert [die["aria-label"] for die in card.select("[role=img]")] == ["d10: 8", "d10: 3 dropped"]
    assert text(card.select_one("[data-sum]")) == "die 8 + Athletics 2 + Strength 6 = 16"
    assert text(card.select_one("[data-versus]")) == "16 = DIFF 16"
    for words in ("A tie is not enough: 17+ was needed.", "Help: −4.", "Conditions: Аня.", "«дверь»"):
        assert words in text(card)


def test_with_no_difficulty_the_form_shows_each_rung_and_the_card_a_total(d10, dice):
    form = d10.a.page("roll", d10.a.character, skill="athletics")
    assert [text(rung) for rung in form.select("[data-sets=difficulty]")] == [
        "5 90%",
        "10 80%",
        "15 30%",
        "20 0%",
        "25 0%",
        "30 0%",
    ]

    dice.show(7)
    card = d10.a.card(d10.a.roll("athletics"))
    assert (card["data-outcome"], text(card.select_one("[data-versus]"))) == ("value", "15")


def test_the_odds_follow_the_form_and_rolling_is_left_to_a_post(step):
    form = step.a.page("roll", step.a.character, skill="acrobatics", key="k", advantages=1, disadvantages=2)
    assert text(form.select_one("[data-caption]")) == "d8 → d6, 4+ needed"
    assert text(form.select_one("[data-chance]")) == "50%"
    assert not Roll.objects.exists()


def test_the_form_works_as_a_plain_post(table):
    row = table.a.page().select_one(f'[data-skill="{OWN[table.campaign.system]}"]')
    form = html(table.a.client.get(row.a["href"])).select_one("[data-skill] form")

    page = html(table.a.client.post(form["action"], form_data(form), follow=True))

    assert [card["data-roll"] for card in page.select("[data-roll]")] == [Roll.objects.get().uid]


def test_a_resent_request_is_one_roll_and_the_next_form_is_a_second(table, dice):
    skill = OWN[table.campaign.system]
    dice.draws(120)
    first, again = (html(table.a.try_roll(skill, key="once")) for _ in range(2))
    assert Roll.objects.count() == 1
    assert text(first.select_one("[data-roll]")) == text(again.select_one("[data-roll]"))

    table.a.do("roll", table.a.character, **form_data(again.form))
    assert Roll.objects.count() == 2


def test_one_players_key_does_not_swallow_anothers_roll(step):
    step.a.roll("stealth", key="same")
    step.b.roll("stealth", key="same")
    assert Roll.objects.count() == 2


def test_numbers_come_from_the_sheet_and_not_from_the_browser(d10, dice):
    dice.show(5)
    roll = d10.a.roll("athletics", value=30, rating=30, total=99, draws="120", ruled="on", vivid="on", difficulty=15)
    assert (roll.receipt["dice"]["total"], roll.outcome) == (13, "failure")


def test_a_receipt_outlives_changes_to_the_sheet_and_the_catalog(d10):
    roll = d10.a.roll("athletics", difficulty=10)
    before = text(d10.a.card(roll))
    d10.a.edit(**{"name": "Другая", "skill:athletics": 9})
    change_own_skill(d10, "athletics", name_ru="Бег", retired="on")
    assert not d10.a.page().select('[data-skill="athletics"]')
    assert text(d10.a.card(roll)) == before


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"advantages": -1}, "greater than or equal to 0"),
        ({"difficulty": "пять"}, "Enter a whole number"),
        ({"difficulty": 10**30}, "less than or equal to 999"),
        ({"faces": "11"}, "A d10 has no face “11”"),
        ({"faces": "3 4"}, "Faces needed: 1; entered: 2"),
        ({"faces": "3", "advantages": 2}, "No die is rolled"),
        ({"faces": "3", "audience": "blind"}, "A blind roll cannot use physical dice"),
        ({"automatic": "on"}, "Only the GM"),
        ({"hides_difficulty": "on"}, "Only the GM"),
        ({"spend": "on", "audience": "private"}, "cannot be secret"),
        ({"key": ""}, "out of date"),
    ],
)
def test_bad_input_names_its_cause_keeps_the_note_and_rolls_nothing(d10, data, cause):
    response = d10.a.try_roll("athletics", note="не забыть", **data)
    assert response.status_code == 422
    assert cause in text(html(response))
    assert html(response).select_one("[name=note]")["value"] == "не забыть"
    assert not Roll.objects.exists()


def test_a_locked_skill_says_why_whatever_the_advantages(step):
    assert "needs training" in text(step.a.page("roll", step.a.character, skill="surgery"))
    response = step.a.try_roll("surgery", advantages=2)
    assert (response.status_code, Roll.objects.count()) == (422, 0)


def test_only_a_characters_player_and_the_gm_roll_for_it(table):
    skill = OWN[table.campaign.system]
    assert table.b.try_roll(skill, table.a.character).status_code == 403
    assert Client().post(table.a.url("roll", table.a.character), {"skill": skill, "key": "k"}).status_code == 404
    assert "Rolled by: Мастер; player: Аня." in text(table.b.card(table.gm.roll(skill, table.a.character)))


def test_a_physical_zero_is_ten_and_the_card_is_marked(d10):
    card = d10.b.card(d10.a.roll("athletics", faces="0", difficulty=17))
    assert (card["data-outcome"], text(card.select_one("[data-total]"))) == ("success", "18")
    assert "by hand" in text(card)


def test_a_repeat_is_marked_as_another_attempt(step):
    cards = [step.b.card(step.a.roll(skill)) for skill in ("acrobatics", "stealth", "acrobatics", "acrobatics")]
    assert [[text(tag) for tag in card.select("[data-tag]")] for card in cards] == [
        [],
        [],
        ["attempt 2"],
        ["attempt 3"],
    ]


def test_each_copy_of_an_npc_rolls_under_its_own_name_with_its_own_die(step, dice):
    step.gm.do("quick-npcs", name="Упырь", flat=6, copies=3)
    copies = list(step.campaign.characters.filter(is_npc=True).order_by("pk"))
    call = step.gm.ask("stealth", *copies)
    for copy, face in zip(reversed(copies), (1, 4, 6), strict=True):
        dice.show(face, sides=6)
        step.gm.roll("stealth", copy, call=call.uid)

    cards = step.gm.page().select("#feed [data-roll]")
    assert [(text(card.h3), text(card.select_one("[data-total]"))) for card in cards] == [
        ("Упырь 3", "1"),
        ("Упырь 2", "4"),
        ("Упырь 1", "6"),
    ]


def test_a_quick_npc_adds_its_one_bonus(d10, dice):
    dice.show(4)
    card = d10.gm.card(d10.gm.roll("any", d10.npc(flat=9), difficulty=12))
    assert (text(card.select_one("[data-sum]")), card["data-outcome"]) == ("die 4 + bonus 9 = 13", "success")


@pytest.mark.parametrize(("formula", "total"), [("2d6+1", 8), ("2к6 + 1", 8), ("2д6", 7), ("d6 - d4 − 2", -3)])
def test_a_free_roll(table, dice, formula, total):
    dice.throw(3, 4)
    table.a.do("free-roll", table.a.character, formula=formula, note="меч", key="k")
    assert text(table.b.card(Roll.objects.get()).select_one("[data-verdict]")) == f"Total: {total}"


def test_a_free_roll_past_a_limit_names_the_limit(d10):
    response = d10.gm.post("free-roll", formula="31d6", key="k")
    assert "Too many dice: the limit is 30." in text(html(response))
    assert not Roll.objects.exists()


@pytest.mark.parametrize("data", [{"advantages": 1}, {"difficulty": 0}, {"mods": "help"}, {"bonus": 2}, {"faces": "9"}])
def test_a_strict_table_leaves_what_helps_to_the_gm(d10, data):
    d10.set(strict=True)
    assert not d10.a.page("roll", d10.a.character, skill="athletics").select(f"[name={next(iter(data))}]")
    assert "At a strict table" in text(html(d10.a.try_roll("athletics", **data)))
    assert not Roll.objects.exists()
    assert d10.gm.roll("athletics", d10.a.character, **data)


def test_a_strict_table_still_lets_a_player_hinder_themselves_and_spend(d10):
    d10.set(strict=True)
    assert len(d10.a.roll("athletics", disadvantages=1, reaction="on").receipt["dice"]["dice"]) == 2
    assert d10.a.roll("athletics", spend="on").outcome == "success"
    assert stat(d10.a.character, "points") == 1


def test_too_few_points_is_a_refusal(d10):
    d10.set_rules(auto_success_cost=2)
    set_stats(d10.a.character, points=1)
    assert "not enough, 1 left" in text(html(d10.a.try_roll("athletics", spend="on")))
    assert (stat(d10.a.character, "points"), Roll.objects.count()) == (1, 0)


def test_a_lent_character_is_rolled_by_the_borrower_and_the_card_names_both(step):
    hero = step.a.character
    step.gm.do("hand-over", hero, player=step.a.seat.pk, borrower=step.b.seat.pk)
    assert "Rolled by: Боря; player: Аня." in text(step.gm.card(step.b.roll("acrobatics", hero)))
    assert step.b.get("edit-character", hero).status_code == 403

    step.gm.do("hand-over", hero, player=step.a.seat.pk, borrower="")
    assert step.b.try_roll("acrobatics", hero).status_code == 403


def test_older_rolls_come_in_pages_with_no_gap_and_no_double(step):
    rolled = [step.a.roll("stealth").uid for _ in range(33)]
    first = step.b.page()
    second = html(step.b.client.get(first.select_one("#older")["href"]))
    assert [card["data-roll"] for page in (first, second) for card in page.select("[data-roll]")] == rolled[::-1]
    assert second.select_one("#older").has_attr("hidden")


def test_a_specialisation_that_is_not_on_the_sheet_fits_its_column(step):
    for slug in ("art", "craft", "language"):
        step.a.try_roll(f"{slug}:{'я' * 500}")
        step.gm.try_roll(f"{slug}:{'я' * 500}", step.npc())
    assert max([len(roll.skill) for roll in Roll.objects.all()], default=0) <= 100


def test_a_quick_npcs_bonus_is_no_attribute(d10):
    assert "has no value" in text(html(d10.gm.try_roll("strength", d10.npc(flat=12))))
