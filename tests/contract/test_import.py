from tests.characters.importing.tables import bring_in, upload
from tests.support.table import html


def test_the_export_fills_empty_sheets_as_they_were(any_game):
    def sheets():
        found = any_game.campaign.characters.order_by("name")
        blank = any_game.campaign.rules.spec.default_stats  # what a new sheet has for an empty cell
        return [
            (each.name, each.ratings, blank | {key: n for key, n in each.stats.items() if n is not None})
            for each in found
        ]

    before, data = sheets(), any_game.gm.get("export-party", "csv").getvalue()
    assert not html(upload(any_game.gm, data)).select("[data-doubt], [name=import]")
    any_game.campaign.characters.all().delete()
    bring_in(any_game.gm, data)
    assert sheets() == before
