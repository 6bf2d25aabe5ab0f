"""From a roll's stored moment, conditions and draws to its receipt. A first roll and a correction both come here."""

from typing import Any, TypedDict

from django.utils.translation import gettext as _

from campaigns import visibility
from campaigns.refusals import Refusal
from campaigns.viewer import Viewer
from characters.models import Skill
from characters.sheets import Line, Ratings
from rolls.models import Roll
from rolls.receipts import Die, Head, Phrase, blank_receipt, phrase
from rolls.state import TableState
from rolls.systems import Attempt, Luck
from rules.checks import Outcome, odds
from rules.draws import faces_of

SKILL_FACTS = ("slug", "kind", "hook", "name_ru", "name_en", "usual_attribute")


class Moment(TypedDict):
    """The whole sheet as it was, since a correction may name another skill."""

    stats: dict[str, Any]
    ratings: dict[str, int]
    table_rules: dict[str, Any]
    skill: dict[str, str]  # the catalog may change too
    typed: int
    extra: dict[str, list[int]]
    at_camp: bool
    is_free_of_cost: bool


def skill_facts(line: Line) -> dict[str, str]:
    return {name: getattr(line.skill, name) for name in SKILL_FACTS}


def ratings_of(state: TableState, roll: Roll) -> Ratings:
    return Ratings(state.catalog, roll.moment["stats"], roll.moment["ratings"])


def attempt_of(state: TableState, roll: Roll) -> Attempt:
    moment: Moment = roll.moment
    line = Line(Skill(**moment["skill"]), roll.skill.partition(":")[2], moment["ratings"].get(roll.skill))
    conditions = state.system.defaults | roll.conditions
    if moment["is_free_of_cost"]:
        conditions["waived"] = True
    return Attempt(ratings_of(state, roll), line, conditions, moment["table_rules"], roll.round > 0, moment["at_camp"])


def judge(state: TableState, roll: Roll, head: Head) -> None:
    """Sets the roll's receipt, outcome and pip."""
    system, attempt = state.system, attempt_of(state, roll)
    if lock := system.lock(attempt):
        raise Refusal(lock)
    luck = Luck(roll.draws, roll.moment["typed"], roll.moment["extra"])
    check = system.check(attempt)
    faces = faces_of(luck.draws, check.dice)
    result = check.judge(faces)
    kept = faces.index(result.kept) if result.kept in faces else None
    dice: list[Die] = [
        {"sides": sides, "face": face, "kept": kept in (None, index), "source": _source(index, luck)}
        for index, (sides, face) in enumerate(zip(check.dice, faces, strict=True))
    ]
    is_ruled = roll.conditions.get("ruled")
    target = [phrase("target", name=roll.conditions["target_name"])] if roll.conditions.get("target") else []
    names_target = bool(target) and (target[0] in head["tags"] or _table_knows(state, roll.conditions["target"]))
    head = {**head, "title": attempt.line.names, "tags": target if names_target else []}
    receipt = blank_receipt(head, Outcome.SUCCESS if is_ruled else result.outcome, dice, result.total)
    receipt["dice"]["tags"] = _tags(attempt, dice)
    receipt["target"]["odds"] = {str(outcome): str(chance) for outcome, chance in odds(check).items()}
    system.explain(receipt, attempt, result, luck)

    if any(die["source"] == "supplied" for die in dice):
        receipt["dice"]["notes"].append(phrase("supplied"))
    if set_by := roll.conditions.get("set_by"):
        receipt["target"]["notes"].append(phrase("set_by", name=set_by))
    if is_ruled:
        receipt["outcome"]["notes"].insert(0, phrase("ruled"))
        receipt["target"]["reason"] = None
        receipt["gm"] = {"notes": [], "defence_against": None, "may_heal": False}
    if not names_target:
        receipt["gm"]["notes"] += target
    roll.pip = system.pip(attempt) if attempt.in_fight else ""
    if roll.pip and _spent_before(state, roll) >= (attempt.ratings.stats.get(roll.pip) or 0):
        receipt["dice"]["notes"].append(phrase("overspent"))
    roll.receipt, roll.outcome = receipt, receipt["outcome"]["outcome"]


def _table_knows(state: TableState, uid: str) -> bool:
    table = TableState(Viewer(state.campaign), state.catalog)
    return uid in table.characters or any(fighter.uid == uid for fighter in table.fighters)


def _source(index: int, luck: Luck) -> str:
    if not luck.typed:
        return "app"
    return "typed" if index < luck.typed else "supplied"


def _tags(attempt: Attempt, dice: list[Die]) -> list[Phrase]:
    counts = {code: attempt.conditions[f"{code}s"] for code in ("advantage", "disadvantage")}
    tags = [phrase(code) if count == 1 else phrase(f"{code}s", count=count) for code, count in counts.items() if count]
    tags += [phrase("vivid")] if attempt.conditions.get("vivid") else []
    return tags + ([phrase("typed")] if any(die["source"] == "typed" for die in dice) else [])


def _spent_before(state: TableState, roll: Roll) -> int:
    """Counts only what the whole table knows of, since the table may come to read this card."""
    known = visibility.rolls_known_to(Viewer(state.campaign))
    same = Roll.objects.filter(known, fight=roll.fight_id, round=roll.round, character=roll.character_id, pip=roll.pip)
    return same.filter(voided=False, number__lt=roll.number).count()


def require_secret_enough(roll: Roll, hidden_skills: list[str]) -> None:
    """A card would show the die of a skill that is hidden from players."""
    if (
        roll.skill in hidden_skills
        and not roll.hides_ratings
        and (roll.audience == visibility.Audience.PUBLIC or roll.insider_id or roll.revealed)
    ):
        raise Refusal(_("This skill is hidden from players. Roll it secretly, or stop hiding it."))
