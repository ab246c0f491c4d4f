import re
import subprocess
import sys
from pathlib import Path

from games.jazzy_gops.cards import SUIT
from tests.records import as_lines, season_of

PAGE = Path(__file__).parents[2] / "docs" / "analysis.md"


def test_the_manuals_pandas_example_runs_against_a_server(server, tmp_path):
    slug = server.club_of(server.person("ada"))
    (old := tmp_path / "old.jsonl").write_text(as_lines(season_of("jazzy_gops", 30)))
    server.installation.printed("import_archive", old, "--club", slug)
    example = re.search(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL)[1]
    here = example.replace("http://127.0.0.1:8000", server.url).replace("/demo/", f"/{slug}/")
    done = subprocess.run([sys.executable, "-c", here], capture_output=True, text=True, env={})
    assert done.returncode == 0, done.stderr
    heading, _, *rows = (line.split() for line in done.stdout.splitlines())
    assert heading[1:] == ["others", "winners", "gap"]
    assert sorted(row[0] for row in rows) == sorted(SUIT)
    assert all(1 <= float(bid) <= 14 for row in rows for bid in row[1:3])
