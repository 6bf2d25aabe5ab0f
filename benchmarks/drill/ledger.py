"""What the database holds once the drill is over. It runs inside Django."""

from typing import Any

from rolls.models import Roll


def stored_rolls() -> list[dict[str, Any]]:
    return [
        {
            "uid": roll.uid,
            "number": roll.number,
            "note": roll.receipt["head"]["note"],
            "total": roll.receipt["dice"]["total"],
            "seat": roll.seat_id,
            "is_public": roll.audience == "public",
        }
        for roll in Roll.objects.order_by("number").iterator()
    ]
