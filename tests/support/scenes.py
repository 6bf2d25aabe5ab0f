"""Setting a scene, and reading chips off a form."""

from characters import gear
from characters.gives import stored_gives
from rolls.models import RUNNING
from rules.attempts import Gives
from tests.support.table import text

CLIMBING = Gives("advantages", 1, ("acrobatics",))


def running(table):
    return table.campaign.scenes.get(RUNNING)


def situation(table, **data):
    table.gm.do("scene-situation", **data)
    return running(table).situations[-1]["uid"]


def clock(table, name="Погоня", size=6, **data):
    table.gm.do("scene-clock", name=name, size=size, **data)
    return running(table).clocks[-1]["uid"]


def afflict(table, character=None, **data):
    character = character or table.a.character
    table.gm.do("add-condition", character, **data)
    character.refresh_from_db()
    return character.conditions[-1]["uid"]


def wet_wall(table):
    situation(table, name="Стена", gives="disadvantages", gives_skills="acrobatics")
    situation(table, name="Дождь", gives="disadvantages")
    gear.add(table.gm.viewer, table.a.character.uid, {"name": "Когти", "effect": stored_gives(CLIMBING)})


def form(person, skill, character=None, **query):
    return person.page("roll-apart", character or person.character, skill=skill, **query).select_one("main form")


def chance(element):
    return text(element.select_one("[data-chance]"))


def chip_keys(element):
    return {text(chip.b): chip["id"].rpartition("-")[2] for chip in element.select("[data-chip]")}
