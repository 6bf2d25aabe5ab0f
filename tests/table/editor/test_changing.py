"""Changing rules in mid-campaign, in the editor and from a file."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.own_rules import definition_of, rules_file
from characters.rule_changes import Unconfirmed, adopt, stamp
from rules.own.presets import presets
from tests.contract.test_every_system import faces_on, outcome
from tests.prival.archive.files import exported, restored
from tests.support.contests import contest
from tests.support.table import form_data, html, stat, text
from tests.table.editor.page import EditorPage

MAIN = "checks.main."


def load(gm, **data):
    seen = gm.page("load-rules").select_one("[name=seen]")["value"]
    return gm.client.post(gm.url("load-rules"), {"seen": seen, **data})


def confirm(gm, response):
    form = html(response).select_one("main form")
    return gm.client.post(gm.url("load-rules"), form_data(form) | {"confirmed": form.select_one("#confirm")["value"]})


def test_the_gm_is_told_first_and_what_leaves_can_come_back(seat_table, dice):
    table = seat_table("d10_hits")
    hero = table.a.character
    table.a.edit(own_will=2, max_own_will=3)
    dice.show(6, 6, 2, 6, sides=10)
    old, call = table.a.roll("climbing", difficulty=3), table.gm.ask("climbing", table.b.character)
    before, page = rules_file(table.gm.viewer.campaign), EditorPage(table.gm)
    page.set(MAIN, hits_on=9).press("show sheet.")
    page.press("remove sheet.counters.will.")
    page.press("remove sheet.groups.skill.")
    page.set("sheet.groups.attribute.", least=2).save()
    assert "a counter that has left the sheet" in page.says("#flaw")
    page.set(MAIN, again="").save()
    assert page.says("#flaw") == "Choose a skill to defend with."
    page.set("play.", defence="none", initiative="").save()
    told = page.says("#consequences")
    for words in (
        "own rules: Check",
        "Climbing, Fighting",
        "if they do: Will",
        f"them: {hero.name}",
        "cancelled: Climbing",
    ):
        assert words in told
    assert rules_file(table.gm.viewer.campaign) == before

    assert page.confirm().is_saved
    call.refresh_from_db()
    sheet = text(table.a.page().select_one("#sheet"))
    assert (call.cancelled, "Will" in sheet, "Climbing" in sheet) == (True, False, False)
    assert (outcome(table.b, old), faces_on(table.b.card(old))) == ("failure", [6, 6, 2])
    assert table.gm.get("roll-page", old).status_code == table.gm.get("statistics").status_code == 200
    assert exported(restored(exported(table.gm))) == exported(table.gm)

    page = EditorPage(table.gm)
    for command in ("show sheet.", "return sheet.counters.will", "return sheet.groups.skill"):
        page.press(command)
    assert page.save().is_saved or page.confirm().is_saved
    assert (stat(hero, "own_will"), rules_file(table.gm.viewer.campaign).skills) == (2, before.skills)
    table.gm.correct(old, advantages=1)
    assert (outcome(table.b, old), faces_on(table.b.card(old))) == ("success", [6, 6, 2, 6])


def test_a_confirmation_is_only_for_what_was_shown(seat_table):
    table = seat_table("two_d6")
    table.a.roll("wits")
    page = EditorPage(table.gm).set(MAIN, count=3).save()
    table.gm.ask("wits", table.a.character)
    assert not page.confirm().is_saved
    assert "answered by the new rules from now on: Wits" in page.says("#consequences")
    assert page.confirm().is_saved


@pytest.mark.parametrize("elsewhere", ["rules", "skills"])
def test_a_stale_tab_gets_a_clash(seat_table, elsewhere):
    gm = seat_table("two_d6").gm
    stale = EditorPage(gm)
    if elsewhere == "rules":
        first = EditorPage(gm).set(MAIN, count=4)
        assert first.save().is_saved
        assert first.save().is_saved  # a second tap is no clash
    else:
        gm.do("skills", name_ru="Удаль", kind="attribute")
    theirs = rules_file(gm.viewer.campaign)
    assert "changed elsewhere" in stale.set(MAIN, count=3).save().says("#consequences")
    assert rules_file(gm.viewer.campaign) == theirs
    assert stale.confirm().is_saved
    assert definition_of(gm.viewer.campaign).checks[0].dice.count == 3


def test_an_open_roll_form_notices(seat_table):
    table = seat_table("two_d6")
    hero = table.a.character
    stale = form_data(table.a.page("roll", hero, skill="wits").select_one("main form"))
    assert EditorPage(table.gm).set(MAIN, count=3).save().is_saved
    refused = table.a.post("roll", hero, **stale)
    assert (refused.status_code, table.campaign.rolls.count()) == (422, 0)
    assert "The rules have just been changed" in text(html(refused))
    table.a.do("roll", hero, **form_data(html(refused).select_one("form")))
    assert len(table.campaign.rolls.get().receipt["dice"]["dice"]) == 3


def test_a_stale_banner_and_a_stale_attack_notice(seat_table):
    table = seat_table("two_d6")
    hero = table.a.character
    table.gm.ask("wits", hero)
    aim = {"skill": "wits", "target": table.b.character.uid}

    def forms():
        banner, attack = table.a.page().select_one("#calls form"), table.a.page("strike", hero).select_one(".strike")
        return {"answer": form_data(banner), "strike": form_data(attack) | aim}

    stale = forms()
    assert EditorPage(table.gm).set(MAIN, count=3).save().confirm().is_saved
    for route, data in stale.items():
        assert "The rules have just been changed" in text(html(table.a.post(route, hero, **data)))
    assert not table.campaign.rolls.exists()
    for route, data in forms().items():
        table.a.do(route, hero, **data)
    assert [len(roll.latest["dice"]["dice"]) for roll in table.campaign.rolls.filter(character=hero)] == [3, 3]


def test_an_open_contest_is_named_when_its_second_skill_leaves(seat_table):
    table = seat_table("two_d6")
    gm, file = table.gm, rules_file(table.gm.viewer.campaign)
    leaving = next(each for each in file.skills if each.key != "wits")
    contest(table, "wits", [table.a.character], leaving.key, [table.b.character])
    file = file.model_copy(update={"skills": tuple(each for each in file.skills if each != leaving)})
    with pytest.raises(Unconfirmed) as asked:
        adopt(gm.viewer, file, stamp(gm.viewer.campaign))
    assert [each.names for each in asked.value.consequences if "are cancelled" in each.text] == [[leaving.name_en]]


def test_a_file_is_loaded_after_the_same_warning_and_ratings_follow_names(seat_table):
    table = seat_table("d20")
    gm, before = table.gm, rules_file(table.gm.viewer.campaign)
    content = presets()["sixes"].file.written().replace(b'"climbing"', b'"theirs"').replace(b'"dodging"', b'"duck"')
    refused = load(gm, file=SimpleUploadedFile("a.json", content.replace(b'"version": 1', b'"version": 2')))
    assert (refused.status_code, "A newer Prival" in refused.text) == (422, True)
    assert load(gm).status_code == 422
    asked = load(gm, file=SimpleUploadedFile("a.json", content))
    assert "leave the sheets" in text(html(asked).select_one("#consequences"))
    assert rules_file(gm.viewer.campaign) == before
    assert confirm(gm, asked).status_code == 302
    now = rules_file(gm.viewer.campaign)
    assert (now.rules.checks, now.rules.defence.skill) == (presets()["sixes"].rules.checks, "dodging")
    assert [each.key for each in now.skills] == [each.key for each in before.skills]


def test_a_campaign_plays_on_from_numbers_to_dice_and_back(seat_table):
    table = seat_table("d100")
    hero = table.a.character
    for key in ("ladder", "sixes", "just_dice", "d20"):
        preset = presets()[key]
        assert confirm(table.gm, load(table.gm, preset=key)).status_code == 302, key
        assert rules_file(table.gm.viewer.campaign).rules.checks == preset.rules.checks
        table.a.roll(preset.skills[-1].key)
        pages = [
            table.a.get(),
            table.gm.get(),
            table.gm.get("edit-character", hero),
            table.gm.get("sheet-history", hero),
        ]
        assert {each.status_code for each in pages} == {200}, key
    assert exported(restored(exported(table.gm))) == exported(table.gm)
