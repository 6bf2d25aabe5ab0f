"""Rules that play at once and can be changed. Each is named by its mechanic, and has a small example sheet."""

import tomllib
from functools import cache
from pathlib import Path

from rules.own.definition import Definition
from rules.own.files import FileSkill, RulesFile
from rules.own.parts import Name, Part

HERE = Path(__file__).parent
KEYS = (
    "d20",
    "two_d6",
    "d100",
    "three_d6",
    "d20_under",
    "ladder",
    "best_d6",
    "d10_hits",
    "sixes",
    "wild_die",
    "fudge",
    "just_dice",
)


class Sample(Part):
    """A throw that shows what the mechanic is like."""

    dice: tuple[tuple[int, int], ...]  # sides and face
    dropped: tuple[int, ...] = ()  # their places
    beside: str = ""
    rating: int  # a typical one


class Preset(Part):
    key: str
    summary: Name
    sample: Sample
    rules: Definition
    skills: tuple[FileSkill, ...]
    may_take_skills_of: str = ""  # a rulebook, in place of its own examples

    @property
    def file(self) -> RulesFile:
        return RulesFile(rules=self.rules, skills=self.skills)


@cache
def presets() -> dict[str, Preset]:
    lists = tomllib.loads((HERE / "skills.toml").read_text(encoding="utf-8"))
    found = {}
    for key in KEYS:
        data = tomllib.loads((HERE / f"{key}.toml").read_text(encoding="utf-8"))
        checks = data.pop("usual_checks", {})
        skills = [each | {"check": checks.get(each["key"], "")} for name in data["skills"] for each in lists[name]]
        if "attributes" not in data["skills"]:
            skills = [each | {"attribute": ""} for each in skills]
        found[key] = Preset.model_validate(data | {"key": key, "skills": skills})
    return found
