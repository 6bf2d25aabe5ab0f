import factory
from factory.django import DjangoModelFactory

from campaigns import systems as campaign_systems
from campaigns.models import Campaign, Seat, User
from characters import systems as sheet_systems
from characters.models import Character

PASSWORD = "ember-and-ash-7"


class UserFactory(DjangoModelFactory):
    username = factory.Sequence(lambda number: f"user{number}")
    password = factory.django.Password(PASSWORD)
    may_start_campaigns = True

    class Meta:
        model = User


class GuestFactory(UserFactory):
    password = factory.django.Password(None)
    is_guest = True
    may_start_campaigns = False


class CampaignFactory(DjangoModelFactory):
    name = "Соляной тракт"
    system = "d10"
    table_rules = factory.LazyAttribute(lambda campaign: campaign_systems.system_of(campaign.system).default_rules())

    class Meta:
        model = Campaign


class SeatFactory(DjangoModelFactory):
    campaign = factory.SubFactory(CampaignFactory)
    user = factory.SubFactory(GuestFactory)
    name = factory.Sequence(lambda number: f"Игрок {number}")

    class Meta:
        model = Seat


class CharacterFactory(DjangoModelFactory):
    """`numbers` overrides some of the stats."""

    campaign = factory.SubFactory(CampaignFactory)
    name = factory.Sequence(lambda number: f"Путник {number}")
    ratings = factory.LazyFunction(dict)

    class Meta:
        model = Character

    class Params:
        numbers = {}

    @factory.lazy_attribute
    def stats(self):
        defaults = sheet_systems.system_of(self.campaign.system).default_stats()
        return defaults | {"hit_points": 20, "max_hit_points": 20} | self.numbers
