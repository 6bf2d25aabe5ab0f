"""The table's own counters, such as gold: named once for a campaign, and kept on every sheet."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from campaigns import shapes
from campaigns.models import Campaign, Secrecy, new_uid
from rules.spec import Counter
from rules.words import Words

MAX_COUNTERS = 20  # with the retired ones, whose names a sheet's history still needs
MAX_COUNT = 999_999
NAME_LENGTH = 30
PREFIX = "count-"


class TableCounter(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")

    uid: Annotated[str, Field(pattern=r"^[0-9a-f]{12}$")] = Field(default_factory=new_uid)
    name: Annotated[shapes.Name, Field(max_length=NAME_LENGTH)]
    maximum: Annotated[int, Field(ge=1, le=MAX_COUNT)] | None = None
    secrecy: shapes.Level = Secrecy.TABLE.value
    retired: bool = False

    @property
    def key(self) -> str:
        """Its field on a sheet, and its word in an address."""
        return PREFIX + self.uid

    @property
    def as_the_rules_own(self) -> Counter:
        """Gold that is not there cannot be spent, while what has a maximum wears down to 0 as hit points do."""
        return Counter(self.key, Words.alike(self.name), is_spent=self.maximum is None)

    def within(self, value: int) -> int:
        return max(0, min(self.maximum or MAX_COUNT, value))


def counters_of(campaign: Campaign) -> dict[str, TableCounter]:
    """By key, the secret and the retired ones too."""
    counters = (TableCounter.model_construct(**each) for each in campaign.counters)
    return {counter.key: counter for counter in counters}
