"""Rule systems as pure code: no Django, clock, randomness or current language."""

from rules.d10.system import D10
from rules.step.system import Step
from rules.system import System

SYSTEMS: dict[str, type[System]] = {system.spec.key: system for system in (D10, Step)}
