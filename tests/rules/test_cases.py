import pytest

from games.rules.record import verdict
from tests.records import CASES


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["case"])
def test_a_record_gives_its_expected_line(case):
    line = verdict(case)
    assert bool(line.pop("detail", "")) != line["ok"]
    assert line == case["expect"]
