"""Rule systems as pure code: no Django, clock, randomness or current language."""

from collections.abc import Mapping
from typing import Any

from rules.d10.system import D10
from rules.own.definition import Definition
from rules.own.system import OwnSystem
from rules.step.system import Step
from rules.system import System

SYSTEMS: dict[str, type[System]] = {system.spec.key: system for system in (D10, Step)}


def system_for(key: str, table_rules: Mapping[str, Any], definition: Mapping[str, Any] | None) -> System:
    """A rulebook, or a GM's own rules, whose definition was checked before it was stored."""
    return SYSTEMS[key](table_rules) if definition is None else OwnSystem(Definition.model_validate(definition))
