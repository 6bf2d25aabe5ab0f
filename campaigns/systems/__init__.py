"""What a rule system adds to a campaign: its name and its table rules."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from django import forms

import rules

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class CampaignSystem:
    label: "StrOrPromise"
    summary: "StrOrPromise"

    def rule_fields(self) -> dict[str, forms.Field]:
        """Settings for what the rulebook leaves open."""
        return {}

    def default_rules(self) -> dict[str, Any]:
        return {name: field.initial for name, field in self.rule_fields().items()}


def load_system(package: str, key: str) -> Any:
    if key not in rules.SYSTEMS:
        raise LookupError(f"No rule system is registered as {key!r}")
    return import_module(f"{package}.{key}").system


def system_of(key: str) -> CampaignSystem:
    system: CampaignSystem = load_system(__name__, key)
    return system


def system_choices() -> list[tuple[str, "StrOrPromise"]]:
    return [(key, system_of(key).label) for key in rules.SYSTEMS]
