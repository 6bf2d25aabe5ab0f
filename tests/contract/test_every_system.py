"""What holds for any rule system, from its sheet to its campaign file."""

import pytest
from django.test import Client

from campaigns import tables
from campaigns.refusals import Refusal
from characters import editing
from rolls.calls.asking import Question, ask
from rolls.checks.requests import Request
from rolls.checks.rolling import roll_check
from rolls.corrections.correcting import Correction, correct
from rolls.models import Call, Roll
from tests.prival.archive.files import exported, restored
from tests.rolls.history import support as history
from tests.support.table import form_data, html, text

FATE = {"−": 1, "0": 2, "+": 3}


def roll(game, dice, faces, who=None, **data):
    dice.show(*faces, sides=game.case.sides)
    return (who or game.a).roll(game.case.skill, game.a.character, **game.case.inputs | data)


def faces_on(card):
    labels = [die["aria-label"].split()[:2] for die in card.select("svg[role=img]")]
    return [FATE[face] if die == "dF:" else int(face) for die, face in labels]


def shown(game, faces):
    return [*game.case.tens, *faces, *game.case.others]


def typed(game, faces):
    signs = {face: sign for sign, face in FATE.items()} if game.case.sides == 3 else {}
    return " ".join(str(signs.get(face, face)) for face in shown(game, faces))


def outcome(person, made):
    return person.card(made).get("data-outcome")


def test_a_sheet_shows_its_ratings_refuses_others_and_keeps_its_history(any_game):
    game = any_game
    field = f"skill:{game.case.skill}"
    assert game.a.page().select_one(f'[data-skill="{game.case.skill}"]')
    assert game.a.edit(**{field: 777}).status_code == 422
    assert game.a.edit(**{field: 4}).status_code == 302
    assert f"→ {game.campaign.rules.spec.skills.show(4)}" in text(game.b.page("sheet-history", game.a.character))
    assert game.a.page("print-sheet", game.a.character).select_one(f'[data-skill="{game.case.skill}"]')


def test_every_page_opens_with_a_roll_a_call_and_a_fight(any_game, dice):
    game = any_game
    made = roll(game, dice, game.case.failing)
    game.gm.do("quick-npcs", name="Тень", flat=4, copies=2)
    game.gm.ask(game.case.skill, game.a.character, **game.case.inputs)
    game.gm.do("fight", "enter", characters=[each.uid for each in game.campaign.characters.all()])
    for language in ("ru", "en"):
        open_every_page(game, made, language)


def open_every_page(game, made, language):
    game.gm.client.cookies["django_language"] = game.a.client.cookies["django_language"] = language
    pages = [game.gm.get(route) for route in ("table", "settings", "skills", "rules", "statistics", "new-npc")]
    pages += [game.gm.get(route, made) for route in ("correct", "reward", "roll-page", "recap")]
    pages += [game.a.get(), game.gm.get("roll-for", game.a.character), game.gm.get("export-party", "csv")]
    assert [page.status_code for page in pages] == [200] * len(pages)


def test_the_form_as_served_shows_the_odds_and_rolls(game, dice):
    link = game.a.page().select_one(f'[data-skill="{game.case.skill}"] a')["href"]
    form = html(game.a.client.get(link)).select_one("[data-skill] form")
    data = form_data(form) | game.case.inputs
    assert text(html(game.a.client.get(form["action"], data)).select_one("output")) == game.case.chance
    dice.show(*game.case.passing, sides=game.case.sides)
    card = html(game.a.client.post(form["action"], data, follow=True)).select_one("[data-roll]")
    assert (card["data-outcome"], faces_on(card)) == ("success", shown(game, game.case.passing))


def test_a_call_shows_the_chances_and_is_answered_once_with_physical_dice(game):
    composer = game.gm.page("ask", skill=game.case.skill, **game.case.inputs)
    assert text(composer.select_one("#call-who")).count(game.case.chance) == 2
    call = game.gm.ask(game.case.skill, game.a.character, **game.case.inputs)
    assert game.case.chance in text(game.a.page().select_one("#calls"))
    faces = typed(game, game.case.failing[: game.case.thrown])
    answers = {game.a.roll(game.case.skill, call=call.uid, faces=faces) for _again in range(2)}
    assert [outcome(game.b, answer) for answer in answers] == ["failure"]


def test_an_answer_adds_to_what_its_call_gives(game):
    ((key, amount),) = game.case.rescue.items()
    call = game.gm.ask(game.case.skill, game.a.character, **game.case.rescue)
    answer = game.a.roll(game.case.skill, call=call.uid, **game.case.rescue)
    assert form_data(game.gm.page("correct", answer).select_one("main form"))[key] == [str(2 * amount)]


