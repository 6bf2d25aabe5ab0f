"""An evening's preparation, and the scene played from it."""

from playwright.sync_api import expect

from tests.browser.test_dashboard import SMALL_LAPTOP, six_at_the_table
from tests.support.browser import PHONE, button, choose, connected, link
from tests.support.preparation import npcs_in_play
from tests.support.table import set_stats


def write_down(gm, name, weapon):
    form = gm.locator("#new-entry")
    form.get_by_label("Имя").fill(name)
    form.get_by_label("Куб").select_option("8")
    form.get_by_label("Хиты").fill("7")
    form.get_by_label("Оружие и урон").fill(weapon)
    form.get_by_label("Броня").fill("1")
    button(form, "Добавить в бестиарий").click()


def test_an_ambush_is_prepared_started_and_cleared_away(screens, step):
    step.gm.do("scene-situation", name="Дождь", gives="disadvantages")
    step.gm.do("change-scene", step.campaign.scenes.get(), "end")
    gm, player = screens.open(step.gm, SMALL_LAPTOP), screens.open(step.a, PHONE)
    link(gm, "Подготовка").click()
    link(gm, "Новая сцена").click()
    gm.get_by_label("Название сцены").fill("Засада у брода")
    gm.keyboard.press("Enter")
    plan = gm.locator("#plan")
    expect(plan).to_contain_text("Засада у брода")

    write_down(gm, "Зверолюд", "копьё")
    expect(gm.locator("#new-entry .errorlist")).to_contain_text("копьё")
    for name in ("Зверолюд", "Вожак"):
        write_down(gm, name, "Копьё d6+1")
        button(gm, f"Добавить в сцену: {name}").click()
        expect(plan.get_by_label(f"Сколько: {name}")).to_have_value("1")
    plan.get_by_label("Сколько: Зверолюд").fill("2")
    button(plan, "Скрыть от игроков: Вожак").click()
    expect(plan).to_contain_text("вступит скрытно")
    button(gm, "Добавить в сцену: Зверолюд (2)").dblclick()
    expect(plan.get_by_label("Сколько: Зверолюд")).to_have_value("4")
    link(plan, "Обстановка").click()
    button(plan, "Дождь").click()
    expect(plan.locator("[data-condition]")).to_contain_text("Дождь")
    link(plan, "Написать заметку").click()
    plan.get_by_label("Их видят только мастера").fill("Ждут в ивняке.")
    button(plan, "Сохранить").click()
    expect(link(plan, "Ждут в ивняке.")).to_be_visible()
    expect(player.locator("#scene")).to_be_hidden()

    button(plan, "Начать сцену").dblclick()
    connected(gm)
    expect(gm.locator("#npcs [data-tile]")).to_have_count(5)
    expect(player.locator("#scene")).to_contain_text("Дождь")
    expect(player.locator("body")).not_to_contain_text("Вожак")
    choose(gm.locator("#scene .scene__tools"), "Заметки")
    expect(gm.get_by_label("Их видят только мастера")).to_have_value("Ждут в ивняке.")
    gm.keyboard.press("Escape")
    set_stats(npcs_in_play(step)[0], hit_points=0)
    button(gm.locator("#npcs"), "Убрать поверженных").click()
    expect(gm.locator("#npcs [data-tile]")).to_have_count(4)


def test_a_busy_scene_leaves_the_dashboard_on_a_small_laptop(screens, table):
    six_at_the_table(table)
    table.gm.do("scene-title", title="Засада у Чёрного брода")
    for name in ("Проливной дождь", "Сумерки"):
        table.gm.do("scene-situation", name=name, gives="disadvantages")
    table.gm.do("scene-clock", name="Вода прибывает", size=6)
    table.gm.do("scene-clock", name="Подмога", size=8, is_secret="on")
    gm = screens.open(table.gm, SMALL_LAPTOP)
    expect(gm.locator("#composer [data-chip]").first).to_contain_text("Проливной дождь")
    for each in gm.locator("#party [data-tile], [data-candidate], #scene [data-clock], #call-send").all():
        expect(each).to_be_in_viewport(ratio=0.99)
    overflows = gm.locator("html, #composer").evaluate_all("all => all.map(e => e.scrollHeight - e.clientHeight)")
    assert overflows == [0, 0]
