"""Damage as free text, such as «меч - 1d8+1» or «лук 1d8, нож 1d4», read into named rolls."""

import re
from dataclasses import dataclass, field

from rules.dice import notation

_FLAGS = re.IGNORECASE | re.VERBOSE
_DASH = "[-−–—]"
_DICE = re.sub(r"\(\?P<\w+>", "(?:", notation.DICE)
_ATOM = rf"(?:{_DICE}|[0-9]+)"
_OPERATOR = rf"\s*(?:\+\s*{_DASH}|\+|{_DASH}|{notation.TIMES})\s*"
_CHAIN = rf"{_DICE}(?:{_OPERATOR}{_ATOM})*"
# A number that is part of the name (меч +1, АК-47) starts no formula, and neither does one before a spaced dash.
_START = rf"(?<!\w)(?!(?<=\+)[0-9]+\s)(?!(?<=\S{_DASH})[0-9]+\s)"
_LEAD = rf"[0-9]+(?:\s*[+*×]\s*|{_DASH}|[xх])"
_FORMULA = re.compile(
    rf"""
    (?:[0-9]+\s*{notation.TIMES}\s*)\((?:{_LEAD})?{_CHAIN}\)(?:{_OPERATOR}{_ATOM})*
    | \((?:{_LEAD})?{_CHAIN}\)(?:{_OPERATOR}{_ATOM})+
    | {_START}(?:{_LEAD})*{_CHAIN}
    | (?<=[^\W\d])(?=[0-9]+[dдкk][0-9]){_CHAIN}  # меч1d8
    """,
    _FLAGS,
)
_BETWEEN_ROLLS = re.compile(r"[,;/|]|\.\s|\b(?:или|либо|or)\b|\((?![^()]*\))|^\s*(?:и|and)\b", _FLAGS)
_LATE_BONUS = re.compile(r"\s(\+\s*[0-9]+)\s*$")
# Each of these has another fair reading: a count apart from its die, a minus or a dash, a multiplier or a quantity.
_AMBIGUOUS = re.compile(rf"^[0-9]+\s+[dдкk]|\s[xх]\s*[0-9]|^[0-9]+{_DASH}", _FLAGS)
_AMBIGUOUS_BEFORE = re.compile(rf"(?:^|\s){_DASH}$|(?:^|\s)[0-9]+\s*{_DASH}\s*$|[0-9]\s*\+\s*$")
_ARITHMETIC = re.compile(rf"[0-9+*×]|{_DASH}\S")
_PUNCTUATION = " -−–—:=,;/|.•*+"


@dataclass(frozen=True)
class NamedRoll:
    name: str  # may be blank, and is as long as it was typed
    formula: str  # in its canonical spelling; blank if there is none that can be rolled
    text: str  # its own part of the line
    line: str  # the whole line, as typed
    is_doubtful: bool = False


@dataclass
class _Draft:
    name: str
    formula: str
    text: str
    is_doubtful: bool = False
    remarks: list[str] = field(default_factory=list)

    def remark(self, words: str) -> None:
        """Words after the dice. A sum among them is more than a remark."""
        self.text += words
        if bonus := _LATE_BONUS.search(words):
            self.formula, words, self.is_doubtful = self.formula + bonus[1], words[: bonus.start()], True
        after_dash = bool(_tidy(words) and re.search(rf"\s{_DASH}\s+[0-9]+$", self.formula))  # лук 1d8 - 30 шагов
        self.is_doubtful |= after_dash or bool(_ARITHMETIC.search(words))
        self.remarks.append(_tidy(words))

    def add(self, gap: str, formula: str) -> None:
        text = self.text + gap + formula
        self.remark(gap.rstrip().removesuffix("+"))
        self.text, self.formula = text, f"{self.formula}+{formula}"

    def finished(self, line: str) -> NamedRoll:
        remarks = ", ".join(remark.strip("()[]") for remark in self.remarks if remark)
        name = f"{self.name} ({remarks})" if self.name and remarks else self.name or remarks
        try:
            return NamedRoll(name, str(notation.parse(self.formula)), self.text.strip(), line, self.is_doubtful)
        except notation.NotationError:
            return NamedRoll(name or self.text.strip(), "", self.text.strip(), line, is_doubtful=True)


def read_lines(text: str) -> list[NamedRoll]:
    """Every line that is not blank gives at least one roll."""
    return [roll for line in text.splitlines() if line.strip() for roll in _read_line(line.strip())]


def _read_line(line: str) -> list[NamedRoll]:
    spaced = " ".join(line.split())
    formulas, gaps = _FORMULA.findall(spaced), _FORMULA.split(spaced)
    if not formulas:
        return [NamedRoll(spaced, "", spaced, line, is_doubtful=True)]
    drafts = [_draft(gaps[0], formulas[0])]
    names_follow = not drafts[0].name
    for gap, formula in zip(gaps[1:], formulas[1:], strict=False):
        last, parts = drafts[-1], _BETWEEN_ROLLS.split(gap, maxsplit=1)
        is_divided = len(parts) > 1
        # меч 1d8 огонь + 1d6, or меч 1d8 + огонь 1d6
        if gap.rstrip().endswith("+") or (not is_divided and re.search(r"\+(?!\s*[0-9])", gap)):
            last.add(gap, formula)
        else:
            remark, name = parts if is_divided else (gap, "") if names_follow else ("", gap)
            last.remark(remark)
            draft = _draft(name, formula)
            draft.is_doubtful |= not is_divided or "(" in gap.rpartition(")")[2]
            if not names_follow:
                draft.name = draft.name or last.name  # меч 1d8/1d10
            drafts.append(draft)
    drafts[-1].remark(gaps[-1])
    return [draft.finished(line) for draft in drafts]


def _draft(before: str, formula: str) -> _Draft:
    is_doubtful = bool(_AMBIGUOUS.search(formula) or _AMBIGUOUS_BEFORE.search(before))
    return _Draft(_tidy(before), formula, before + formula, is_doubtful)


def _tidy(words: str) -> str:
    """Without the punctuation, and the halves of brackets, that stood between these words and the dice."""
    words = re.sub(r"^[\s)\]]+|[\s(\[]+$", "", words)
    if words.count(")") > words.count("("):
        words = words.rstrip(_PUNCTUATION).removesuffix(")")
    words = words.rstrip(_PUNCTUATION)
    return words if re.match(r"\+[0-9]", words) else words.lstrip(_PUNCTUATION)
