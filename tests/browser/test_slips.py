from playwright.sync_api import expect

from tests.support.browser import PHONE, button, choose, connected


def test_removing_a_player_asks_first_and_can_be_undone(screens, d10):
    roll = d10.a.roll("athletics", audience="private")
    gm, player = screens.open(d10.gm, PHONE, d10.gm.url("people")), screens.open(d10.a)
    row = gm.get_by_role("listitem").filter(has_text="Аня")
    row.get_by_text("Убрать из-за стола").click()
    assert d10.a.get().status_code == 200
    button(row, "Да, закрыть доступ").click()
    expect(player.locator("#sheet")).to_have_count(0)

    button(gm, "Вернуть за стол").click()
    player.goto(gm.locator("input[readonly]").input_value())
    player.get_by_role("main").get_by_role("button").first.click()
    connected(player)
    expect(player.locator(f'[data-roll="{roll.uid}"]')).to_be_visible()


def test_a_fight_is_ended_and_resumed_from_a_page_that_got_it_by_push(screens, d10):
    gm, player = screens.open(d10.gm), screens.open(d10.a)
    d10.gm.do("fight", "enter", characters=[d10.a.character.uid, d10.b.character.uid])
    choose(gm.locator("#fight-round"), "Новый раунд")
    expect(player.locator("#fight")).to_contain_text("Раунд 2")
    choose(gm.locator("#fight-round"), "Закончить бой")
    expect(player.locator("#fight")).to_be_empty()
    button(gm, "Продолжить бой").click()
    expect(player.locator("#fight")).to_contain_text("Раунд 2")


def test_a_character_becomes_an_npc_under_its_players_eyes_and_comes_back(screens, d10):
    hero = d10.a.character
    player = screens.open(d10.a, PHONE, d10.a.url("character", hero))
    gm = screens.open(d10.gm, PHONE, d10.gm.url("edit-character", hero))
    gm.get_by_text("Сделать НПС", exact=True).click()
    button(gm, "Да, сделать НПС").click()
    expect(player.get_by_role("heading", name="больше нет в отряде")).to_be_visible()

    choose(gm.locator("#sheet"), "Править лист")
    gm.get_by_text("Сделать персонажем игрока").click()
    button(gm, "Да, открыть лист").click()
    gm.locator("button[name=player]", has_text="Аня").click()
    expect(player.locator("#sheet")).to_contain_text("Аня")
