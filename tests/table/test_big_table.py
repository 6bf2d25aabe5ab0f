"""What keeps a big table quick, and its neighbours too."""

import threading

from table.live.news import News
from table.panels import FIRST_AWAITED
from tests.support.factories import CharacterFactory
from tests.support.live import PATIENCE
from tests.support.table import form_data, make_table


def awaited(element):
    return [each["id"].rpartition("-")[2] for each in element.select("[id^=asking-]")]


def test_a_call_for_a_crowd_lists_the_first_and_fetches_the_rest(d10):
    crowd = [CharacterFactory(campaign=d10.campaign, name=f"Guard {number}") for number in range(FIRST_AWAITED + 2)]
    uids, call = [each.uid for each in crowd], d10.gm.ask("athletics", *crowd)
    panel, rest = d10.gm.page().select_one("#calls"), d10.gm.page("more-awaited", call)
    assert (awaited(panel), awaited(rest)) == (uids[:-2], uids[-2:])
    assert panel.select_one(f"[aria-controls=awaited-{call.uid}]")["href"] == d10.gm.url("more-awaited", call)

    form = rest.select_one(f"#asking-{call.uid}-{uids[-1]} form")
    d10.gm.client.post(form["action"], form_data(form))
    assert call.answers.get().character == crowd[-1]
    assert awaited(d10.gm.page("more-awaited", call)) == [uids[-2]]


def test_an_answer_redraws_no_one_elses_banner(d10):
    call, cursor = d10.gm.ask("athletics", d10.a.character, d10.b.character), d10.cursor
    d10.a.do("answer", d10.a.character, skill="athletics", call=call.uid, key="once")
    assert ['id="calls"' in each.poll(cursor)["html"] for each in (d10.a, d10.b)] == [True, False]


def test_a_push_that_takes_long_holds_up_neither_its_own_reply_nor_another_table(live, step, monkeypatch):
    neighbour, frame, may_go_on = make_table("step"), News.frame, threading.Event()
    slow, quick = live.watch(step.b), live.watch(neighbour.b)

    def slow_frame(news, page):
        if news.campaign == step.campaign:
            may_go_on.wait(2 * PATIENCE)
        return frame(news, page)

    monkeypatch.setattr(News, "frame", slow_frame)
    try:
        late = step.a.roll("stealth")
        assert quick.until(neighbour.a.roll("stealth").uid)
    finally:
        may_go_on.set()
    assert slow.until(late.uid)
