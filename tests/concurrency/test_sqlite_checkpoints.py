"""No checkpoint runs beside a write, which is what SQLite before 3.51.3 needs to lose a commit."""

import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection, transaction

from config.db.sqlite import checkpoints
from games.lib.snapshots import snapshot
from games.models import SiteValue
from tests.concurrency.threads import at_the_same_instant

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="It is SQLite's log."),
]

MIB = 1024 * 1024


def size_of(suffix=""):
    return Path(f"{connection.settings_dict['NAME']}{suffix}").stat().st_size


def another_connection():
    return closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0))


def write(number, size=MIB):
    SiteValue.objects.create(name=number, value="x" * size)


@pytest.fixture
def locked_at_checkpoints():
    """For each checkpoint, whether another connection was kept from writing as it began."""
    found = []

    def try_to_write(sql):
        if "wal_checkpoint" in sql:
            with another_connection() as other:
                try:
                    other.execute("BEGIN IMMEDIATE")
                    found.append(False)
                except sqlite3.OperationalError:
                    found.append(True)

    # With no free pages, the file grows whenever the log is copied into it.
    connection.cursor().execute("VACUUM")
    connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
    connection.connection.set_trace_callback(try_to_write)
    yield found
    connection.close()


@pytest.mark.parametrize("writing", [write, transaction.atomic(write)], ids=["alone", "atomic"])
def test_the_log_is_copied_only_under_the_write_lock_and_stays_short(
    locked_at_checkpoints, writing
):
    for number in range(13):
        size, count = size_of(), len(locked_at_checkpoints)
        writing(number)
        assert (size_of() > size) == (len(locked_at_checkpoints) > count)
        assert size_of("-wal") < checkpoints.FULL_LOG_BYTES + 2 * MIB
    assert locked_at_checkpoints == [True] * 3


def test_no_checkpoint_runs_beside_a_writer_or_as_a_connection_closes(locked_at_checkpoints):
    size = size_of()
    at_the_same_instant(lambda: write(0, 5 * MIB))
    with another_connection() as writer:
        writer.execute("BEGIN IMMEDIATE")
        checkpoints.checkpoint_if_due(connection.connection, connection.settings_dict["NAME"])
    with snapshot():
        assert SiteValue.objects.count() == 1
    assert (locked_at_checkpoints, size_of()) == ([], size)


def test_a_long_reader_holds_up_no_write_and_the_log_shrinks_after_it(locked_at_checkpoints):
    with another_connection() as reader:
        reader.executescript("BEGIN; SELECT * FROM games_sitevalue")
        for number in range(7):
            write(number)
    assert size_of("-wal") > 7 * MIB
    write(7, 1)
    assert size_of("-wal") == checkpoints.FULL_LOG_BYTES


def test_the_database_shell_does_not_checkpoint_either(monkeypatch):
    commands = []
    monkeypatch.setattr(subprocess, "run", lambda command, **options: commands.append(command))
    call_command("dbshell")
    assert commands[0][-2:] == ["-cmd", "PRAGMA wal_autocheckpoint = 0"]