def test_a_blind_roll_opens_by_degrees(game, dice):
    made = roll(game, dice, game.case.passing, audience="blind")
    assert (game.b.card(made), outcome(game.a, made), faces_on(game.a.card(made))) == (None, None, [])
    game.gm.do("change-roll", made, "reveal-outcome")
    assert (outcome(game.b, made), faces_on(game.b.card(made))) == ("success", [])
    game.gm.do("change-roll", made, "reveal-all")
    assert faces_on(game.b.card(made)) == shown(game, game.case.passing)


def test_a_correction_keeps_the_luck_and_the_gm_rules_voids_and_restores(game, dice):
    made = roll(game, dice, game.case.failing)
    first = faces_on(game.b.card(made))
    game.gm.correct(made, **game.case.rescue)
    assert (outcome(game.b, made), len(made.earlier)) == ("success", 1)
    game.gm.correct(made, **dict.fromkeys(game.case.rescue, 0))
    assert (outcome(game.b, made), faces_on(game.b.card(made))) == ("failure", first)

    game.gm.do("change-roll", made, "succeed")
    game.gm.do("void", made)
    assert game.b.card(made).has_attr("data-voided")
    game.gm.do("change-roll", made, "restore")
    assert (outcome(game.b, made), game.b.card(made).has_attr("data-voided")) == ("success", False)


def test_a_roll_stays_under_the_revision_that_judged_it_in_a_campaign_file_too(game, dice):
    made = roll(game, dice, game.case.failing)
    game.gm.do("settings", name="Проба", **game.case.rules)
    game.gm.correct(made)
    assert (outcome(game.b, made), made.earlier) == ("failure", [])
    assert (game.gm.viewer.campaign.revision_id != made.revision_id) == bool(game.case.rules)

    game.gm.ask(game.case.skill, game.b.character, **game.case.inputs)
    copy = restored(exported(game.gm))
    assert exported(copy) == exported(game.gm)
    twin = copy.campaign.rolls.get()
    assert text(copy.card(twin)) == text(game.gm.card(made))
    copy.correct(twin, **game.case.rescue)
    assert outcome(copy, twin) == "success"


@pytest.mark.parametrize("system", ["d10", "step", "d10_hits"])
def test_a_roll_is_pushed_to_the_table_and_the_wall(live, seat_table, dice, system):
    """Sockets are dear. `test_secrets.py` gets every preset's frames by polling."""
    game = seat_table(system)
    listeners = [live.watch(game.b), live.listen(Client(), game.wall_url)]
    made = roll(game, dice, game.case.passing)
    for listener in listeners:
        assert 'data-outcome=\\"success\\"' in listener.until(f"roll-{made.uid}")[-1]


def test_rolls_reach_history_statistics_and_the_spreadsheet(game, dice):
    passed, failed = roll(game, dice, game.case.passing), roll(game, dice, game.case.failing)
    assert history.listed(game.b, outcome="success") == [passed.uid]
    assert history.listed(game.b, outcome="failure") == [failed.uid]
    assert history.luck(game.b)["Ярина"][0].startswith("Successes: 1 of 2")
    chance = f"{float(game.case.chance.removesuffix('%')):.1f}".replace(".", ",")
    assert [row["Chance in percent"] for row in history.exported(game.b)] == [chance] * 2


def refusal(action, *arguments, **options):
    with pytest.raises(Refusal) as caught:
        action(*arguments, **options)
    return caught.value.code


def test_actions_check_their_inputs_with_no_form_before_them(game, dice):
    skill, hero, (helpful,) = game.case.skill, game.a.character.uid, game.case.rescue
    player, gm = game.a.viewer, game.gm.viewer
    made = roll(game, dice, game.case.failing)
    for inputs, code in [
        ({"ruled": True}, "unknown_parameter"),
        ({"vivid": True}, "unknown_parameter"),
        ({helpful: 9999}, "wrong_value"),
        ({helpful: "1"}, "wrong_value"),
        ({helpful: True}, "wrong_value"),
    ]:
        assert refusal(roll_check, player, hero, Request(skill, inputs)) == code
        assert refusal(ask, gm, Question([hero], skill, inputs)) == code
        assert refusal(correct, gm, made.uid, Correction(inputs)) == code
    assert refusal(roll_check, player, hero, Request(skill, note="я" * 201)) == "long_note"
    assert refusal(roll_check, player, hero, Request(skill, audience="nobody")) == "wrong_value"
    assert refusal(roll_check, player, hero, Request(skill, hides_difficulty=True)) == "gm_only"
    assert refusal(editing.edit, player, hero, {f"skill:{skill}": 777}) == "wrong_value"
    assert refusal(editing.edit, gm, hero, {"mana": 3}) == "unknown_parameter"
    assert refusal(tables.configure, gm, name="Проба", strict=False, mana=3) == "unknown_parameter"
    game.set(strict=True)
    assert refusal(roll_check, player, hero, Request(skill, game.case.rescue)) == "strict_table"
    assert (Roll.objects.get().earlier, Call.objects.count()) == ([], 0)
