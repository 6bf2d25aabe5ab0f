from tests.prival.archive.files import pack, restored, sample, seat_player
from tests.support.table import text


def test_a_printed_sheet_holds_only_what_its_reader_may_see(site):
    gm = restored(pack(sample("step")))
    anya, borya = (seat_player(gm.campaign.seats.get(name=name)) for name in ("Аня", "Боря"))
    yarina = gm.campaign.characters.get(name="Ярина")

    def secrets(person, **query):
        page = person.page("print-sheet", yarina, **query)
        assert "d8" in text(page.select_one('[data-skill="acrobatics"]'))
        assert "d10" not in text(page.select_one('[data-skill="parry"]'))  # the shield's step is not printed
        corruption = str(page.select_one('[data-skill="corruption"]'))
        return "Ищет брата" in str(page), "служит барону" in str(page), "d8" in corruption or "veil" in corruption

    assert secrets(gm, copy="gm") == (True, True, True)
    assert secrets(gm) == secrets(anya) == secrets(anya, copy="gm") == (True, False, False)
    assert secrets(borya, copy="gm") == (False, False, False)


def test_only_a_gm_prints_an_npc(table):
    npc = table.npc(gm_notes="Подкуплен")
    assert "Подкуплен" in text(table.gm.page("print-sheet", npc))
    assert table.a.get("print-sheet", npc).status_code == 404
