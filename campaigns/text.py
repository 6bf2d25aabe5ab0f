import unicodedata


def fold(text: str) -> str:
    """A key for search, order and uniqueness that ignores case, ё/е, asterisks and spacing.

    SQLite folds only ASCII and PostgreSQL follows its locale, so keys are made here and stored.
    """
    plain = unicodedata.normalize("NFKC", text).casefold().replace("ё", "е").replace("*", "")
    return " ".join(plain.split())


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
