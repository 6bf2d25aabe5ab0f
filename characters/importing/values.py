"""What one cell says. Whatever is less than certain raises `Unclear`, with the likeliest meaning."""

import re
import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from characters.importing import words
from characters.importing.words import key
from characters.models import Skill
from characters.rule_fields import rating_field
from rules.spec import Counter, ImportWords, Spec
from rules.values import Number

MONTHS = ["янв jan", "фев feb", "мар mar", "апр apr", "май мая may", "июн jun", "июл jul", "авг aug", "сен sep"]
MONTHS += ["окт oct", "ноя nov", "дек dec"]
WHOLE = r"\+?(\d{1,9})(?:[.,]00?)?"  # 1.000 may be a thousand
PAIR = re.compile(rf"{WHOLE} ?(?:[/\\⁄]|из|of) ?{WHOLE}")
UNCOMPUTED = "#="  # starts the cell of a formula whose value was not saved
ERROR = re.compile(r"#(?:[A-ZА-Я/0]{3,8}[!?]|N/A|Н/Д|#{2,})|(?:Err|Ошибка):\d{3}")
THOUSANDS = re.compile(r"(?<=\d)[,.'](?=\d{3}\b)")
BRACKETS = re.compile(r"\([^()]*\)")


class Unclear(Exception):
    def __init__(self, reason: str, suggestion: str = "") -> None:
        super().__init__(reason)
        self.suggestion = suggestion


def is_broken(text: str) -> bool:
    return text.startswith(UNCOMPUTED) or ERROR.fullmatch(text) is not None


def require_unbroken(text: str) -> None:
    if text.startswith(UNCOMPUTED):
        raise Unclear(_("This formula was saved without its value. Type the value."))
    if is_broken(text):
        raise Unclear(_("The spreadsheet has an error here. Type the value."))


def plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).removeprefix("'")


def is_nothing(text: str) -> bool:
    return not text.strip("-–—−_. ") or key(text) in words.NOTHING


def is_numeric(text: str) -> bool:
    """Whether it starts as a number or a die does, readable or not."""
    return is_broken(text) or (len(text) < 40 and re.match(r"\W*(?:[dдкk] ?)?\d", plain(text)) is not None)


def is_pair(text: str) -> bool:
    return PAIR.fullmatch(plain(text)) is not None


def numbers_in(text: str) -> list[int]:
    """Those outside brackets, if there are any. The 1 of 1d8 is not one."""
    bare = re.sub(r"\b1(?=[dдкk]\d)", "", plain(text[:100]))
    return [int(each) for each in re.findall(r"\d+", BRACKETS.sub("", bare)) or re.findall(r"\d+", bare)]


def undated(text: str) -> tuple[int, int] | None:
    """The two numbers that a spreadsheet took for a date: 9/20 becomes «сен.20» or 2020-09-01."""
    text = plain(text[:40])
    if iso := re.match(r"(\d{4})-(\d\d)-(\d\d)", text):
        year, month, day = map(int, iso.groups())
    elif full := re.match(r"(\d\d?)[./](\d\d?)[./](\d{4})", text):
        day, month, year = map(int, full.groups())
    elif named := re.fullmatch(r"(\d\d?)?[-. ]*([^\W\d]{3})[^\W\d]*[-. ]*(\d\d?)?", text):
        month = next((number for number, names in enumerate(MONTHS, 1) if named[2] in names.split()), 0)
        if not month or not (named[1] or named[3]):
            return None
        year, day = 0, int(named[1] or named[3])
    else:
        return None
    first, second = sorted((month, year % 100 if day == 1 and year else day))
    return first, second


def _accepts(field: forms.Field, number: int) -> bool:
    try:
        field.clean(str(number))
    except forms.ValidationError:
        return False
    return True


def read_rating(text: str, skill: Skill | None, spec: Spec) -> int:
    field = rating_field(spec, skill)
    is_number = skill is not None and isinstance(spec.skills.rating_of(skill.kind), Number)  # beside dice, in own rules
    written = re.fullmatch(ImportWords.rating if is_number else spec.import_words.rating, plain(text))
    if written and _accepts(field, number := int(written["number"])):
        return number
    if written:
        near = [each for each in (number - 1, number + 1) if _accepts(field, each)]
        reason = _("This rule system has no such rating here.")
        raise Unclear(reason, spec.skills.show(near[0]) if near else "")
    numbers = [each for each in numbers_in(text) if each and _accepts(field, each)]
    likeliest = numbers[-1:] if re.search("[→⇒>]", text) else numbers[:1]
    raise Unclear(_("This is not one plain rating."), "".join(map(spec.skills.show, likeliest)))


def read_number(text: str, field: forms.Field) -> int:
    if not (whole := re.fullmatch(WHOLE, re.sub(r"(?<=\d) (?=\d{3}\b)", "", plain(text)))):
        likeliest = [str(each) for each in numbers_in(THOUSANDS.sub("", text)) if _accepts(field, each)]
        raise Unclear(_("This is not one whole number."), "".join(likeliest[:1]))
    try:
        return int(field.clean(whole[1]))
    except forms.ValidationError as error:
        raise Unclear(error.messages[0]) from None


def read_switch(text: str) -> bool:
    word = key(text) or text.replace("\ufe0f", "")
    if word not in words.YES | words.NO:
        raise Unclear(_("This is neither yes nor no."))
    return word in words.YES


def read_counter(text: str, counter: Counter, fields: dict[str, forms.Field], *, alone: bool) -> dict[str, Any]:
    """`alone` says that no other line gives the maximum, so a lone number is one."""
    if dated := undated(text):
        raise Unclear(_("The spreadsheet turned two numbers into a date."), "{}/{}".format(*dated))
    if pair := PAIR.fullmatch(plain(text)):
        current, maximum = read_number(pair[1], fields[counter.key]), read_number(pair[2], fields[counter.maximum])
        if current > maximum:
            raise Unclear(_("The current value is above the maximum."), f"{maximum}/{maximum}")
        return {counter.key: current, counter.maximum: maximum}
    if not re.fullmatch(WHOLE, plain(text)):
        likeliest = "/".join(map(str, numbers_in(text)[:2]))
        raise Unclear(_("This is neither a number nor a pair such as 9/20."), likeliest)
    current = read_number(text, fields[counter.key])
    return {counter.maximum if alone and counter.starts_full and current > 0 else counter.key: current}


def list_items(text: str) -> list[tuple[str, str, str]]:
    """«Готовка d10, Язык (имперский, эльфийский) 8» as each item's whole text, name and value."""
    items = []
    for part in re.findall(r"(?:\([^()\n]*\)|[^,;\n])+", text):
        if is_nothing(item := part.strip(" .•·-\t")):
            continue
        short = " ".join(item.split()) if len(item) <= words.LONGEST_LABEL else ""
        found = re.fullmatch(
            r"(?P<name>.*?[^\W\d].*?)(?:[ :=–—]|- )+(?P<value>[-+]?(?:[dдкk] ?)?\d.*)", short, re.I
        ) or re.fullmatch(r"(?P<name>.+?) ?\((?P<value>\+?\w{0,2}\d+)\)", short)
        found = found or re.fullmatch(r"(?P<value>\+?\w{0,2}\d+) (?P<name>.+)", short)
        items.append((item, found["name"].rstrip(" -"), found["value"]) if found else (item, item, "?"))
    return items
