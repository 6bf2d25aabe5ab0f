"""1.0.0's damage lines, such as «меч 1d8+1», as gear.

A migration and the reading of old campaign files both use this, so it is frozen, and imports nothing of ours. It knows
only the dice that 1.0.0 could roll. Every item keeps the text that it came from.
"""

import re
import secrets
from typing import Any

NAME_LENGTH = FORMULA_LENGTH = 60
MAX_DICE, MAX_SIDES, MAX_BONUS = 30, 1000, 9999

SPELLINGS = str.maketrans("кдk−–", "ddd--")
DIE = r"(?:[0-9]+ ?)?[dдкk][0-9]+"
# The number in «меч +1 d8» or «АК-47 d8» belongs to the name.
FORMULA = re.compile(
    rf"(?<!\w)(?!(?<=[+-])[0-9]+ )(?:[0-9]+ ?\+ ?)?{DIE}(?: ?[-+−–] ?(?:{DIE}|[0-9]+))*", re.IGNORECASE
)
TERM = re.compile(r"([+-])(?:([0-9]*)d)?([0-9]+)")
BETWEEN_ROLLS = re.compile(r"[,;/]| или | or ")
PUNCTUATION = " -−–—:=,;/.+()"


def gear_from(damage: str) -> list[dict[str, Any]]:
    lines = filter(None, map(str.strip, damage.splitlines()))
    return [_item(text, line) for line in lines for text in _rolls(line)]


def _rolls(line: str) -> list[str]:
    """«лук 1d8, нож 1d4» is two rolls, and «лук, длинный 1d8» one."""
    parts = [part.strip() for part in BETWEEN_ROLLS.split(line)]
    return parts if all(FORMULA.search(" ".join(part.split())) for part in parts) else [line]


def _item(text: str, line: str) -> dict[str, Any]:
    spaced = " ".join(text.split())
    formulas, (before, *after) = FORMULA.findall(spaced), FORMULA.split(spaced)
    is_one_sum = all("+" in gap for gap in after[:-1])  # меч 1d8 огонь + 1d6
    dice = _canonical("+".join(formulas if is_one_sum else formulas[:1]))
    remarks = ", ".join(filter(None, (gap.strip(PUNCTUATION) for gap in after)))
    name = before.strip(PUNCTUATION.replace(")", "")) or FORMULA.split(line)[0].strip(PUNCTUATION)
    name = f"{name} ({remarks})" if name and remarks else name or remarks
    if not (dice and is_one_sum and name):
        name = spaced
    is_doubtful = (
        not (dice and is_one_sum)
        or len(name) > NAME_LENGTH
        or re.search(r"[0-9] [dдкk]", "".join(formulas), re.IGNORECASE)  # 2 к6: a count, or a part of the name?
        or re.search(r"(?:^| )[-−–]$|[0-9] ?[-−–*×] ?$", before)  # меч -1d8: a dash, or a minus?
        or re.search(r"[0-9]", remarks)
    )
    item = {"name": name[:NAME_LENGTH], "damage": dice, "line": text, "is_doubtful": bool(is_doubtful)}
    return {"uid": secrets.token_hex(6)} | {key: value for key, value in item.items() if value}


def _canonical(formula: str) -> str:
    """Blank if it cannot be rolled."""
    groups, bonus = [], 0
    for term in TERM.finditer("+" + formula.lower().translate(SPELLINGS).replace(" ", "")):
        sign, count, number = term.groups()
        if count is None:
            bonus += int(sign + number)
        else:
            groups.append((int(sign + (count or "1")), int(number)))
    text = "".join(f"{count:+}d{sides}" for count, sides in groups).removeprefix("+") + (f"{bonus:+}" if bonus else "")
    is_sound = all(count and 2 <= sides <= MAX_SIDES for count, sides in groups) and abs(bonus) <= MAX_BONUS
    return (
        text if is_sound and sum(abs(count) for count, _ in groups) <= MAX_DICE and len(text) <= FORMULA_LENGTH else ""
    )
