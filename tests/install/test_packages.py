"""Installed outside the checkout, as a user would."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conditions import eventually, required
from tests.figures.helpers import table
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


@pytest.mark.parametrize("source", ["wheel", pytest.param("git", marks=pytest.mark.release)])
def test_it_serves_the_demo_with_only_what_it_declares(source, tmp_path):
    environment = tmp_path / "environment"
    python, program = environment / "bin" / "python", str(environment / "bin" / "cardclub")
    subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    if source == "wheel":
        pip(python, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        pip(python, "install", "--no-compile", *tmp_path.glob("cardclub-*.whl"))
    else:
        required((ROOT / ".git").exists(), "a git checkout")
        pip(python, "install", f"git+{ROOT.as_uri()}")
    assert_serves_the_demo(Installation(tmp_path / "site", program), environment)
