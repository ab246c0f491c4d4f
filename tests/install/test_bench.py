"""The benchmark must keep running as the product changes. Its figures are not judged here."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.release


@pytest.mark.parametrize(
    ("part", "ratios"),
    [
        *[("play", 4), ("history", 15), ("uploads", 1), ("downloads", 9)],
        *[("seating", 2), ("idle", 1), ("night", 1), ("explorer", 8), ("crowd", 9)],
        ("hosts", 3),
    ],
)
def test_a_tiny_benchmark_prints_each_figure_beside_its_baseline(part, ratios):
    database = "postgres" if part == "hosts" else "sqlite"
    command = [sys.executable, "-m", "bench", f"--on={database}", "--scale=0.01", f"--only={part}"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert len(re.findall(r"against [\d,.]+: [\d.]+ times", done.stdout)) == ratios
