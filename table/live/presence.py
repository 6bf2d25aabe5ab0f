"""Who is online. It lives in the cache, which several processes can share, and expires by itself after a crash."""

from collections.abc import Iterable

from django.core.cache import cache

LIFETIME = 45  # seconds; a room renews it well within this


def _key(seat_id: int) -> str:
    return f"online:{seat_id}"


def online(seat_ids: Iterable[int]) -> set[int]:
    keys = {_key(seat_id): seat_id for seat_id in seat_ids}
    return {keys[key] for key in cache.get_many(keys)}


def mark(seat_ids: Iterable[int]) -> None:
    cache.set_many({_key(seat_id): True for seat_id in seat_ids}, LIFETIME)


def unmark(seat_ids: Iterable[int]) -> None:
    cache.delete_many([_key(seat_id) for seat_id in seat_ids])
