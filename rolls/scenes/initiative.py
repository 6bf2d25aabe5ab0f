"""Rolling for a place in the order. It is no check: it costs nothing, and leaves no card."""

from campaigns.fields import read_notation
from characters.models import Character
from characters.sheets import ANY_SKILL, blank_line
from rolls.checks import dice
from rolls.checks.attempts import blank_attempt
from rolls.models import Fight
from rolls.state import TableState
from rules import free, initiative
from rules.spec import Initiative

USUAL_SKILL = "perception"
USUAL_FORMULA = "d10"


def name_of(state: TableState, by: Initiative) -> str:
    """Blank if it cannot be rolled."""
    line = blank_line(state.catalog, by.skill) if by.skill else None
    return line.name if line and not line.skill.retired else by.formula


def usual(state: TableState) -> Initiative:
    """What this fight has used, or what the rules name, or what the last fight used."""
    earlier = Fight.objects.filter(campaign=state.campaign).exclude(initiative={}).order_by("-pk")
    choices = [
        Initiative(**state.fight.initiative) if state.fight else Initiative(),
        state.spec.initiative,
        *(Initiative(**each) for each in earlier.values_list("initiative", flat=True)[:1]),
        Initiative(skill=USUAL_SKILL),
    ]
    return next((each for each in choices if name_of(state, each)), Initiative(formula=USUAL_FORMULA))


def roll(state: TableState, character: Character, by: Initiative) -> int | None:
    if by.formula:
        return free.resolve(read_notation(by.formula), dice.new_draws()).total
    ratings = state.sheet(character).ratings
    for line in filter(None, map(ratings.line, (by.skill, ANY_SKILL))):  # a quick NPC has no attributes
        score = initiative.score(state.system, blank_attempt(state, character, line), dice.new_draws())
        if score is not None:
            return score
    return None
