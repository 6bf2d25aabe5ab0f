"""Where the marks of each chart stand. Widths are percentages, so a chart fills any screen and its text keeps its size.

Coordinates are strings, because a template would write a float with a Russian comma.
"""

from dataclasses import dataclass

from rolls.history.figures import Faces, Wagers

MARGIN = 1.3  # room beyond the farthest mark, for its label
BASELINE, PLOT_HEIGHT = 108, 100  # pixels, as in faces.html
BAR_SHARE = 0.64


def _percent(share: float) -> str:
    return f"{100 * share:.1f}%"


@dataclass(frozen=True)
class WagersChart:
    wagers: Wagers
    low: str
    high: str
    width: str
    actual: str


def wagers_chart(wagers: Wagers) -> WagersChart:
    """The promised number is always in the middle, so that the lines can be compared at a glance."""
    low, high = wagers.fair_range
    middle = wagers.trials.expected
    reach = MARGIN * max(1, *(abs(mark - middle) for mark in (low, high, wagers.successes)))
    left, right, actual = (0.5 + (mark - middle) / reach / 2 for mark in (low, high, wagers.successes))
    return WagersChart(wagers, _percent(left), _percent(right), _percent(right - left), _percent(actual))


@dataclass(frozen=True)
class Bar:
    face: int
    count: int
    strays: bool
    left: str
    middle: str
    top: int
    height: int


@dataclass(frozen=True)
class FacesChart:
    faces: Faces
    bars: list[Bar]
    bar_width: str
    band_top: int
    band_height: int


def faces_chart(faces: Faces) -> FacesChart:
    low, high = faces.fair_range
    scale = PLOT_HEIGHT / max(high, *faces.counts)
    bars = [
        Bar(
            face=face,
            count=count,
            strays=face in faces.strays,
            left=_percent((face - 0.5 - BAR_SHARE / 2) / faces.sides),
            middle=_percent((face - 0.5) / faces.sides),
            top=BASELINE - round(count * scale),
            height=round(count * scale),
        )
        for face, count in enumerate(faces.counts, 1)
    ]
    top, bottom = round(high * scale), round(low * scale)
    return FacesChart(faces, bars, _percent(BAR_SHARE / faces.sides), BASELINE - top, top - bottom)
