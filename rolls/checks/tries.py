"""The same check again within minutes is marked, so that no one fishes for a better roll unnoticed."""

from collections import Counter
from datetime import timedelta
from typing import Any

from django.utils import timezone

from campaigns import visibility
from campaigns.models import Secrecy
from campaigns.viewer import Viewer
from rolls.models import Roll
from rolls.state import ROLL_FACTS

SAME_TRY = timedelta(minutes=5)
MAX_TRIES = 19  # counted; after that the mark stays at 20


def count_tries(roll: Roll) -> list[int]:
    """Which try this is to the table, to whoever rolled, and to the GM: each counts only the rolls they know of."""
    recent = Roll.objects.filter(
        character=roll.character,
        created_at__gte=timezone.now() - SAME_TRY,
        skill=roll.skill,
        round=roll.round,
        voided=False,
    )
    tries: Counter[Any] = Counter(recent.order_by("-created_at").values_list(*ROLL_FACTS, named=True)[:MAX_TRIES])
    table, insider = Viewer(roll.campaign), Viewer(roll.campaign, roll.insider)
    known = {
        Secrecy.TABLE: sum(count for each, count in tries.items() if visibility.roll_parts(table, each)),
        Secrecy.OWNER: sum(count for each, count in tries.items() if visibility.roll_parts(insider, each)),
        Secrecy.GM: tries.total(),
    }
    return [known[secrecy] + 1 for secrecy in Secrecy]
