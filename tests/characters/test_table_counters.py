import pytest
from django.test import Client

from characters.counters import MAX_COUNTERS
from tests.support.sheets import add_counter, count_of, history
from tests.support.table import html, stat, text


def party(table):
    return [table.a.character.uid, table.b.character.uid]


def lines(page):
    return [text(each.select_one(".grow")) for each in page.select("[data-line]")]


def test_everyone_gets_gold_once_and_in_one_line(table):
    table.gm.do("table-counters", name="Золото", secrecy=0)
    gold = table.gm.page("award").select_one("[name=counter][checked]")["value"]
    cursor = table.cursor
    for _retry in range(2):
        table.gm.do("award", counter=gold, amount="+14", characters=party(table), reason="клад", key="same")
    said = "The whole party: Золото +14 · клад"
    assert lines(table.a.page()) == lines(html(Client().get(table.wall_url))) == [said]
    assert said in table.b.poll(cursor)["html"]
    assert text(table.a.page().select_one(f'[data-counter="{gold}"]')) == "14 Золото"
    assert history(table.a, table.b.character) == ["Золото 0 → 14 клад"]
    assert "14 Золото" in text(table.a.page("print-sheet", table.a.character))


def test_no_one_pays_if_one_cannot(step):
    gold = add_counter(step, "Золото")
    step.b.do("counter", step.b.character, gold, amount="+50000")
    reply = step.gm.post("award", counter=gold, amount=-5, characters=party(step))
    assert "Ярина · Золото: not enough, 0 left." in reply.text
    assert (count_of(step.b.character, gold), lines(step.gm.page())) == (50_000, [])


def test_the_rules_own_counters_are_in_the_same_list(d10):
    d10.gm.do("award", counter="hit_points", amount=-3, characters=d10.a.character.uid)
    assert (stat(d10.a.character, "hit_points"), stat(d10.b.character, "hit_points")) == (17, 20)
    assert lines(d10.b.page()) == ["Ярина: Hit points −3"]


def test_a_maximum_holds_and_a_lowered_one_takes_the_values_down(step):
    hero, sanity = step.a.character, add_counter(step, "Рассудок", maximum=10)
    step.a.do("counter", hero, sanity, amount="+12")
    step.gm.do("table-counter", sanity, name="Разум", maximum=6, secrecy=0)
    step.a.do("counter", hero, sanity, amount="-9")
    assert history(step.a, hero) == ["Разум 6 → 0", "Разум 10 → 6", "Разум 0 → 10"]


def test_a_strict_table_lets_a_player_spend_but_not_gain(step):
    hero, gold = step.a.character, add_counter(step, "Золото")
    step.a.do("counter", hero, gold, amount="+5")
    step.set(strict=True)
    assert step.a.post("counter-step", hero, gold, direction=1).status_code == 403
    step.a.do("counter-step", hero, gold, direction=-1)
    assert count_of(hero, gold) == 4


def test_a_retired_counter_leaves_the_sheets_and_comes_back_with_its_values(step):
    hero, gold = step.a.character, add_counter(step, "Золото")
    step.a.do("counter", hero, gold, amount="+5")
    step.gm.do("table-counter", gold, name="Золото", secrecy=0, retired="on")
    assert "Золото" not in text(step.a.page().select_one("#sheet"))
    assert step.a.post("counter", hero, gold, amount="+5").status_code == 404
    step.gm.do("table-counter", gold, name="Золото", secrecy=0)
    assert "5 Золото" in text(step.a.page().select_one("#sheet"))


@pytest.mark.parametrize("name", ["золото", "Хиты"])
def test_a_name_is_given_once(step, name):
    add_counter(step, "Золото")
    assert "is already in this campaign" in step.gm.post("table-counters", name=name, secrecy=0).text


def test_counters_have_a_limit(step):
    for number in range(MAX_COUNTERS):
        add_counter(step, f"Счёт {number}")
    assert f"is {MAX_COUNTERS}." in text(
        html(step.gm.post("table-counters", name="Ещё", secrecy=0)).select_one(".alert")
    )
