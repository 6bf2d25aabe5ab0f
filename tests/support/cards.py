from tests.support.table import text


def versus(card):
    """A card's total against its target, without the words: "14 > 12"."""
    return " ".join(map(text, card.select("[data-total], [data-relation], [data-target]")))
