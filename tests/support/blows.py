"""Blows, struck and answered as the pages do it."""

from characters.items import Item
from rolls.models import Roll
from tests.support.table import form_data, html, text


def give(character, name, **fields):
    item = Item(name=name, **fields)
    character.refresh_from_db()
    character.gear.append(item.stored)
    character.save()
    return item.uid


def strike(person, attacker, target, **data):
    response = person.post("strike", attacker, target=target.uid, **data)
    assert response.status_code == 200, text(html(response))
    return Roll.objects.filter(campaign=person.campaign, stored_blow__isnull=False).latest("number")


def defend(person, **changes):
    """One tap on the first banner."""
    form = person.page().select_one("#blows form")
    response = person.client.post(form["action"], form_data(form) | changes, headers={"HX-Request": "true"})
    assert response.status_code == 200, text(html(response))


def banners(person):
    return [text(each.select_one("h2")) for each in person.page().select("#blows [data-banner]")]


def told(person, attack):
    """The face of the card, but for its dice."""
    card = person.card(attack)
    return " | ".join(text(each) for each in card.select("summary :is(h3, .verdict, [data-summary], .roll__marks > *)"))


def apply(gm, attack):
    gm.do("blow-tap", attack, "apply", **form_data(gm.card(attack).select_one("form[data-due]")))
