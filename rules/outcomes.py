"""A system names its own outcomes. Colours, statistics and "the chance" read only their tones."""

from dataclasses import dataclass
from enum import StrEnum

from rules.words import Words


class Tone(StrEnum):
    """From the best to the worst."""

    CRIT_SUCCESS = "crit_success"
    SUCCESS = "success"
    PARTIAL = "partial"
    FAILURE = "failure"
    CRIT_FAILURE = "crit_failure"
    NEUTRAL = "value"


PASSING = frozenset({Tone.CRIT_SUCCESS, Tone.SUCCESS, Tone.PARTIAL})
FAILING = frozenset({Tone.FAILURE, Tone.CRIT_FAILURE})
TONE_NAMES = {
    Tone.CRIT_SUCCESS: Words("Critical success", "КритУспех"),
    Tone.SUCCESS: Words("Success", "Успех"),
    Tone.PARTIAL: Words("Partial success", "Успех с ценой"),
    Tone.FAILURE: Words("Failure", "Провал"),
    Tone.CRIT_FAILURE: Words("Critical failure", "КритНеудача"),
    Tone.NEUTRAL: Words("Rolled", "Результат"),
}


@dataclass(frozen=True)
class NamedOutcome:
    name: Words
    tone: Tone


def plain_outcomes(*tones: Tone) -> dict[str, NamedOutcome]:
    """For a system whose outcomes have no names of their own."""
    return {tone.value: NamedOutcome(TONE_NAMES[tone], tone) for tone in tones}
