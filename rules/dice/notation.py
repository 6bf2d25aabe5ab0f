"""Reads formulas as people type them: `2к6 + 1`, `4d6kh3`, `8d10>=6`, `(2d6+6)*5`, `d6! fire`."""

import re
from dataclasses import replace

from rules.dice.formulas import FATE_SIDES, Formula, Hits, Keep, Term

MAX_LENGTH = 60
MAX_DICE = 30
MAX_SIDES = 1000
MAX_EXPLODING_SIDES = 100
MAX_BONUS = 9999
MAX_FACTOR = 1000
MAX_TOTAL = 10**6  # the biggest number that a receipt holds

_LETTER = r"[^\W\d_]"
TIMES = r"[*×·xх]"
# `k` before the sides is a die, as in 2k6, and after them it keeps. Apart from its dice, к4 or d4 is another die.
DICE = rf"""
    (?:(?P<count>[0-9]+)\s*)? [dдкk] \s* (?P<sides>[0-9]+ | % | [fф](?!(?![xхk]|d[hl]){_LETTER}))
    (?P<explodes>\s*!)?
    (?: (?P<choice>\s*[kкd][hl](?!{_LETTER}) | (?:\s*k|[кd])(?=[0-9])) (?:\s*(?P<chosen>[0-9]+))? )?
    (?: \s* (?P<relation>>=|<=|=>|=<|[><=≥≤]) \s* (?P<face>[0-9]+) )?
"""
_DICE = re.compile(DICE, re.IGNORECASE | re.VERBOSE)
_NUMBER = re.compile("[0-9]+")
_SIGN = re.compile(r"\+\s*[-−–—]|[-+−–—]")
_TIMES = re.compile(rf"{TIMES}(?=\s*[0-9(])|[*×·]", re.IGNORECASE)
_DASH_BEFORE_WORD = re.compile(rf"\s+[-–—]\s+(?={_LETTER})")
_OPEN, _CLOSE = re.compile(r"\("), re.compile(r"\)")
_LABEL = re.compile(rf"\s*\[(.*)\]|\s+\((.*)\)|\s+[«\"“](.*)[»\"”]|(?:\s*[-–—:,]\s*|\s+)({_LETTER}.*)", re.DOTALL)
# More dice, arithmetic or another dialect's option. To take it for a label would be to roll something else.
_NO_LABEL = re.compile(
    rf"(?<!{_LETTER})[dдкk]\s*[0-9%]|(?:[+*×/<>=≥≤]|(?<!{_LETTER})[-−–—xх])\s*[0-9]|^[a-z]{{1,3}}[0-9!]", re.IGNORECASE
)


class NotationError(ValueError):
    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


def parse(text: str) -> Formula:
    """A formula and nothing else."""
    formula, rest = _read(text)
    _require(not rest, "unreadable")
    return _checked(formula)


def parse_labelled(text: str) -> tuple[Formula, str]:
    """A formula and the words after it. Whatever follows a # is a label."""
    text, _, comment = text.partition("#")
    formula, rest = _read(text)
    label = ""
    if rest:
        found = _LABEL.fullmatch(rest)
        if found is None:
            raise NotationError("too_long" if len(text) > MAX_LENGTH else "unreadable")
        label = "".join(found.groups(""))
        _require(not _NO_LABEL.search(label), "label")
    return _checked(formula), " ".join(f"{label} {comment}".split())


def _require(holds: object, code: str) -> None:
    if not holds:
        raise NotationError(code)


def _read(text: str) -> tuple[Formula, str]:
    reader = _Reader(text.strip())
    return reader.sum(), reader.text[reader.at :]


class _Reader:
    """A sum of products of dice, numbers and bracketed sums. Brackets are multiplied out as they are read."""

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, len(self.text) - len(self.text[self.at :].lstrip()))
        if found:
            self.at = found.end()
            _require(self.at <= MAX_LENGTH, "too_long")
        return found

    def sum(self) -> Formula:
        parts = [self.product(self.take(_SIGN))]
        while not self.is_at_label() and (sign := self.take(_SIGN)):
            parts.append(self.product(sign))
        return Formula(tuple(term for part in parts for term in part.terms), sum(part.bonus for part in parts))

    def is_at_label(self) -> bool:
        """A dash before a word is no minus."""
        dash = _DASH_BEFORE_WORD.match(self.text, self.at)
        return dash is not None and not _DICE.match(self.text, dash.end())

    def product(self, sign: re.Match[str] | None) -> Formula:
        product = _times(self.atom(), -1 if sign and sign[0] != "+" else 1)
        while self.take(_TIMES):
            other = self.atom()
            _require(not (product.terms and other.terms), "dice_by_dice")
            product = _times(other, product.bonus) if other.terms else _times(product, other.bonus)
        return product

    def atom(self) -> Formula:
        if dice := self.take(_DICE):
            return Formula((_term(dice),))
        if number := self.take(_NUMBER):
            return Formula((), int(number[0]))
        _require(self.take(_OPEN), "unreadable")
        inner = self.sum()
        _require(self.take(_CLOSE), "unreadable")
        return inner


def _times(formula: Formula, factor: int) -> Formula:
    return Formula(tuple(replace(term, factor=term.factor * factor) for term in formula.terms), formula.bonus * factor)


def _term(found: re.Match[str]) -> Term:
    count, written = int(found["count"] or 1), found["sides"]
    is_fate = written.isalpha()
    sides = FATE_SIDES if is_fate else 100 if written == "%" else int(written)
    _require(count, "no_dice")
    _require(2 <= sides <= MAX_SIDES, "sides")
    _require(not (is_fate and (found["explodes"] or found["relation"])), "fate")
    _require(not (found["choice"] and found["relation"]), "keep_and_count")
    _require(sides <= MAX_EXPLODING_SIDES or not found["explodes"], "exploding_sides")
    return Term(
        count,
        sides,
        is_fate=is_fate,
        explodes=bool(found["explodes"]),
        keep=_keep(found["choice"].strip().casefold(), int(found["chosen"] or 1), count) if found["choice"] else None,
        hits=_hits(found["relation"], int(found["face"]), sides) if found["relation"] else None,
    )


def _keep(choice: str, chosen: int, count: int) -> Keep:
    """To drop the lowest is to keep the highest."""
    drops = choice.startswith("d")
    keep = Keep(count - chosen, choice.endswith("h")) if drops else Keep(chosen, choice.endswith("l"))
    _require(1 <= keep.count <= count, "keep")
    return keep


def _hits(relation: str, face: int, sides: int) -> Hits:
    gap = int(relation in ("<", ">"))
    least = 1 if {"<", "≤"} & set(relation) else max(1, face + gap)
    most = sides if {">", "≥"} & set(relation) else min(sides, face - gap)
    _require(least <= most, "no_hits")
    return Hits(least, most)


def _checked(formula: Formula) -> Formula:
    _require(formula.terms, "no_dice")
    _require(sum(term.count for term in formula.terms) <= MAX_DICE, "too_many_dice")
    _require(all(1 <= abs(term.factor) <= MAX_FACTOR for term in formula.terms), "factor")
    _require(abs(formula.bonus) <= MAX_BONUS, "bonus")
    reach = sum(term.count * term.sides * (term.die.explosions + 1) * abs(term.factor) for term in formula.terms)
    _require(reach + abs(formula.bonus) <= MAX_TOTAL, "total")
    _require(len(str(formula)) <= MAX_LENGTH, "too_long")  # what is stored must parse again
    return formula
