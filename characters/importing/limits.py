from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaigns.refusals import Refusal
from characters.catalog import MAX_OWN_SKILLS

MB = 1024 * 1024


@dataclass(frozen=True)
class Limit:
    most: int
    message: Any
    unit: int = 1

    def check(self, amount: int) -> None:
        if amount > self.most:
            raise Refusal(self.message % {"limit": self.most // self.unit}, code="too_big")


UPLOAD = Limit(4 * MB, _("The file is too big: the limit is %(limit)d MB."), MB)
UNPACKED = Limit(20 * MB, _("The file is too big when unpacked: the limit is %(limit)d MB."), MB)
PARTS = Limit(1000, _("The file has too many parts: the limit is %(limit)d."))
ELEMENTS = Limit(1_000_000, _("The file has too many parts: the limit is %(limit)d."))
NESTING = Limit(50, _("The file's contents are nested too deeply: the limit is %(limit)d."))
TABS = Limit(50, _("Too many tabs: the limit is %(limit)d."))
TABLES = Limit(500, _("Too many tables: the limit is %(limit)d."))
BANDS = Limit(2000, _("Too many blank bands: the limit is %(limit)d."))
ROWS = Limit(2000, _("Too many rows: the limit is %(limit)d."))
COLUMNS = Limit(500, _("Too many columns: the limit is %(limit)d."))
CELLS = Limit(200_000, _("Too many cells, counting the empty ones between: the limit is %(limit)d."))
TEXT = Limit(500_000, _("Too much text: the limit of characters is %(limit)d."))
CHARACTERS = Limit(400, _("Too many characters in one import: the limit is %(limit)d."))
SKILLS = Limit(MAX_OWN_SKILLS, _("The limit of a campaign's own skills is %(limit)d."))
DOUBTS = Limit(3000, _("Too many doubts to be a party's table: the limit is %(limit)d."))
