"""What the last import knew, so that the next one asks nothing twice and changes only what the file has changed."""

from typing import Any

from campaigns.models import Campaign
from characters.importing.tables import Draft
from characters.models import Character, ImportMemory

MOST_ANSWERS = 3000
MOST_KEPT = 1000  # for one sheet

Kept = dict[str, Any]


class Memory:
    """A sheet's part has its name in the file, its fields, `item:<name>` for gear and `<field>:<label>` for notes."""

    def __init__(self, campaign: Campaign) -> None:
        rows = campaign.import_memories.values_list("character__uid", "kept") if campaign.pk else []
        self.sheets: dict[str | None, Kept] = dict(rows)
        self.answers = {id: str(answer) for id, answer in self.sheets.pop(None, {}).items()}
        self.names = {uid: str(kept.get("name", "")) for uid, kept in self.sheets.items() if uid}

    def of(self, draft: Draft) -> Kept:
        return self.sheets.get(draft.existing.uid, {}) if draft.existing else {}


def remember(campaign: Campaign, character: Character | None, kept: Kept) -> None:
    """Past the limit, the first go."""
    latest = dict(list(kept.items())[-(MOST_KEPT if character else MOST_ANSWERS) :])
    ImportMemory.objects.update_or_create(campaign=campaign, character=character, defaults={"kept": latest})
