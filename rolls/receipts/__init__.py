"""A receipt is a roll as it was shown. Once stored it is never rewritten: an old format is upgraded in memory."""

from typing import Any, cast

from rolls.receipts import format1
from rolls.receipts.schema import FORMAT, Receipt


def load(stored: Any) -> Receipt:
    return cast(Receipt, stored) if stored["format"] == FORMAT else format1.upgraded(stored)
