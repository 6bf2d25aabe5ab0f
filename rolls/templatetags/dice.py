from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from rolls.receipts.schema import Die

register = template.Library()

# Where each drawing's number stands: x, y, and its size for one digit.
LABELS = {0: (50, 64, 46), 4: (45, 77, 46), 6: (42.5, 73, 52), 8: (50, 65, 47), 10: (50, 63, 46), 12: (50, 64, 46)}


@register.simple_tag
def die(sides: int, face: int | None = None, look: str = "", remark: str = "") -> SafeString:
    """With no face, the die shows its own number of sides. An unusual die is drawn as a d12."""
    shape = sides if sides in LABELS else 12
    number = sides if face is None else face
    x, y, size = LABELS[shape]
    shrink = (len(str(number)) - 1) * 8
    label = f"d{sides}" if face is None or not sides else f"d{sides}: {face} {remark}".strip()
    return format_html(
        '<svg class="die {}" viewBox="0 0 100 100" role="img" aria-label="{}">'
        '<use href="#d{}"/><text x="{}" y="{}" font-size="{}">{}</text></svg>',
        look if sides else "die--zero", label, shape, x, y - shrink // 4, size - shrink, number,
    )  # fmt: skip


@register.simple_tag
def thrown(each: Die) -> SafeString:
    if each["source"] == "fixed":
        return die(each["sides"], each["face"], "die--ghost", _("not rolled"))
    if not each["kept"]:
        return die(each["sides"], each["face"], "die--dropped", _("dropped"))
    return die(each["sides"], each["face"])
