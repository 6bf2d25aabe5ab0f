import pytest
from playwright.sync_api import expect

from rolls.models import Roll
from tests.support.browser import PHONE, button, newest_card, open_form, roll_button
from tests.support.table import set_stats


def test_the_chance_follows_each_tap(screens, step):
    form = open_form(screens.open(step.a, PHONE), "acrobatics")
    for name in ("Помехи +1", "Преимущества +1", "Помехи +1"):
        button(form, name).click()
    expect(form.locator("[data-caption]")).to_contain_text("d8 → d6")
    expect(form.locator("[data-chance]")).to_have_text("50%")
    expect(roll_button(form)).to_have_text("Бросить d6")


@pytest.mark.parametrize(
    ("typed", "slug"),
    [
        ("акро", "acrobatics"),
        ("АКТЁРСКОЕ", "acting"),
        ("взлом", "mechanics"),
        ("frhj,", "acrobatics"),
        ("скрытнасть", "stealth"),
    ],
)
def test_search_is_forgiving(screens, step, typed, slug):
    page = screens.open(step.a, PHONE)
    page.locator("input[type=search]").fill(typed)
    expect(page.locator("#skills [data-skill]:visible")).to_have_count(1)
    expect(page.locator(f'[data-skill="{slug}"]')).to_be_visible()


def test_a_double_tap_is_one_roll_and_the_button_lives_on(screens, step):
    page = screens.open(step.a, PHONE)
    page.clock.install()
    form = open_form(page, "acrobatics")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    with page.expect_response("**/roll/"):
        roll_button(form).click()
    roll_button(form).click(force=True)  # the finger comes down again on the fresh form
    page.clock.resume()
    roll_button(form).click()
    expect(newest_card(page)).to_contain_text("попытка 2")
    assert Roll.objects.count() == 2


def test_a_retry_after_a_lost_reply_is_the_same_roll(screens, d10):
    page = screens.open(d10.a, PHONE)
    form = open_form(page, "athletics")
    page.route("**/roll/", lambda route: (route.fetch(), route.abort()), times=1)
    roll_button(form).click()
    expect(page.locator("#notices")).to_contain_text("Нет связи")
    with page.expect_response("**/roll/"):
        roll_button(form).click()
    expect(page.locator("[data-roll]")).to_have_count(1)
    assert Roll.objects.count() == 1


def test_updates_leave_typing_caret_focus_and_choices_alone(screens, d10):
    page = screens.open(d10.a)
    page.locator("input[type=search]").fill("атл")
    form = open_form(page, "athletics")
    form.locator("[name=attribute]").select_option("agility")
    form.locator("[name=difficulty]").fill("5")
    form.locator("summary").click()
    form.get_by_label("Помощь").check()
    note = form.locator("[name=note]")
    note.fill("лезу стену")
    note.evaluate("input => input.setSelectionRange(5, 5)")
    expect(form.locator("[data-chance]")).to_have_text("90%")

    d10.b.roll("athletics")
    d10.gm.do("counter-step", d10.a.character, "hit_points", amount=11, direction=-1)
    d10.gm.edit(d10.a.character, **{"skill:acrobatics": 1})  # moves the rows

    expect(form.locator("[data-chance]")).to_have_text("80%")
    expect(page.locator('[data-skill="acrobatics"]')).to_contain_text("1 + ")
    page.keyboard.type("на ")
    expect(note).to_have_value("лезу на стену")
    expect(form.locator("[name=attribute]")).to_have_value("agility")
    expect(form.get_by_label("Помощь")).to_be_checked()
    expect(page.locator("#skills [data-skill]:visible")).to_have_count(1)


def test_quick_taps_on_a_counter_all_count(screens, d10):
    set_stats(d10.a.character, points=20)
    page = screens.open(d10.a, PHONE)
    button(page, "СТР −1").click(click_count=4)
    expect(page.locator("[data-counter=points] .num")).to_have_text("16")


def test_the_keypad_sends_a_physical_die(screens, d10):
    page = screens.open(d10.a, PHONE)
    form = open_form(page, "athletics")
    form.locator("summary").click()
    form.locator('[data-face="10"]').click()
    expect(newest_card(page)).to_contain_text("вручную")
    expect(newest_card(page).locator("[data-total]")).to_have_text("18")


def test_pinning_moves_the_row_up(screens, step):
    page = screens.open(step.a, PHONE)
    form = open_form(page, "trade")
    form.locator("summary").click()
    button(form, "Закрепить вверху").click()
    expect(page.locator("#skills > li").first).to_have_attribute("data-skill", "trade")
    expect(button(form, "Открепить")).to_be_visible()


