"""What the database holds once the drill is over. It runs inside Django."""

from typing import Any

from campaigns.models import Campaign


def ledger(address: str) -> dict[str, Any]:
    (campaign,) = (each for each in Campaign.objects.all() if each.get_absolute_url() == address)
    return {
        "rolls": _rolls(campaign),
        "points": [(each.player_id, each.stats["points"]) for each in campaign.characters.all()],
        "hit_points": [(each.player_id, each.stats["hit_points"]) for each in campaign.characters.all()],
    }


def _rolls(campaign: Campaign) -> list[dict[str, Any]]:
    return [
        {
            "uid": roll.uid,
            "number": roll.number,
            "note": roll.receipt["head"]["note"],
            "total": roll.receipt["dice"]["total"],
            "seat": roll.seat_id,
            "is_public": roll.audience == "public",
            "is_blow": roll.stored_blow is not None,
        }
        for roll in campaign.rolls.filter(part_of=None).order_by("number").iterator()
    ]
