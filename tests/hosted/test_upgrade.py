import shutil

from tests.fixtures.upgrading import KILLED, in_a_process
from tests.hosted.services import PostgreSQL
from tests.prival.archive.test_backups import BACKUP


def test_a_postgresql_database_of_the_first_release_outlives_a_killed_upgrade_and_is_amended_as_pinned(tmp_path):
    with PostgreSQL() as postgresql:
        install = {"PRIVAL_DATA": tmp_path / "data", "DATABASE_URL": postgresql.new_database("old")}
        filled = in_a_process("fill_as_first_release", str(shutil.copy(BACKUP, tmp_path)), **install)
        assert filled.returncode == 0, filled.stderr
        assert in_a_process("die_after", "UPDATE rolls_roll", 1, **install).returncode == KILLED
        checked = in_a_process("upgrade_and_amend", **install)
    assert (checked.returncode, checked.stdout.splitlines()[-2:]) == (0, ["d10 5", "step 3"]), checked.stderr
