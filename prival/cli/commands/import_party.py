import argparse
import json
import sys
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from campaigns.models import Campaign
from campaigns.refusals import Refusal
from campaigns.text import fold
from campaigns.viewer import Viewer
from characters.importing import limits
from characters.importing.files import read_tabs
from characters.importing.plan import Plan, PlannedSheet
from characters.importing.questions import Question
from characters.importing.reading import NO_CHARACTERS, Reading
from characters.importing.tabs import Tab
from characters.importing.writing import import_party
from characters.sheets import Ratings
from prival.server.startup import prepare_database


def run(options: argparse.Namespace) -> None:
    if options.dry_run and not options.system:
        raise CommandError("--dry-run needs --system.")
    try:
        with Path(options.file).open("rb") as file:
            tabs = read_tabs(file.read(limits.UPLOAD.most + 1))
        for tab in tabs:
            if tab.is_hidden:
                print(f"The hidden tab {tab.name!r} is left out.", file=sys.stderr)
        prepare_database()
        if options.dry_run:
            print(json.dumps(dry_run(tabs, options.system), ensure_ascii=False, indent=2))
        else:
            import_into(find_campaign(options.campaign, options.system), tabs)
    except Refusal as refusal:
        raise CommandError(f"{options.file}: {refusal}") from None


def first_guess(tabs: list[Tab], campaign: Campaign) -> Plan:
    plan = Plan(Reading(tabs, campaign))
    if plan.reading.is_empty:
        raise Refusal(str(NO_CHARACTERS), code="no_characters")
    return plan


def dry_run(tabs: list[Tab], system: str) -> dict[str, Any]:
    plan = first_guess(tabs, Campaign(system=system))
    doubts = plan.reading.questions.doubts
    return {
        "characters": [character_json(sheet, Ratings(plan.vocabulary, {}, {})) for sheet in plan.sheets],
        "doubts": [{"cell": each.cell.place, "text": each.cell.text, "reason": explained(each)} for each in doubts],
    }


def character_json(sheet: PlannedSheet, ratings: Ratings) -> dict[str, Any]:
    health = ratings.catalog.spec.health
    hit_points = [sheet.changes.get(name) for name in (health.key, health.maximum)] if health else [None, None]
    rated: dict[str, dict[str, int]] = {"attributes": {}, "skills": {}}
    for name, value in sheet.changes.items():
        if name.startswith("skill:") and (line := ratings.line(name.removeprefix("skill:"))):
            rated["attributes" if line.skill.is_attribute else "skills"][line.names["ru"]] = value
    return {"name": sheet.draft.name, "hit_points": hit_points, **rated}


def explained(doubt: Question) -> str:
    suggestion = doubt.answer_label or "Leave out"
    return f"{doubt.about}{': ' if doubt.about else ''}{doubt.reason} Suggestion: {suggestion}"


def find_campaign(wanted: str, system: str | None) -> Campaign:
    everything = list(Campaign.objects.all())
    found = [each for each in everything if each.uid == wanted]
    found = found or [each for each in everything if fold(each.name) == fold(wanted)]
    if len(found) != 1:
        listed = "".join(f"\n  {each.uid}  {each.name}" for each in found or everything)
        cause = "Several campaigns are named" if found else "There is no campaign"
        raise CommandError(f"{cause} {wanted!r}.{' Give one of these ids:' if listed else ''}{listed}")
    if system not in (None, found[0].system):
        raise CommandError(f"This campaign plays {found[0].system}, not {system}.")
    return found[0]


def import_into(campaign: Campaign, tabs: list[Tab]) -> None:
    if doubts := first_guess(tabs, campaign).reading.questions.doubts:
        listed = "".join(f"\n  {each.cell.place} {each.cell.text!r}: {explained(each)}" for each in doubts)
        raise CommandError(f"Nothing was imported. Correct these cells, or settle them on the import page:{listed}")
    seat = campaign.seats.filter(is_gm=True, removed=False).exclude(user=None).order_by("pk").first()
    if seat is None:
        raise CommandError("This campaign has no GM to import as.")
    for sheet in import_party(Viewer.at(seat), tabs, {}).sheets:
        print(
            f"{sheet.draft.name}: {'new' if not sheet.draft.existing else 'updated' if sheet.changes else 'unchanged'}"
        )
