from playwright.sync_api import expect

from tests.browser.test_access_for_all import faults
from tests.support.browser import PHONE, button, link, newest_card
from tests.support.sheets import add_counter, add_item, count_of, stock


def tab(page, name):
    page.get_by_role("radio", name=name).check()


def test_the_party_shares_its_loot(screens, step):
    gold = add_counter(step, "Золото")
    add_counter(step, "Опыт")
    add_item(step, step.a.character, "Верёвка")
    gm, a, b = screens.open(step.gm), screens.open(step.a, PHONE), screens.open(step.b, PHONE)
    a.locator("#skills > li").last.scroll_into_view_if_needed()
    expect(a.get_by_role("radio", name="Вещи")).to_be_in_viewport()
    tab(a, "Вещи")
    expect(a.locator("#skills")).to_be_hidden()

    # Everyone +14, in three taps at most.
    link(gm, "Выдать всем").click()
    gm.get_by_role("radio", name="Золото").check()
    gm.get_by_label("Сколько каждому").fill("14")
    button(gm, "Выдать каждому").dblclick()
    expect(gm.locator("[data-line]")).to_contain_text(["Весь отряд: Золото +14"])
    expect(a.locator(".coin:visible").first).to_have_text("14 Золото")

    # The rope goes to Торвин in three, counting the tab.
    link(a, "Верёвка").click()
    button(a, "Торвин").dblclick()
    tab(b, "Вещи")
    expect(link(b, "Верёвка")).to_be_visible()
    expect(a.locator("[data-item]")).to_have_count(0)

    # A push leaves the tab and the half-typed item alone.
    link(a, "Добавить вещь").click()
    expect(a.get_by_label("Название")).to_be_focused()
    a.keyboard.type("Дротики")
    step.gm.do("counter", step.a.character, gold, amount="-4")
    expect(a.locator(".coin:visible").first).to_have_text("10 Золото")
    a.get_by_label("Сколько", exact=True).first.fill("5")
    a.get_by_label("Урон", exact=True).fill("1к6")
    assert faults(a) == []
    a.keyboard.press("Enter")
    link(a, "Дротики").click()
    button(a, "Дротики −1").click(click_count=3)
    expect(link(a, "Дротики")).to_contain_text("× 2")
    assert faults(a) == []
    a.get_by_label("Сколько отдать").press("Enter")  # names no taker
    a.get_by_role("link", name="Урон", exact=True).click()
    button(a.locator("[data-item]"), "Бросить").click()
    expect(newest_card(b)).to_contain_text("Дротики")

    tab(a, "Заметки")
    link(a, "Записать").click()
    a.get_by_role("textbox", name="Заметки").fill("Торвин должен верёвку")
    button(a, "Сохранить").click()
    expect(a.locator("[data-part=notes] > p")).to_have_text("Торвин должен верёвку")
    assert (stock(step.a.character), stock(step.b.character)) == ({"Дротики": 2}, {"Верёвка": 1})
    assert count_of(step.b.character, gold) == 14
