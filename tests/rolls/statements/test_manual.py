import re
from pathlib import Path

from tests.rolls.statements import test_d10, test_step

MANUAL = Path(__file__).parents[3] / "docs" / "rules.md"


def test_every_statement_of_the_manual_has_a_test_named_after_it():
    defined = re.findall(r"\*\*([DS]\d+)\*\*", MANUAL.read_text(encoding="utf-8"))
    tested = {name.split("_")[1].upper() for name in (*dir(test_d10), *dir(test_step)) if name.startswith("test_")}
    assert sorted(defined) == sorted(tested)
