from django.test import Client

from tests.support.table import html, text


def contest(table, skill, characters, rival_skill, rivals, **data):
    return table.gm.ask(skill, *characters, rivals=[each.uid for each in rivals], rival_skill=rival_skill, **data)


def _ruling_on(page):
    found = page.select_one("[data-ruling]")
    return text(found) if found else ""


def ruling(person):
    return _ruling_on(person.page())


def rulings(table):
    """For the GM, each player and the wall."""
    return [*map(ruling, (table.gm, table.a, table.b)), _ruling_on(html(Client().get(table.wall_url)))]
