import re

import polib
import pytest
from django.utils import translation

from prival.management.commands.messages import CATALOG

ENTRIES = polib.pofile(str(CATALOG))


def placeholders(text):
    return set(re.findall(r"%\(\w+\)\W?\w", text))


def test_every_entry_is_translated_with_the_same_placeholders():
    for entry in ENTRIES:
        assert entry.translated(), entry.msgid
        for russian in entry.msgstr_plural.values() or [entry.msgstr]:
            assert placeholders(russian) == placeholders(entry.msgid_plural or entry.msgid), entry.msgid


def test_every_plural_has_all_the_russian_forms():
    plurals = [entry for entry in ENTRIES if entry.msgid_plural]
    assert plurals
    assert {len(entry.msgstr_plural) for entry in plurals} == {4}


@pytest.mark.parametrize(("count", "form"), [(1, 0), (2, 1), (5, 2), (11, 2), (21, 0), (22, 1)])
def test_a_count_picks_its_form(count, form):
    entry = next(entry for entry in ENTRIES if entry.msgid_plural and len(set(entry.msgstr_plural.values())) > 2)
    with translation.override("ru"):
        assert translation.ngettext(entry.msgid, entry.msgid_plural, count) == entry.msgstr_plural[form]
