import factory
from factory.django import DjangoModelFactory

from campaigns.models import Campaign, Revision, Seat, User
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

    class Meta:
        model = Campaign
        skip_postgeneration_save = True

    @factory.post_generation
    def table_rules(self, _create, changes):
        self.revision = Revision.of(self, self.rules.table_rules | (changes or {}))
        self.save()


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
        defaults = self.campaign.rules.spec.default_stats
        health = {"hit_points": 20, "max_hit_points": 20} if "hit_points" in defaults else {}
        return defaults | health | self.numbers
