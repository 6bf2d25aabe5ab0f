import pytest

from characters.models import Character
from tests.support.factories import CharacterFactory
from tests.support.table import form_data, html, stat, text


def history(person, character):
    return [text(change) for change in person.page("sheet-history", character).select("[data-change]")]


def rows(person):
    return [row["data-name"] for row in person.page().select("#skills [data-skill]")]


def test_a_player_makes_a_second_character_with_full_hit_points(d10):
    form = form_data(d10.a.page("new-character").select_one("main form"))
    d10.a.do("new-character", **form | {"name": "Сыч", "max_hit_points": 18, "skill:stealth": 8, "skill:agility": 7})
    made = Character.objects.get(name="Сыч")
    assert (made.player, made.stats["hit_points"], made.ratings) == (d10.a.seat, 18, {"agility": 7, "stealth": 8})
    assert text(d10.a.page().select_one("#other-sheets")) == "Сыч"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"skill:athletics": 31}, "less than or equal to 30"),
        ({"hit_points": 21}, "more than the maximum of 20"),
        ({"name": " "}, "required"),
        ({"damage": "меч острый"}, "“меч острый” is not a short name followed by dice"),
    ],
)
def test_a_bad_sheet_keeps_what_was_typed_and_changes_nothing(d10, changes, cause):
    response = d10.a.edit(notes="набрано", **changes)
    assert (response.status_code, text(html(response).select_one("[name=notes]"))) == (422, "набрано")
    assert cause in text(html(response))
    assert history(d10.a, d10.a.character) == []


def test_a_prepared_character_goes_to_whoever_picks_it_first(step):
    prepared = CharacterFactory(campaign=step.campaign)
    step.a.do("pick-character", prepared)
    assert step.b.post("pick-character", prepared).status_code == 422
    assert step.b.post("pick-character", step.npc()).status_code == 404
    assert step.a.roll("stealth", prepared)


def test_each_specialisation_has_its_own_die(step):
    for name, die in (("кузнец", 8), ("Плотник", 4)):
        step.a.edit(**{"new-name:craft": name, "new-value:craft": die})
    assert "already on the sheet" in text(html(step.a.edit(**{"new-name:craft": "Кузнец", "new-value:craft": 6})))

    assert [step.a.roll(ref).receipt["dice"]["dice"][0]["sides"] for ref in ("craft:кузнец", "craft:плотник")] == [8, 4]
    assert [step.a.try_roll(ref).status_code for ref in ("craft", "craft:ювелир")] == [422, 422]


def test_pinned_then_own_skills_come_first(step):
    step.a.do("pin", step.a.character, skill="trade", on="yes")
    assert rows(step.a)[:4] == ["Trade", "Acrobatics", "Fortune", "Parry"]
    assert len(rows(step.a)) == 66


def test_edits_from_a_stale_page_keep_the_other_persons(d10):
    stale = d10.a.page("edit-character", d10.a.character)
    d10.gm.do("counter-step", d10.a.character, "hit_points", amount=5, direction=-1)
    d10.a.edit(page=stale, **{"skill:athletics": 4})
    assert history(d10.b, d10.a.character) == ["Athletics 2 → 4", "Hit points 20 → 15"]


def test_the_later_of_two_edits_to_one_field_sees_the_clash_and_keeps_its_input(step):
    stale = step.a.page("edit-character", step.a.character)
    step.gm.edit(step.a.character, **{"skill:stealth": 6, "luck": 0})

    clash = html(step.a.edit(page=stale, **{"skill:stealth": 10}))
    assert "Someone else changed it to: d6" in text(clash)
    assert clash.select_one('[name="skill:stealth"] [selected]')["value"] == "10"

    step.a.edit(page=clash)
    assert (stat(step.a.character, "luck"), step.a.character.ratings["stealth"]) == (0, 10)


def test_spending_records_the_reason_once_and_needs_a_point(step):
    for _resent in range(2):
        step.a.do("counter", step.a.character, "luck", amount=1, direction=-1, reason="переброс", key="k")
    assert history(step.b, step.a.character) == ["Luck 1 → 0 переброс"]
    assert "not enough, 0 left" in text(
        html(step.a.post("counter-step", step.a.character, "luck", amount=1, direction=-1))
    )


def test_hit_points_stay_between_zero_and_the_maximum(d10):
    seen = []
    for direction in (-1, 1):
        d10.a.do("counter", d10.a.character, "hit_points", amount=99, direction=direction)
        seen.append(stat(d10.a.character, "hit_points"))
    d10.a.edit(max_hit_points=12)
    assert [*seen, stat(d10.a.character, "hit_points")] == [0, 20, 12]


def test_a_strict_table_allows_losses_and_fixes_ratings_after_the_first_roll(d10):
    d10.set(strict=True)
    hero = d10.a.character
    d10.a.do("counter-step", hero, "hit_points", amount=3, direction=-1)
    d10.a.do("switch", hero, "tired", on="yes")
    assert d10.a.post("counter-step", hero, "hit_points", amount=1, direction=1).status_code == 403
    assert d10.a.post("switch", hero, "tired", on="no").status_code == 403

    d10.gm.roll("athletics", hero, audience="private")  # a secret must not show as a locked sheet
    assert d10.a.edit(**{"skill:athletics": 3}).status_code == 302
    d10.a.roll("athletics")
    assert d10.a.edit(**{"skill:athletics": 4}).status_code == 422
    assert d10.a.edit(notes="можно").status_code == 302


def test_only_the_gm_sets_corruption_and_their_own_notes(step):
    step.a.edit(**{"skill:corruption": 4, "gm_notes": "сам"})
    step.a.character.refresh_from_db()
    assert ("corruption" in step.a.character.ratings, step.a.character.gm_notes) == (False, "")


def test_a_retired_character_leaves_the_party_and_can_come_back(step):
    step.a.do("retire-character", step.a.character)
    assert "Ярина" not in text(step.b.page().select_one("#party"))
    assert "out of play" in text(html(step.a.try_roll("stealth")))
    step.a.do("retire-character", step.a.character, retired="no")
    assert step.a.roll("stealth")


def test_names_sort_as_in_a_russian_dictionary(step):
    Character.objects.all().delete()
    for name in ("Ёж", "Анна", "Егор", "Жанна", "яков"):
        CharacterFactory(campaign=step.campaign, name=name)
    assert [text(name) for name in step.gm.page("characters").select("main li h2")] == [
        "Анна",
        "Егор",
        "Ёж",
        "Жанна",
        "яков",
    ]


def test_named_damage_opens_a_free_roll(step):
    step.a.edit(damage="меч +1 1д8 + 1\n\nкулак d4")
    row = step.a.page().select("#skills > :not([data-skill]) > a")[0]
    form = form_data(html(step.a.client.get(row["href"])).select_one("main form"))
    assert (form["note"], form["formula"]) == (["меч +1"], ["1d8+1"])


def test_a_first_maximum_comes_filled_so_that_no_one_starts_wounded(d10):
    d10.a.do("new-character", name="Сыч")
    made = Character.objects.get(name="Сыч")
    d10.a.edit(made, max_hit_points=10)
    assert stat(made, "hit_points") == 10
