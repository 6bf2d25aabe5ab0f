from collections.abc import Sequence

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy

from rolls.receipts.schema import Die

register = template.Library()

# Where each drawing's number stands: x, y, and its size for one digit.
LABELS = {
    0: (50, 64, 46),
    4: (45, 77, 46),
    6: (42.5, 73, 52),
    8: (50, 65, 47),
    10: (50, 63, 46),
    12: (50, 64, 46),
    20: (50, 66, 44),
}
BORROWED_SHAPES = {2: 0, 3: 6, 100: 10}  # any other unusual die is drawn as a d12
FATE_FACES = {1: "−", 2: "0", 3: "+"}
REMARKS = {
    "ghost": gettext_lazy("not rolled"),
    "dropped": gettext_lazy("dropped"),
    "hit": gettext_lazy("counts as a hit"),
    "exploded": gettext_lazy("exploded"),
    "second": gettext_lazy("second colour"),
}


def _drawing(sides: int, text: str, label: str, looks: Sequence[str]) -> SafeString:
    shape = sides if sides in LABELS else BORROWED_SHAPES.get(sides, 12)
    x, y, size = LABELS[shape]
    shrink = (len(text) - 1) * 6
    return format_html(
        '<svg class="die {}" viewBox="0 0 100 100" role="img" aria-label="{}">'
        '<use href="#d{}"/>{}<text x="{}" y="{}" font-size="{}">{}</text></svg>',
        " ".join(looks) if sides else "die--zero", label, shape,
        SafeString('<use href="#spark"/>' if "die--exploded" in looks else ""),
        x, y - shrink // 4, size - shrink, text,
    )  # fmt: skip


@register.simple_tag
def die(sides: int, face: int | None = None, look: str = "") -> SafeString:
    """With no face, the die shows its own number of sides."""
    label = f"d{sides}" if face is None or not sides else f"d{sides}: {face}"
    return _drawing(sides, str(sides if face is None else face), label, [look])


@register.filter
def face_of(each: Die) -> str:
    """In words, as in "d6: 4"."""
    name = "F" if _is_fate(each) else "%" if "tens" in each.get("marks", ()) else each["sides"]
    return f"d{name}: {_face(each)}"


def in_words(each: Die) -> str:
    """With what became of it, as in "d6: 4 dropped"."""
    remarks = ", ".join(str(REMARKS[mark]) for mark in _marks(each) if mark in REMARKS)
    return f"{face_of(each)} {remarks}".strip() if each["sides"] else "d0"


@register.simple_tag
def thrown(each: Die) -> SafeString:
    return _drawing(each["sides"], _face(each), in_words(each), [f"die--{mark}" for mark in _marks(each)])


def _marks(each: Die) -> list[str]:
    state = ["ghost"] if each["source"] == "fixed" else [] if each["kept"] else ["dropped"]
    return [*each.get("marks", ()), *state]


def _is_fate(each: Die) -> bool:
    return "fate" in each.get("marks", ()) and each["face"] in FATE_FACES


def _face(each: Die) -> str:
    face, marks = each["face"], each.get("marks", ())
    if "tens" in marks:
        return f"{face - 1}0"
    return FATE_FACES[face] if _is_fate(each) else str(face % 10 if "units" in marks else face)
