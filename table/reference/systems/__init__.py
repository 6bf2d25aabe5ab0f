"""What a rule system adds to its rules page: a check to try, and its charts. A system may go without."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any

from django import forms

from campaigns.systems import load_system
from rules.checks import Check
from table.reference.charts import Chart


class Reference(ABC):
    @abstractmethod
    def trial_fields(self) -> dict[str, forms.Field]:
        """Beyond Advantages and Disadvantages. Their initial values are the check that the page opens with."""

    @abstractmethod
    def check(self, values: dict[str, Any], table_rules: dict[str, Any]) -> Check: ...

    @abstractmethod
    def caption(self, check: Any) -> str:
        """One line on what the check needs."""

    @abstractmethod
    def charts(self, check: Any) -> list[Chart]:
        """The same check with one thing varied in each."""

    def idle_fields(self, typed: Mapping[str, Any]) -> set[str]:
        """The numbers that mean nothing to this check. They are hidden, and keep what was typed."""
        return set()

    def tables(self) -> dict[str, Any]:
        """The rulebook's numbers, for the system's `rules.html`."""
        return {}


def reference_of(key: str) -> Reference | None:
    return load_system(__name__, key) if find_spec(f"{__name__}.{key}") else None
