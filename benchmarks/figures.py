import math
import statistics
import sys
from collections.abc import Sequence
from typing import Any

Figures = dict[str, Any]


def spread(seconds: Sequence[float]) -> Figures:
    """The p99 is by nearest rank, so of fewer than 100 samples it is the slowest."""
    p99 = sorted(seconds)[math.ceil(len(seconds) * 0.99) - 1]
    median = statistics.median(seconds)
    return {"median_ms": round(median * 1000, 2), "p99_ms": round(p99 * 1000, 2), "samples": len(seconds)}


def ratio(these: Sequence[float], those: Sequence[float]) -> float:
    return round(statistics.median(these) / statistics.median(those), 2)


def progress(step: str) -> None:
    print(step, file=sys.stderr, flush=True)
