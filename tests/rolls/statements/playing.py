from tests.support.table import html, text


def play(person, dice, skill, *faces, sides=10, **conditions):
    """Rolls with these faces, and returns the card on the roller's page."""
    dice.show(*faces, sides=sides)
    return person.card(person.roll(skill, **conditions))


def outcome(card):
    return card["data-outcome"]


def total(card):
    return int(text(card.select_one("[data-total]")))


def target(card):
    return int(text(card.select_one("[data-target]")))


def thrown(card):
    """As a screen reader hears the dice."""
    return [die["aria-label"] for die in card.select("[role=img]")]


def refusal(response):
    assert 400 <= response.status_code < 500
    return text(html(response))


def rate(character, **ratings):
    character.refresh_from_db()
    character.ratings |= ratings
    character.save()
