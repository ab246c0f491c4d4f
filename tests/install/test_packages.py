"""Installed outside the checkout, as a user would."""

import re
import subprocess
import sys
from pathlib import Path

from tests.analytics.figures import table
from tests.conditions import eventually, required
from tests.people import RemotePerson
from tests.servers import Installation

ROOT = Path(__file__).parents[2]


def pip(python, *arguments):
    done = subprocess.run([python, "-m", "pip", *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def assert_serves_the_demo(installation, package):
    files = set(package.rglob("*"))
    with installation.serving("--demo") as server:
        reader = RemotePerson(server.url)
        eventually(lambda: table(reader, "leaderboard", "gazump", "demo"), 90)
        pages = ("/", "/rules/", "/clubs/demo/cards/", "/api/v1/docs/", "/admin/login/")
        html = "".join(reader.http.get(page).raise_for_status().text for page in pages)
        assets = set(re.findall(r'"(/[^"]+\.(?:css|js|png|svg))"', html))
        assert {"/static/games/site.css", "/static/analytics/charts.js"} <= assets
        assert all(reader.http.get(asset).status_code == 200 for asset in assets)
    assert {file.suffix for file in set(package.rglob("*")) - files} <= {".pyc", ""}


def test_it_works_from_a_wheel_and_from_a_git_url(tmp_path):
    required((ROOT / ".git").exists(), "a git checkout")
    environment = tmp_path / "environment"
    python, program = environment / "bin" / "python", str(environment / "bin" / "cardclub")
    subprocess.run([sys.executable, "-m", "venv", environment], check=True)

    pip(python, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    pip(python, "install", "--no-compile", *tmp_path.glob("cardclub-*.whl"))
    assert_serves_the_demo(Installation(tmp_path / "wheel", program), environment)

    pip(python, "uninstall", "--yes", "cardclub")
    pip(python, "install", f"git+{ROOT.as_uri()}")
    assert_serves_the_demo(Installation(tmp_path / "git", program), environment)
