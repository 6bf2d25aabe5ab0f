"""The catalogs that ship with Prival, one CSV file for each rule system."""

import csv

from django.db import transaction

import rules
from campaigns.text import fold
from characters.models import Skill


def shipped_skills(system: str) -> list[dict[str, str]]:
    path = rules.SYSTEMS[system].spec.skills.catalog
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines())) if path else []


@transaction.atomic
def load_catalogs() -> None:
    """Adds what is missing and touches nothing else, so an upgrade keeps an admin's edits."""
    present = set(Skill.objects.filter(campaign=None).values_list("system", "slug"))
    names = set(Skill.objects.filter(campaign=None).values_list("system", "sort_key"))
    for system in rules.SYSTEMS:
        for row in shipped_skills(system):
            if (system, row["slug"]) not in present and (system, fold(row["name_ru"])) not in names:
                takes_specialisations = row.pop("takes_specialisations", "") == "yes"
                Skill.objects.create(system=system, takes_specialisations=takes_specialisations, **row)
