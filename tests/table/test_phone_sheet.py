"""What a sheet offers at a glance."""

from campaigns.models import Campaign
from tests.support.factories import SeatFactory, UserFactory
from tests.support.table import Person, text


def test_a_helper_is_one_tap(d10):
    form = d10.a.page("roll", d10.a.character, skill="athletics")
    chips = {each["value"]: each.has_attr("checked") for each in form.select("input[type=radio][name=helper]")}
    assert chips == {"": True, d10.b.character.uid: False}


def test_rules_that_have_only_attributes_do_not_ask_for_skills(site, client):
    client.force_login(UserFactory(), backend="django.contrib.auth.backends.ModelBackend")
    client.post("/new/", {"name": "Перевал", "system": "two_d6"})
    player = Person(SeatFactory(campaign=Campaign.objects.get()))
    player.do("new-character", name="Ярина")
    sheet = player.page().select_one("#sheet")
    assert sheet.select(".attrs [data-skill=wits]")
    assert "no skills yet" not in text(sheet)
