"""The rules hold their words in both languages. These choose the reader's."""

from typing import TYPE_CHECKING

from django.utils.functional import lazy
from django.utils.translation import get_language

from rules.system import System
from rules.words import Names, Phrase, Words

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


def say(words: Words | None) -> str:
    return words.of(get_language() or "") if words else ""


_say_later = lazy(say, str)


def say_later(words: Words) -> "StrOrPromise":
    """Like `gettext_lazy`."""
    return _say_later(words)


def word(system: System, phrase: Phrase | None) -> str:
    return system.word(phrase, get_language() or "") if phrase else ""


def localized(names: Names) -> str:
    return names.get(get_language() or "") or names["ru"]
