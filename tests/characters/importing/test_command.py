import json
import os
import subprocess
import sys

import pytest
from django.core.management import CommandError

from prival.cli import build_parser
from prival.cli.commands import import_party
from tests.characters.importing.tables import SAMPLES


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.setattr(import_party, "prepare_database", lambda: None)  # the test's database is ready

    def run(table, *flags):
        (tmp_path / "party.csv").write_text(table, encoding="utf-8")
        import_party.run(build_parser().parse_args(["import-party", str(tmp_path / "party.csv"), *flags]))

    return run


def test_a_dry_run_on_a_fresh_install_prints_only_json(tmp_path):
    flags = ["--system", "step", "--dry-run", "--data", str(tmp_path), str(SAMPLES["step"])]
    done = subprocess.run(
        [sys.executable, "-m", "prival", "import-party", *flags],
        capture_output=True,
        check=True,
        env=os.environ | {"DJANGO_SETTINGS_MODULE": "prival.settings"},
    )
    reading = json.loads(done.stdout)
    assert list(reading) == ["characters", "doubts"]
    assert list(reading["characters"][1]) == ["name", "hit_points", "attributes", "skills"]
    assert reading["characters"][1]["skills"]["Ремесло (кузнец)"] == 8
    assert {tuple(doubt) for doubt in reading["doubts"]} == {("cell", "text", "reason")}


def test_a_campaign_is_found_by_name_or_id(step, command, capsys):
    command("Имя;Сила\nИльза;d6", "--campaign", "соляной тракт")
    command("Имя;Сила\nИльза;d8", "--campaign", step.campaign.uid)
    assert capsys.readouterr().out == "Ильза: new\nИльза: updated\n"
    assert step.campaign.characters.get(name="Ильза").ratings == {"strength": 8}


@pytest.mark.parametrize(
    ("die", "flags", "cause"),
    [
        ("d7", ["--campaign", "Соляной тракт"], "B3 'd7'"),
        ("d6", ["--campaign", "Другая"], "no campaign"),
        ("d6", ["--campaign", "Соляной тракт", "--system", "d10"], "plays step"),
        ("d6", ["--dry-run"], "needs --system"),
        ('"d6', ["--dry-run", "--system", "step"], "Row 3 has a quotation mark"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(step, command, die, flags, cause):
    with pytest.raises(CommandError, match=cause):
        command(f"Имя;Сила\nБруно;d4\nИльза;{die}", *flags)
    assert step.campaign.characters.count() == 2
