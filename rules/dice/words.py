"""A formula read back in words, since dialects of the notation disagree."""

from collections.abc import Iterator

from rules.dice.formulas import Formula, Hits, Term
from rules.words import Counted, Words

DICE = Counted("{} dice {}", "{} куб {}", "{} куба {}", "{} кубов {}")
ONE_DIE = Words("{} die {}", "{} куб {}")
FATE = Words("(Fate: −1, 0 or +1)", "Fate (−1, 0 или +1)")
EXPLODES = Words("each {} brings another throw", "каждая грань {} даёт ещё бросок")
HIGHEST = Counted("keep the highest {}", "оставить {} наибольший", "оставить {} наибольших", "оставить {} наибольших")
LOWEST = Counted("keep the lowest {}", "оставить {} наименьший", "оставить {} наименьших", "оставить {} наименьших")
AT_LEAST = Words("count the faces of {} or more", "сосчитать грани от {} и выше")
AT_MOST = Words("count the faces of {} or less", "сосчитать грани от {} и ниже")
EXACTLY = Words("count the faces of exactly {}", "сосчитать грани, равные {}")
TIMES = Words("multiply by {}", "умножить на {}")
PLUS, MINUS = Words("plus {}", "плюс {}"), Words("minus {}", "минус {}")


def in_words(formula: Formula, language: str) -> str:
    parts = [(term.factor, ", ".join(_clauses(term, language))) for term in formula.terms]
    if formula.bonus:
        parts.append((formula.bonus, str(abs(formula.bonus))))
    return "; ".join(
        text if sign > 0 and not place else (PLUS if sign > 0 else MINUS).of(language).format(text)
        for place, (sign, text) in enumerate(parts)
    )


def _clauses(term: Term, language: str) -> Iterator[str]:
    dice = ONE_DIE if term.count == 1 else DICE
    yield dice.of(language, term.count).format(term.count, FATE.of(language) if term.is_fate else term.die_name)
    if term.explodes:
        yield EXPLODES.of(language).format(term.sides)
    if keep := term.keep:
        yield (LOWEST if keep.is_lowest else HIGHEST).of(language, keep.count).format(keep.count)
    if term.hits:
        words, face = _counting(term.hits, term.sides)
        yield words.of(language).format(face)
    if abs(term.factor) > 1:
        yield TIMES.of(language).format(abs(term.factor))


def _counting(hits: Hits, sides: int) -> tuple[Words, int]:
    if hits.least == hits.most:
        return EXACTLY, hits.least
    return (AT_LEAST, hits.least) if hits.most == sides else (AT_MOST, hits.most)
