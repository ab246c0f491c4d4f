"""However a transaction ends, the next thread gets its turn to write."""

import sqlite3
from contextlib import closing, suppress

import pytest
from django.db import IntegrityError, OperationalError, connection, transaction

from games.models import Seat, SiteValue
from tests.concurrency.threads import at_the_same_instant

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL queues its own writers."),
]


@transaction.atomic
def write():
    return SiteValue.objects.create(name="push_key").name


def raising():
    with suppress(KeyError), transaction.atomic():
        raise KeyError


def failing_to_commit():
    with pytest.raises(IntegrityError), transaction.atomic():
        Seat.objects.create(match_id=404, number=0)


def losing_the_connection():
    with transaction.atomic():
        connection.close()


def failing_to_begin():
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as another_process:
        another_process.execute("BEGIN IMMEDIATE")
        connection.cursor().execute("PRAGMA busy_timeout = 0")
        with pytest.raises(OperationalError, match="locked"):
            write()


@pytest.fixture(autouse=True)
def short_patience(monkeypatch):
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0.2)
    yield
    connection.close()


@pytest.mark.parametrize(
    "end", [raising, failing_to_commit, losing_the_connection, failing_to_begin]
)
def test_the_turn_is_passed_on(end):
    end()
    assert at_the_same_instant(write) == ["push_key"]


def test_a_writer_does_not_wait_for_ever():
    with transaction.atomic(), pytest.raises(OperationalError, match="locked"):
        at_the_same_instant(write)