def test_rolling_with_no_script(screens, step):
    page = screens.open(step.a, PHONE, java_script_enabled=False)
    form = open_form(page, "acrobatics")
    form.locator("[name=advantages]").fill("1")
    roll_button(form).click()
    expect(newest_card(page)).to_contain_text("d8 → d10")
    expect(newest_card(page)).to_be_in_viewport()


def test_a_roll_by_keyboard_keeps_the_focus_and_is_read_out_once(screens, step):
    page = screens.open(step.a)
    page.locator("input[type=search]").focus()
    page.keyboard.type("акро")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    form = page.locator('[data-skill="acrobatics"] form')
    expect(form).to_be_visible()
    for key in ("Tab", "ArrowUp", "Tab", "Tab"):
        page.keyboard.press(key)
    expect(roll_button(form)).to_have_text("Бросить d10")
    page.keyboard.press("Enter")

    expect(form.locator("[name=advantages]")).to_have_value("0")
    expect(roll_button(form)).to_be_focused()
    step.b.roll("stealth")
    expect(page.locator("#announcer p")).to_have_text(["Ярина, Акробатика, 5, Успех", "Торвин, Скрытность, 6, Успех"])
    page.keyboard.press("Escape")
    expect(page.locator('[data-skill="acrobatics"] > a')).to_be_focused()


def test_markup_in_any_text_stays_text(screens, step):
    markup = "<b hx-get=/x>\"'&lt;"
    pages = [screens.open(step.a), screens.open(step.gm), screens.blank()]
    pages[-1].goto(step.wall_url)
    step.gm.do("settings", name=markup)
    step.gm.do("skills", name_ru=markup, kind="basic", description_ru=markup)
    step.gm.edit(
        step.a.character,
        **{"name": markup, "notes": markup, "damage": f"{markup} d6", "new-name:craft": markup, "new-value:craft": 6},
    )
    step.gm.do("quick-npcs", name=markup, flat=6, copies=1)
    step.gm.do("fight", "enter", characters=step.a.character.uid)
    step.gm.do("void", step.a.roll(f"craft:{markup}", note=markup), reason=markup)
    step.gm.ask(f"craft:{markup}", step.a.character, situation=markup)

    for page in pages:
        for _live_then_fresh in range(2):
            expect(page.locator("#calls")).to_contain_text(f"Ремесло ({markup})")
            expect(newest_card(page)).to_contain_text(markup)
            expect(page.locator('[hx-get="/x"]')).to_have_count(0)
            page.reload()
    roll_button(open_form(pages[0], "craft")).click()
    expect(pages[0].locator("[data-roll]")).to_have_count(2)


def test_a_double_tap_on_an_automatic_success_spends_once(screens, d10):
    page = screens.open(d10.a, PHONE)
    form = open_form(page, "athletics")
    button(form, "Автоуспех за СТР (1 из 2)").evaluate("button => { button.click(); button.click(); }")
    expect(newest_card(page)).to_contain_text("СТР −1")
    expect(button(form, "Автоуспех за СТР (1 из 1)")).to_be_visible()
    roll_button(form).click()
    expect(newest_card(page)).to_have_attribute("data-outcome", "value")
    assert Roll.objects.count() == 2


@pytest.mark.parametrize("typed", [{}, {"advantages": "1", "difficulty": "20"}])
def test_each_roll_leaves_a_blank_form(screens, d10, typed):
    page = screens.open(d10.a, PHONE)
    form = open_form(page, "athletics")
    for count in (1, 2, 3):
        for name, value in typed.items():
            form.locator(f"[name={name}]").fill(value)
        roll_button(form).click()
        expect(page.locator("[data-roll]")).to_have_count(count)
        expect(form.locator("[name=difficulty]")).to_have_value("")
        expect(roll_button(form)).to_have_text("Бросить d10")


def test_the_next_form_follows_the_sheet_and_keeps_its_audience(screens, step):
    page = screens.open(step.a, PHONE)
    form = open_form(page, "acrobatics")
    step.gm.edit(step.a.character, **{"skill:acrobatics": 12})
    expect(roll_button(form)).to_have_text("Бросить d12")
    for count in (1, 2, 3):
        if count == 2:
            form.locator("summary").click()
            form.locator("[name=audience]").select_option("private")
        roll_button(form).click()
        expect(page.locator("[data-roll]")).to_have_count(count)
        expect(roll_button(form)).to_contain_text("Бросить d12")
    assert [roll.audience for roll in Roll.objects.order_by("number")] == ["public", "private", "private"]


def test_the_faces_of_a_neutral_check_are_all_one_size(screens, step):
    step.gm.edit(step.a.character, **{"skill:corruption": "6"})
    faces = open_form(screens.open(step.a, PHONE), "corruption").locator("[data-faces] > *")
    expect(faces).to_have_count(6)
    assert len({round(face.bounding_box()["height"]) for face in faces.all()}) == 1
