import gzip

import pytest

from prival.archive import lines, records
from tests.prival.archive.files import find, pack, recount, refusal, restored, sample

pytestmark = pytest.mark.usefixtures("site")

GONE = object()

# The system, the line (a type, or a roll's note), the path in it, the value put there, and what the reason names.
FLAWS = [
    ("d10", "campaign", "wall_token", "mine", "wall_token"),
    ("d10", "campaign", "name", "a\0b", "name"),
    ("d10", "campaign", "name", "я" * 61, "name"),
    ("d10", "campaign", "system", "gurps", "does not have the rule system “gurps”"),
    ("d10", "campaign", "table_rules.auto_success_cost", GONE, "table_rules"),
    ("d10", "campaign", "created_at", "0001-01-01T00:00:00+10:00", "created_at"),
    ("d10", "seat", "user", 1, "user"),
    ("d10", "seat", "exporter", False, "exporter"),
    ("d10", "seat", "is_gm", False, "exporter"),
    ("d10", "skill", "slug", "any", "slug"),
    ("d10", "skill", "kind", "special", "kind"),
    ("d10", "character", "uid", "../x", "uid"),
    ("d10", "character", "player", 999, "player"),
    ("d10", "character", "is_npc", True, "player"),
    ("d10", "character", "stats.hit_points", True, "hit_points"),
    ("d10", "character", "conditions", [{"tag": "feint_trip", "uid": "a"}], "conditions"),
    ("step", "character", "ratings.stealth", 7, "ratings"),
    ("d10", "change", "field", "luck", "field"),
    ("d10", "fight", "order", ["stranger"], "order"),
    ("d10", "fight", "ended", False, "repeated"),
    ("step", "fight", "turn", "", "turn"),
    ("d10", "call", "characters", ["stranger"], "characters"),
    ("d10", "call", "attack", "stranger", "attack"),
    ("d10", "call", "conditions.mods", ["luck"], "mods"),
    ("d10", "public", "number", 10**30, "number"),
    ("d10", "public", "draws", [1], "draws"),
    ("d10", "public", "character", None, "character"),
    ("d10", "public", "insider", 999, "insider"),
    ("d10", "public", "moment", {}, "moment"),
    ("d10", "public", "conditions.kind", "dance", "kind"),
    ("d10", "public", "conditions.difficulty", "15", "difficulty"),
    ("d10", "public", "receipt.target.odds", {"success": "1/0"}, "odds"),
    ("d10", "public", "receipt.target.odds", {"success": "3/2"}, "odds"),
    ("d10", "public", "receipt.target.reason.total", "many", "code"),
    ("d10", "public", "receipt.target.reason.code", "unheard", "code"),
    ("d10", "public", "receipt.head.title", {"en": "Athletics"}, "title"),
    ("d10", "public", "receipt.outcome.outcome", "not_allowed", "outcome"),
    ("d10", "public", "effects", {"counters": {"luck": {"wanted": 1, "applied": 1}}}, "effects"),
    ("d10", "helped", "conditions.helper_name", GONE, "helper_name"),
    ("d10", "defence", "number", 1, "number"),
    ("d10", "free", "receipt.gm.defence_against", 5, "gm"),
    ("step", "public", "receipt.gm.defence_against", 5, "defence_against"),
    ("step", "feint", "conditions.target", "stranger", "target"),
    ("step", "ambidexterity", "conditions.off_hand", "2d4", "extra"),
    ("step", "ambidexterity", "conditions.off_hand", "sword", "off_hand"),
    ("step", "health", "conditions.heals", "all", "heals"),
    ("step", "health", "receipt.dice.total", None, "may_heal"),
]


@pytest.mark.parametrize(("system", "line", "path", "value", "named"), FLAWS)
def test_a_value_that_prival_could_not_have_written_is_refused(system, line, path, value, named):
    file = sample(system)
    is_type = any(each["type"] == line for each in file)
    place = find(file, line) if is_type else find(file, "roll", line)
    *steps, last = path.split(".")
    for step in steps:
        place = place[step]
    place.pop(last) if value is GONE else place.update({last: value})
    assert named in refusal(pack(file))


def test_a_newer_file_is_refused():
    header, *rest = sample("d10")
    assert "A newer Prival made this file: its format is 3" in refusal(pack([header | {"format": 3, "new": 1}, *rest]))


@pytest.mark.parametrize(
    "content",
    [b"name;die\n", gzip.compress(b"name;die\n"), gzip.compress(b""), pack([[1]])],
    ids=["text", "packed text", "packed nothing", "other JSON"],  # the bytes hold the time, and would differ by worker
)
def test_another_kind_of_file_is_refused(content):
    assert "not a Prival campaign file" in refusal(content)


def test_a_file_that_safari_unpacked_is_taken_unless_it_is_cut_short():
    unpacked = gzip.decompress(pack(sample("d10")))
    assert "cut short" in refusal(b"".join(unpacked.splitlines(keepends=True)[:-1]))
    assert restored(unpacked).seat.campaign.name == find(sample("d10"), "campaign")["name"]


def test_a_file_that_lost_something_is_refused():
    file = sample("d10")
    whole = pack(file)
    flipped = whole[:3000] + bytes([whole[3000] ^ 1]) + whole[3001:]
    for content in (whole[:-40], flipped, pack(file[:-1]), pack([*file[:-2], file[-1]]), pack(file[:1])):
        assert "damaged or cut short" in refusal(content)


def test_lines_that_are_repeated_misplaced_or_unreadable_are_refused():
    file = sample("d10")
    assert "repeated" in refusal(pack(recount([*file[:-1], *file[-2:]])))
    assert "“type”" in refusal(pack(recount([*file[:-1], file[2], file[-1]])))
    assert "line 2 has a wrong or missing “type”" in refusal(pack([file[0], *file[2:]]))
    for junk in (b"{", b"\xff", b'{"type": "seat", "name": "\\ud800"}'):
        assert "line 3 is not JSON" in refusal(pack([*file[:2], junk, *file[2:]]))


def test_each_limit_is_named(monkeypatch):
    start = sample("d10")[:2]
    long = b" " * (lines.MB - 1)
    assert refusal(pack([*start, long + b"  "])) == "Line 3 is too long: the limit is 1 MB."
    assert refusal(pack([*start, b"[" * 100_000])) == "Line 3 is nested too deeply: the limit of levels is 12."
    assert refusal(pack([*start, b"\n" * lines.MAX_LINES])) == "Too many lines: the limit is 1000000."
    monkeypatch.setattr(records.SeatRecord, "most", 2)
    assert refusal(pack(sample("d10"))) == "Too many “seat” lines: the limit is 2."
    monkeypatch.setattr(lines, "MAX_UNPACKED", 2 * lines.MB)
    assert refusal(pack([*start, long, long, long])) == "The file is too big once unpacked: the limit is 2 MB."
    monkeypatch.setattr(lines, "MAX_UPLOAD", lines.MB)
    assert refusal(pack(start) + bytes(lines.MB)) == "The file is too big: the limit is 1 MB."
