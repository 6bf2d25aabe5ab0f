from django.core.cache import cache

from campaigns.events import wake
from tests.support.live import in_server


def test_the_party_is_drawn_again_after_the_cache_forgot_who_is_online(live, d10):
    """Whatever was pushed meanwhile showed them offline, though the room's own count never changed."""
    listener = live.watch(d10.a)
    listener.until("online: 1 of 3")
    cache.clear()
    in_server(wake, d10.campaign.pk, presence=True)
    assert listener.until("online: 1 of 3")
