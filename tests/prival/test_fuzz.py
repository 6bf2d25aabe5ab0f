"""Every form that the pages offer, sent with hostile values. The importers have tests of their own."""

import logging
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.prival.routes import ROUTES, busy_table, undone
from tests.support.table import HTMX, form_data, html

EDGES = [
    *("", " ", "\0", "a\0b", "\n", "\u202e", "*", "я" * 20_000, "ﷺ" * 60, "😀" * 60, "İ" * 60, "%s{0}", "'\"<b>"),
    *("-1", "0", "1.5", "1e999", "NaN", "²", "٣", "2147483648", "9" * 19, "-" + "9" * 30, "9" * 5000),
    *("null", "[]", "{}", '{"a": 1e999}', "[" * 5000, "skill:", "../..", "//[", "9999-99-99", "0001-01-01"),
]
notation = st.from_regex(r"[0-9]{0,12}[dдкD][0-9]{0,12}([-+−][0-9]{0,12}(d[0-9]{0,5})?){0,3}", fullmatch=True)
values = st.sampled_from(EDGES) | st.sampled_from(EDGES) | st.text() | st.integers().map(str) | notation
# Names that scripts and links add to an address, which no form holds.
QUERY_NAMES = ("cursor", "before", "page", "character", "language", "skill", "call", "pick", "against", "q", "next")
IMPORTERS = ("/import/", "/restore/")
REQUIRED = ("name", "name_ru", "username", "amount")  # filled in, so that the other fields get past the form


def forms_of(table):
    """(client, address, fields) for each distinct form, and for each page's query."""
    found = {}
    for person in (table.gm, table.a):
        for route in (each for each in ROUTES if not each.name.startswith("admin:")):
            path = next(route.paths(table.ids))
            response = person.client.get(path)
            if response.status_code != 200 or response.streaming:
                continue
            found[person, path, ()] = {name: [] for name in QUERY_NAMES}
            for form in html(response).select("form"):
                buttons = {each["name"]: [each.get("value", "")] for each in form.select("button[name]")}
                fields = {each["name"]: [] for each in form.select("[name]")} | buttons | form_data(form)
                fields.pop("csrfmiddlewaretoken", None)
                for action in (form.get("action"), *(each["formaction"] for each in form.select("[formaction]"))):
                    address = urlsplit(action or path)
                    if fields and not any(part in address.path for part in IMPORTERS):
                        found[person, address.path, tuple(fields)] = parse_qs(address.query) | fields
    return [(person.client, path, fields) for (person, path, _names), fields in found.items()]


@pytest.mark.parametrize("system", ["d10", "step"])
def test_no_form_fails_on_hostile_values(site, dice, system, caplog):
    forms = forms_of(busy_table(system, "Соляной тракт"))
    assert len(forms) > 60
    caplog.set_level(logging.CRITICAL)

    @settings(max_examples=400)
    @given(st.data())
    def send(data):
        client, path, fields = forms[data.draw(st.integers(0, len(forms) - 1))]
        changes = data.draw(st.dictionaries(st.sampled_from(list(fields)), values, min_size=1, max_size=2))
        filled = {name: value if value != [""] else ["1"] for name, value in fields.items() if name in REQUIRED}
        body = urlencode(fields | filled | changes, doseq=True)
        headers = data.draw(st.sampled_from([{}, HTMX]))
        with undone(client):
            assert client.get(f"{path}?{body}", headers=headers).status_code < 500
        with undone(client):
            assert client.post(path, body, "application/x-www-form-urlencoded", headers=headers).status_code < 500

    send()
