import re

from django.test import Client

from rolls.scenes.clocks import MAX_CLOCKS
from tests.prival.archive.files import exported, restored
from tests.support.scenes import afflict, chip_keys, clock, form, running, situation
from tests.support.table import html, text


def filled(table):
    return running(table).clocks[0].get("filled", 0)


def taps(table):
    return [text(each) for each in table.gm.page().select("[data-clock-tap]")]


def test_a_scene_is_on_every_screen_until_it_ends_and_is_then_kept_with_its_times(step):
    def strips():
        return [text(page.select_one("#scene")) for page in (step.a.page(), html(Client().get(step.wall_url)))]

    step.gm.do("scene-title", title="Брод")
    situation(step, name="Дождь", gives="disadvantages")
    step.gm.do("change-scene", clock(step), "forward")
    assert strips() == ["Брод Дождь : Disadvantage Погоня 1/6"] * 2

    scene = running(step)
    step.gm.do("change-scene", scene, "end")
    scene.refresh_from_db()
    assert (strips(), chip_keys(form(step.a, "parry"))) == (["", ""], {})
    assert scene.started_at < scene.ended_at
    step.gm.do("scene-title", title="Мельница")
    assert step.gm.post("change-scene", scene, "end").status_code == 422  # from a stale tab
    assert running(step).title == "Мельница"


def test_only_a_situation_with_an_effect_sends_players_their_sheets_again(step):
    cursor = step.cursor
    step.gm.do("change-scene", clock(step), "forward")
    frame = step.a.poll(cursor)
    assert ("1/6" in frame["html"], 'id="sheet"' in frame["html"], frame["sheets"]) == (True, False, False)
    situation(step, name="Дождь", gives="disadvantages")
    frame = step.a.poll(cursor)
    assert ('id="sheet"' in frame["html"], frame["sheets"]) == (True, True)


def test_a_clock_stays_between_empty_and_full_and_clocks_have_a_limit(d10):
    chase = clock(d10, size=2)
    for verb, left in (("back", 0), ("forward", 1), ("forward", 2), ("forward", 2)):
        d10.gm.do("change-scene", chase, verb)
        assert filled(d10) == left
    for number in range(MAX_CLOCKS - 1):
        clock(d10, name=str(number))
    assert f"The limit is {MAX_CLOCKS}" in text(html(d10.gm.post("scene-clock", name="Лишние", size=4)))
    d10.gm.do("change-scene", chase, "remove")
    assert "no longer in the scene" in text(html(d10.gm.post("change-scene", chase, "forward")))


def test_a_calls_successes_go_onto_a_clock_once_and_follow_late_answers_and_voids(step, dice):
    call = step.gm.ask("stealth", step.a.character, step.b.character)
    dice.draws(120)
    first = step.a.roll("stealth", call=call.uid)
    cursor = step.cursor
    chase = clock(step)
    assert "data-clock-tap" in step.gm.poll(cursor)["html"]
    assert "data-clock-tap" not in step.a.get().content.decode()
    assert taps(step) == ["Погоня: successes +1"]
    for _tap in range(2):
        step.gm.do("tally", chase, call, "successes")
    assert (filled(step), taps(step)) == (1, ["Погоня: successes added"])

    dice.draws(120)
    step.b.roll("stealth", call=call.uid)
    step.gm.do("tally", chase, call, "successes")
    assert filled(step) == 2
    step.gm.do("void", first)
    assert taps(step) == ["Погоня: successes −1"]
    step.gm.do("tally", chase, call, "successes")
    assert filled(step) == 1


def plant(table):
    table.gm.do("scene-title", title="тайна-1", is_secret="on")
    situation(table, name="тайна-2", gives="disadvantages", is_secret="on", rounds=1)
    table.gm.do("change-scene", clock(table, name="тайна-3", is_secret="on"), "forward")
    afflict(table, name="тайна-4", gives="advantages", is_secret="on")
    afflict(table, table.npc(), name="тайна-5", gives="advantages")


def secrets_in(raw):
    return set(re.findall(r"тайна-(\d)", raw))


def test_planted_secrets_of_a_scene_reach_the_gm_alone_on_every_surface(live, step):
    hero, home = step.a.character, step.gm.url("table")
    viewers = [(step.gm.client, home), (step.a.client, home), (step.b.client, home), (Client(), step.wall_url)]
    step.gm.do("fight", "enter", characters=[hero.uid])
    cursor, sockets = step.cursor, [live.listen(client, path) for client, path in viewers]
    plant(step)
    assert not any(re.search(r'id="(scene|sheet|fight)"', each.poll(cursor)["html"]) for each in (step.a, step.b))
    assert not step.a.poll(cursor).get("sheets")
    call = step.gm.ask("acrobatics", hero, step.b.character)
    reply = step.a.try_roll("acrobatics", call=call.uid).content.decode()
    secret = step.gm.roll("parry", hero, audience="private")
    step.gm.do("change-roll", secret, "reveal-all")
    step.gm.do("free-roll", formula="d6", note="конец", key="end")

    for (client, path), socket in zip(viewers, sockets, strict=True):
        surfaces = [
            "".join(socket.until("конец")),
            client.get(path).content.decode(),
            live.listen(client, path, cursor).greeting["html"],
            live.listen(client, path, 10**9).greeting["html"],
            client.get(f"{path}poll/?cursor={cursor}").content.decode(),
        ]
        expected = set("12345") if client is step.gm.client else set()
        assert [secrets_in(raw) for raw in surfaces] == [expected] * len(surfaces)

    pages = [
        *(step.a.get(route) for route in ("older", "characters", "history", "nights", "statistics")),
        *(step.a.get(route, hero) for route in ("sheet-history", "print-sheet", "edit-character", "add-condition")),
        *(step.a.get(route, "csv") for route in ("export-rolls", "export-party")),
        *(step.a.get("roll-page", roll) for roll in step.campaign.rolls.all()),
        step.a.get("roll", hero, skill="acrobatics"),
        step.b.get("character", hero),
    ]
    assert {page.status_code for page in pages} == {200}
    assert not secrets_in(reply + "".join(page.getvalue().decode() for page in pages))


def test_a_campaign_file_carries_scenes_conditions_and_chips(step, dice):
    def contents(campaign):
        scenes = campaign.scenes.order_by("pk")
        return [
            list(scenes.values("uid", "title", "is_secret", "situations", "clocks", "started_at", "ended_at")),
            list(campaign.characters.order_by("pk").values("conditions")),
            list(campaign.used_conditions.order_by("pk").values("condition", "is_secret")),
            list(campaign.rolls.values("stored_attempt", "receipt")),
        ]

    step.gm.do("scene-title", title="Брод")
    step.gm.do("change-scene", running(step), "end")
    plant(step)
    situation(step, name="Стена", gives="disadvantages", gives_amount=2, gives_skills="acrobatics", until="camp")
    call = step.gm.ask("acrobatics", step.a.character)
    step.a.roll("acrobatics", call=call.uid)
    step.gm.do("tally", running(step).clocks[0]["uid"], call, "failures")
    assert contents(restored(exported(step.gm)).campaign) == contents(step.campaign)
