"""The twenty checks of own-checks.toml, as definitions in the product's own format."""

import re
import tomllib
from functools import cache
from pathlib import Path

from rules.own.validation import checked

WRITTEN = tomllib.loads(Path(__file__).with_name("own-checks.toml").read_text())
TONES = {
    "crit_success": ["crit", "messy", "style", "raise", "extreme"],
    "success": ["success", "hard"],
    "partial": ["partial", "tie"],
    "failure": ["failure"],
    "crit_failure": ["fumble", "bestial", "total failure"],
}


def _key(name):
    return name.replace(" ", "_")


def _outcome(name, margin=None):
    tone = next(tone for tone, names in TONES.items() if name in names)
    return {"key": _key(name), "name": name, "tone": tone, "margin": "rest" if margin == float("-inf") else margin}


def _condition(text):
    fact, compare, share_of, number = re.fullmatch(r"(\w+) (\S+) (?:(\w+)/)?(\d+)", text).groups()
    return {"fact": fact, "compare": compare, "number": int(number), "share_of": share_of}


def _special(when, then):
    conditions = [_condition(each) for each in when.split(" and ")]
    if then.startswith("+"):
        return {"when": conditions, "then": "tag", "tag": then[1:]}
    if then.startswith("one "):
        return {"when": conditions, "then": then.removeprefix("one ")}
    return {"when": conditions, "outcome": _key(then)}


def _dice(written):
    dice = {"count": 0} | written
    dice["lowest"] = dice.pop("from", 1)
    dice["empty"] = _key(dice.pop("none", "one die"))
    return dice


def rule_data(name):
    written = WRITTEN[name]
    rule = {key: written[key] for key in ("keep", "most", "rating", "degrees") if key in written}
    of = written["goal"].get("of", "rating")
    goal = {"of": "number", "number": of} if isinstance(of, int) else {"of": of}
    rule |= {"key": "main", "name": name, "dice": _dice(written["dice"])}
    rule["goal"] = goal | {"compare": written["goal"]["is"]}
    if second := written.get("second"):
        count = {"count": 5, "counter": "second"} if second["count"] == "second" else {"count": second["count"]}
        rule["second"] = count | {"sides": second["sides"], "role": second.get("as", "join")}
    if hits := written.get("hits"):
        on = None if hits["on"] == "difficulty" else hits["on"]
        rule["hits"] = {"on": on, "ones_cancel": "one" in hits, "pair": hits.get("pair", 0)}
    if advantage := written.get("advantage"):
        rule["advantage"] = {"most": 10} | advantage | {"does": _key(advantage["does"])}
    if "again" in written:
        rule["again"] = {"name": "Push", "dice": "misses", "keeps_second_ones": True, "counter": "second", "change": 1}
    rule["specials"] = [_special(*each) for each in written.get("specials", [])]
    bands = {outcome: margin for margin, outcome in written["bands"]}
    named = [then for _when, then in written.get("specials", []) if not then.startswith(("+", "one "))]
    rule["outcomes"] = [_outcome(each, bands.get(each)) for each in dict.fromkeys([*bands, *named])]
    return rule


def definition_data(rule):
    least, most = {"total": (-5, 10), "goal": (0, 100), "count": (0, 10), "size": (4, 12)}[rule.get("rating", "total")]
    group = {"key": "skill", "name": "Skill", "least": least, "most": most, "untrained": max(0, least)}
    sheet = {"groups": [group], "counters": [{"key": "second", "name": "Second"}]}
    return {"name": rule["name"], "sheet": sheet, "checks": [rule]}


@cache
def definition(name):
    return checked(definition_data(rule_data(name)))


def rule(name):
    return definition(name).checks[0]


class InOrder:
    """Deals out faces as the dice ask for them."""

    def __init__(self, throws):
        self.left = [face for throw in throws for face in throw]

    def face(self, name, sides):
        assert 1 <= self.left[0] <= sides
        return self.left.pop(0)
