"""Whoever follows a feed misses nothing and sees nothing twice, in whatever order writes commit."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from random import Random
from threading import Event

import pytest
from django.db import connection, transaction

from games.membership.services.account_deletion import erase_player
from games.models import Alert
from games.notifications.services.alerts import alert_players
from tests.concurrency.threads import at_the_same_instant
from tests.conditions import eventually
from tests.history.helpers import Mirror, result
from tests.people import Person, follow, ok, start_match

pytestmark = pytest.mark.django_db(transaction=True)
on_postgres = pytest.mark.skipif(
    connection.vendor != "postgresql", reason="SQLite has one writer at a time."
)


@contextmanager
def uncommitted(write):
    """It is written before the block, on another connection, and commits after it."""
    written, released = Event(), Event()

    def hold():
        with closing(connection), transaction.atomic():
            write()
            written.set()
            released.wait(30)

    with ThreadPoolExecutor(1) as pool:
        held = pool.submit(hold)
        assert written.wait(30), held.exception()
        try:
            yield
        finally:
            released.set()
        held.result()


@on_postgres
def test_an_entry_that_commits_late_comes_after_those_that_overtook_it(ada):
    with uncommitted(partial(alert_players, [ada.player], "Begun first", "/")):
        alert_players([ada.player], "Begun second", "/")
        (early,) = follow(ada, "/me/feed/")
    (late,) = follow(ada, "/me/feed/", early["id"])
    assert (early["text"], late["text"]) == ("Begun second", "Begun first")


@on_postgres
def test_a_mirror_gets_a_result_that_commits_late(club, ada, bo, cy):
    slow, quick = (start_match("gazump", [ada, each], club="oak")[0] for each in (bo, cy))
    mirror = Mirror(ada)
    with uncommitted(partial(bo.act, slow, "resign")):
        ok(cy.act(quick, "resign"))
        assert len(mirror.caught_up()) == 1
    assert mirror.caught_up() == mirror.archive()


@on_postgres
def test_a_name_that_goes_out_while_its_account_is_closing_is_taken_back(club, ada, bo):
    ok(ada.post("/clubs/oak/results/", result("ada", "bo")))
    bo.request("DELETE", "/clubs/oak/members/bo/")
    mirror = Mirror(ada)
    with uncommitted(partial(erase_player, bo.player)):
        assert mirror.caught_up()[0]["players"] == ["ada", "bo"]
    assert mirror.caught_up()[0]["players"][1].startswith("Former player")


@on_postgres
def test_a_reader_does_not_deadlock_with_whoever_deletes_entries_from_the_other_end(ada):
    for text in "abc":
        alert_players([ada.player], text, "/")
    has_the_last = Event()

    @transaction.atomic
    def delete():
        Alert.objects.filter(text="c").delete()
        has_the_last.set()
        eventually(someone_waits_for_a_lock)
        Alert.objects.filter(text="a").delete()

    def someone_waits_for_a_lock():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
            )
            return cursor.fetchone()

    def read():
        has_the_last.wait(30)
        return [entry["text"] for entry in follow(ada, "/me/feed/")]

    assert at_the_same_instant(delete, read)[1] == ["b"]


def test_racing_readers_each_get_all_that_racing_writers_wrote(ada):
    writers, each_writes, done = 4, 15, []

    def write(seed):
        rng = Random(seed)
        for n in range(each_writes):
            with transaction.atomic():
                alert_players([ada.player], f"{seed} {n}", "/")
                time.sleep(rng.random() / 100)
        done.append(seed)

    def read():
        reader, seen, is_last = Person("ada", ada.token), [], False
        while not is_last:
            is_last = len(done) == writers
            seen += follow(reader, "/me/feed/", seen[-1]["id"] if seen else 0)
        return [entry["text"] for entry in seen]

    first, second, *_ = at_the_same_instant(
        read, read, *(partial(write, seed) for seed in range(writers))
    )
    assert first == second
    assert sorted(first) == sorted(Alert.objects.values_list("text", flat=True))
    assert len(first) == writers * each_writes
