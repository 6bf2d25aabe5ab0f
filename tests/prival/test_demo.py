"""What a newcomer finds behind the demo's links."""

from django.test import Client

from campaigns.models import Campaign
from campaigns.viewer import Viewer
from prival.demo.further import FIGHT, OWN_RULES
from prival.demo.links import demo_lines
from prival.demo.seed import seed_demo
from rolls.checks.chips import in_force
from rolls.state import TableState
from tests.support.table import html, text


def test_every_link_leads_to_its_table_and_on_to_two_more(site, settings):
    settings.DEMO = True
    for _start in range(2):
        seed_demo()
    assert Campaign.objects.count() == 4
    for system, seat, link in map(str.split, demo_lines("")):
        if seat == "player2":
            continue
        client = Client()
        landing = client.get(link, follow=True)
        campaign = Campaign.objects.get(uid=landing.request["PATH_INFO"].split("/")[2])
        assert campaign.system == system
        assert "two more campaigns" in text(html(landing).select_one("#feed"))
        assert not html(landing).select("[data-chip], [data-condition], [data-clock]")

        links = {text(each.h2): each["href"] for each in html(client.get("/")).select("main li > a")}
        assert links.keys() == {campaign.name, OWN_RULES.name, FIGHT.name}
        assert "Сквозь грозу" in text(html(client.get(links[OWN_RULES.name])))
        fight = client.get(links[FIGHT.name]).content.decode()
        assert ("Снежный волк 3" in fight, "Хозяйка стаи" in fight) == (True, seat == "gm")
        if seat == "gm":
            assert html(client.get(f"{links[campaign.name]}preparation/")).select("#plan .role")


def test_nothing_at_the_linked_tables_changes_a_roll(site):
    seed_demo()
    for campaign in Campaign.objects.order_by("pk")[:2]:
        state = TableState(Viewer.at(campaign.seats.get(is_gm=True)))
        assert [chip for each in state.characters.values() for chip in in_force(state, each, in_secret=True)] == []
        assert all(sheet.gear and sheet.purse for sheet in state.sheets if not sheet.is_npc)
