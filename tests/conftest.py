import os
import threading

import pytest
from django.core.cache import cache
from hypothesis import HealthCheck, settings

from campaigns import events
from characters.catalog_files import load_catalogs
from characters.models import Skill
from prival.server.static_files import collect_static_files
from tests.support.dice import FixedDice
from tests.support.live import Live, in_server, start_server
from tests.support.table import make_table

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome, report.longrepr = "failed", f"A skip fails in CI: {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def static_files():
    collect_static_files()


@pytest.fixture(scope="session")
def shipped_skills():
    """Filled by the first test that loads the catalogs; to copy them is much quicker."""
    return []


@pytest.fixture
def site(db, static_files, shipped_skills):
    """An install with its catalogs."""
    cache.clear()
    if shipped_skills:
        Skill.objects.bulk_create(Skill(**fields | {"id": None}) for fields in shipped_skills)
    else:
        load_catalogs()
        shipped_skills += Skill.objects.order_by("pk").values()


@pytest.fixture
def dice(monkeypatch):
    fixed = FixedDice()
    monkeypatch.setattr("rolls.checks.dice.new_draws", fixed)
    return fixed


@pytest.fixture
def d10(site, dice):
    return make_table("d10")


@pytest.fixture
def step(site, dice):
    return make_table("step")


@pytest.fixture(params=["d10", "step"])
def table(request, site, dice):
    return make_table(request.param)


@pytest.fixture(scope="session")
def server_url(static_files):
    return start_server()


@pytest.fixture
def live(transactional_db, server_url, monkeypatch):
    """Real sockets. Name it before any fixture that writes to the database."""
    wake = events.wake

    def wake_from_any_thread(*args, **kwargs):
        is_test = threading.current_thread() is threading.main_thread()
        in_server(wake, *args, **kwargs) if is_test else wake(*args, **kwargs)

    monkeypatch.setattr(events, "wake", wake_from_any_thread)
    running = Live(server_url)
    with running.sockets:
        yield running
