"""Backups as an operator meets them: by the documented line, and across a failing upgrade."""

import os
import re
import subprocess
import zipfile
from pathlib import Path

import pytest

from bench.servers import free_port
from tests.servers import CARDCLUB, Installation, postgres_and_redis

DOC = Path(__file__).parents[2] / "docs" / "backups.md"
# Makes an older database, and has the upgrade fail once it has applied one migration.
FAILING_UPGRADE = """
import time
from contextlib import suppress
from django.core.management import call_command
from config.db import migrations, upgrade

def half_way():
    call_command("migrate", "games", "0010", verbosity=0)
    raise ArithmeticError

call_command("migrate", "games", "0009", verbosity=0)
older = {model.__name__: model for model in migrations.models_after(migrations.applied())}
older["Player"].objects.create(username="ada", name_key="ada")
migrations.migrate_forward = half_way
for _ in range(5):
    with suppress(ArithmeticError):
        upgrade.upgrade_database()
    time.sleep(1)
"""


def shell(installation, line, **settings):
    path = {"PATH": f"{Path(CARDCLUB).parent}:{os.environ['PATH']}"}
    environment = installation.environment | path | settings
    options = {"env": environment, "cwd": installation.folder, "umask": 0o022}
    return subprocess.run(line, shell=True, capture_output=True, **options).returncode


def test_the_documented_line_keeps_the_last_good_backup_and_shows_it_to_nobody(installation):
    documented = re.search(r"^.*cardclub backup - .*$", DOC.read_text(), re.MULTILINE)[0]
    # As under Compose, the command writes to a pipe, and so cannot see the file.
    piped = re.sub(r"docker compose .* backup -", "cardclub backup - | cat", documented)
    line, file = f"bash -o pipefail -c '{piped}'", installation.folder / "club.zip"
    installation.printed("prepare")
    assert shell(installation, line) == shell(installation, "cardclub backup - > plain.zip") == 0
    good = file.read_bytes()
    assert "manifest.json" in zipfile.ZipFile(file).namelist()
    assert [each.stat().st_mode & 0o777 for each in file.parent.glob("*.zip")] == [0o600] * 2
    assert shell(installation, line, DATABASE_URL=f"postgres://127.0.0.1:{free_port()}/down") == 1
    assert file.read_bytes() == good


@pytest.fixture(params=["SQLite", "PostgreSQL"])
def on_either_database(request, tmp_path):
    if request.param == "SQLite":
        yield Installation(tmp_path)
    else:
        with postgres_and_redis() as settings:
            yield Installation(tmp_path, **settings)


def test_restarts_on_a_failing_migration_keep_the_backup_from_before_it(on_either_database):
    installation = on_either_database
    installation.printed("shell", "-c", FAILING_UPGRADE)
    before, *half_way = sorted(installation.folder.glob("data/backups/*"))
    assert len(half_way) == 2
    assert b"0010_play_clock" not in zipfile.ZipFile(before).read("manifest.json")
    installation.printed("prepare")
    assert "Players and guests: 1." in Installation(installation.folder / "again").printed(
        "restore", before
    )
