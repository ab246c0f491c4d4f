"""The manual's steps for adding a game, on a copy of the project."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
GAME_FOLDERS = ("games", "analytics", "templates")


def test_three_folders_and_two_registrations_are_enough(tmp_path):
    for folder in ("config", *GAME_FOLDERS):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for folder in GAME_FOLDERS:
        shutil.copytree(ROOT / "tests/third_game" / folder, tmp_path / folder, dirs_exist_ok=True)
    manual = (ROOT / "docs/adding-a-game.md").read_text()
    for file, name, lines in re.findall(
        r"`(\S+\.py)`:\n\n```python\n(?=.*\n\n(\w+))([^`]+)", manual
    ):
        registry = tmp_path / file
        registry.write_text(re.sub(rf"(?m)^{name} = .*", lines, registry.read_text()))

    def printed(*command):
        environment = os.environ | {"CARDCLUB_DATA_DIR": str(tmp_path / "data")}
        command = [sys.executable, "-m", "config", *command]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    assert "stick_or_swap/table.css" in printed("findstatic", "stick_or_swap/table.css")
    assert "StickOrSwapCard" in printed("spectacular")
