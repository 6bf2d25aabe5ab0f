"""A name that a template lacks is silently empty, so what partials take is checked here."""

import re

import pytest
from django.conf import settings
from django.template import engines

from tests.support.templates import declared, read

FOLDER = settings.ASSETS / "templates"
SOURCES = {path.relative_to(FOLDER).as_posix(): path.read_text("utf-8") for path in FOLDER.rglob("*.*")}
PARTIALS = {name: text for name, text in SOURCES.items() if "{% extends" not in text and name != "base.html"}


def included(source, target):
    """The partials that an include can mean. One that is chosen in Python is not known here."""
    if chosen := re.search(rf'system_template "\w+" "(\w+)" as {re.escape(target)} ', source):
        return [name for name in PARTIALS if re.search(rf"systems/\w+/{chosen[1]}\.html", name)]
    return [target.strip('"')] if target.startswith('"') else []


def test_a_partial_names_what_it_takes():
    for name, source in PARTIALS.items():
        assert declared(source) is not None, f"{name} must start with a line like {{# Takes sheet, size?. #}}"
        assert set(declared(source)) == read(source).needs, name


def test_a_partial_is_given_what_it_takes_and_only_that():
    for name, source in SOURCES.items():
        for include in read(source).includes:
            where = f"{name}: {include.tag}"
            assert include.tag.endswith(" only"), where
            if takes := [declared(PARTIALS[each]) for each in included(source, include.target)]:
                required = {each for names in takes for each, is_required in names.items() if is_required}
                assert required <= include.given <= set().union(*takes), where


def test_only_keeps_who_is_looking_and_nothing_else():
    (engine,) = engines.all()
    partial = engine.from_string("{{ viewer }} {{ request }} {{ csrf_token }} {{ given }} [{{ other }}]")
    page = engine.from_string("{% include partial with given=4 only %}")
    assert page.render({"partial": partial, "viewer": 1, "request": 2, "csrf_token": 3, "other": 5}) == "1 2 3 4 []"


@pytest.mark.parametrize("folder", ["templates", "static/css", "static/js"])
def test_no_line_is_over_120_characters(folder):
    """The formatters leave a line that they cannot break."""
    lines = {
        f"{path}:{number}": line
        for path in (settings.ASSETS / folder).rglob("*.*")
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
    }
    assert lines
    assert [place for place, line in lines.items() if len(line) > 120] == []
