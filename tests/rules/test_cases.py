"""Checks with known results and odds. RULE_CASES names another file of the same shape."""

import json
import os
from fractions import Fraction
from pathlib import Path

import pytest

from rules.checks import odds
from rules.d10.check import Check as D10Check
from rules.step.check import Check as StepCheck

CHECKS = {"d10": D10Check, "step": StepCheck}
FILE = Path(os.environ.get("RULE_CASES") or Path(__file__).with_name("cases.jsonl"))
CASES = [json.loads(line) for line in FILE.read_text(encoding="utf-8").splitlines() if line.strip()]


def test_there_are_cases():
    assert CASES


@pytest.mark.parametrize("case", CASES, ids=[f"line {number + 1}" for number in range(len(CASES))])
def test_case(case):
    fields = {name: tuple(value) if isinstance(value, list) else value for name, value in case["check"].items()}
    check = CHECKS[case["system"]](**fields)
    result = check.judge(case["faces"])

    assert list(check.dice) == case["dice"]
    assert (result.outcome, result.kept) == (case["result"], case["kept"])
    assert odds(check) == {outcome: Fraction(chance) for outcome, chance in case["odds"].items()}
