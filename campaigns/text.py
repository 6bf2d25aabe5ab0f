import re
import unicodedata

COPY_NUMBER = re.compile(r" ([0-9]{1,2})$")
LETTER = re.compile(r"[^\W_]")
FLAG_OR_SIGN = re.compile(r"[\U0001f1e6-\U0001f1ff]{2}|\S")  # a flag is two code points


def fold(text: str) -> str:
    """A key for search, order and uniqueness that ignores case, ё/е, asterisks and spacing.

    SQLite folds only ASCII and PostgreSQL follows its locale, so keys are made here and stored.
    """
    plain = unicodedata.normalize("NFKC", text).casefold().replace("ё", "е").replace("*", "")
    return " ".join(plain.split())


def initial(name: str) -> str:
    """The first letter or digit, past any quote mark or emoji. A name with none gives its first sign."""
    name = unicodedata.normalize("NFC", name)
    found = LETTER.search(name) or FLAG_OR_SIGN.search(name)
    return found[0].title() if found else ""


def monogram(name: str) -> str:
    """What a crest shows. Copies of one NPC keep their numbers: "Wolf 2" is W2."""
    number = COPY_NUMBER.search(name)
    return initial(name) + (number[1] if number else "")
