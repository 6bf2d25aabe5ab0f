"""What a viewer may not see changes no byte that they receive."""

import io
import re
import zipfile

import pytest

from rolls.models import Roll
from tests.rolls.history.support import at, download, exported, faces, listed, luck, recap, repeat, uids

OUTCOMES = ("success", "failure", "crit_success", "crit_failure", "neutral", "withheld", "voided")
TOKEN = re.compile(rb'name="(csrfmiddlewaretoken|key)" value="\w+"')


def received(person, roll):
    """Every outlet's raw bytes."""
    searches = [{"q": word} for word in ("засада", "убийца", "успех", "failure", "20")]
    queries = [{}, {"night": roll.uid}, {"character": "-npcs"}, *searches, *({"outcome": each} for each in OUTCOMES)]
    responses = [person.get("history", **query) for query in queries]
    responses += [person.get(route) for route in ("nights", "statistics")]
    responses += [person.get(route, roll) for route in ("roll-page", "recap")]
    assert {response.status_code for response in responses} == {200}
    workbook = zipfile.ZipFile(io.BytesIO(download(person, "xlsx")))
    sheets = [workbook.read(name) for name in workbook.namelist() if name.startswith("xl/")]
    return [*(TOKEN.sub(b"", response.content) for response in responses), download(person, "csv"), *sheets]


def in_place_of(old, new):
    """Another world, in which the same roll went otherwise."""
    old.delete()
    new.uid, new.created_at, new.tries = old.uid, old.created_at, old.tries
    new.save()
    return new


def test_nothing_depends_on_a_blind_result_until_the_reveal_and_then_it_counts_once(d10, dice):
    dice.show(1)
    fumble = d10.a.roll("athletics", difficulty=15, audience="blind")
    before, of_gm = received(d10.a, fumble), d10.gm.page("statistics").main
    dice.show(10)
    success = in_place_of(fumble, d10.a.roll("athletics", difficulty=15, audience="blind"))
    assert received(d10.a, success) == before
    assert d10.gm.page("statistics").main != of_gm
    assert (luck(d10.a), faces(d10.a), listed(d10.a, outcome="withheld")) == ({}, {}, uids(success))

    d10.gm.do("change-roll", success, "reveal-outcome")
    assert (luck(d10.a), faces(d10.a), listed(d10.a, outcome="success")) == ({}, {}, uids(success))
    d10.gm.do("change-roll", success, "reveal-all")
    assert luck(d10.a) == {"Ярина": ("Successes: 1 of 1; expected: 0.3.", "too_few")}
    assert faces(d10.a) == {10: {10: 1}}


def test_nothing_depends_on_a_hidden_difficulty_a_ruling_or_a_void_reason(d10, dice):
    def against(difficulty):
        dice.show(9)
        return d10.gm.roll("athletics", d10.a.character, difficulty=difficulty, hides_difficulty="on")

    easy = against(15)
    before = received(d10.a, easy)
    hard = in_place_of(easy, against(20))
    assert received(d10.a, hard) == before
    d10.gm.do("change-roll", hard, "succeed")
    assert received(d10.a, hard) == before
    assert faces(d10.a) == {10: {9: 1}}

    d10.gm.do("void", hard, reason="")
    before = received(d10.a, hard)
    d10.gm.do("void", hard, reason="Засада, СЛЖ 20")
    assert received(d10.a, hard) == before


def test_nothing_depends_on_the_numbers_of_an_npc(d10, dice):
    guard = d10.npc(flat=2)
    dice.show(9)
    narrow = d10.gm.roll("any", guard, difficulty=10)
    before = received(d10.a, narrow)
    guard.stats["flat"] = 12
    guard.save()
    dice.show(4)
    assert received(d10.a, in_place_of(narrow, d10.gm.roll("any", guard, difficulty=7))) == before
    assert list(luck(d10.gm)) == ["All NPCs"]


def test_secret_rolls_and_unmet_npcs_leave_no_trace(d10, dice):
    first = at(d10.a.roll("athletics", difficulty=10), 0)
    assassin = d10.npc("Убийца")
    dice.show(1)
    repeat(at(d10.gm.roll("any", assassin, difficulty=20, audience="private", note="засада"), 4), 35)
    private = at(d10.a.roll("athletics", difficulty=10, audience="private"), 5)
    last = at(d10.a.roll("athletics", difficulty=10), 8)
    assert len(exported(d10.gm)) == 39
    assert recap(d10.gm, first).splitlines()[1:] == ["Rolls: 2. Successes: 2. Failures: 0."]
    with_secrets = received(d10.b, last)

    assassin.delete()
    private.delete()
    assert not Roll.objects.exclude(audience="public").exists()
    assert received(d10.b, last) == with_secrets


@pytest.mark.parametrize(
    "ask",
    [
        lambda person, uid: person.get("roll-page", uid),
        lambda person, uid: person.get("recap", uid),
        lambda person, uid: person.get("history", before=uid),
        lambda person, uid: person.get("statistics", night=uid),
    ],
)
def test_a_secret_roll_answers_like_one_that_never_was(d10, ask):
    secret = d10.a.roll("athletics", audience="private")
    assert [ask(d10.b, uid).status_code for uid in (secret.uid, "0" * 12)] == [404, 404]
    assert ask(d10.a, secret.uid).status_code == 200


def test_an_npc_cannot_be_found_out_through_the_filter(d10):
    real, made_up = (d10.a.page("history", character=uid).main for uid in (d10.npc().uid, "0" * 12))
    assert real == made_up


def test_the_recap_is_the_same_for_everyone_and_holds_no_secret(d10, dice):
    public = d10.a.roll("athletics", difficulty=10)
    dice.show(1)
    d10.a.roll("athletics", difficulty=10, audience="private")
    dice.show(10)
    d10.gm.roll("athletics", d10.a.character, difficulty=17, hides_difficulty="on")
    dice.show(10)
    d10.gm.roll("any", d10.npc(), difficulty=15)
    (told,) = {recap(person, public) for person in (d10.gm, d10.a, d10.b)}
    assert re.fullmatch(r"Соляной тракт: how the night went · [\w., ]+\nRolls: 3. Successes: 2. Failures: 0.", told)


def test_a_wholly_secret_night_has_no_recap(d10):
    assert not d10.gm.page("recap", d10.a.roll("athletics", audience="blind")).select("textarea")
