"""Leases, by which one worker at a time has a row, and another gets it if that one dies.

A job is a row with long work to do, and the fields ``leased_until`` and ``tries``.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import timedelta
from typing import Any, TypeVar

from django.db import connection
from django.db.models import F, Model, QuerySet
from django.utils import timezone

from games.lib.failures import OUTAGE_ERRORS, log_and_continue

JOB_LEASE = timedelta(seconds=10)
RENEWAL_SECONDS = 2
MAX_TRIES = 3

Job = TypeVar("Job", bound=Model)


def take_leases(
    rows: QuerySet[Any], length: timedelta, most: int = 1, field: str = "leased_until"
) -> list[int]:
    """Leases the first rows whose ``field`` has passed, and returns their ids."""
    now = timezone.now()
    free = rows.filter(**{f"{field}__lte": now})
    candidates = free.values_list("pk", flat=True)[:most]
    # The update asks again, so of two workers that read the same row only one gets it.
    return [pk for pk in candidates if free.filter(pk=pk).update(**{field: now + length})]


def run_next_job(
    due: QuerySet[Job], work: Callable[[Job], None], give_up: Callable[[Job], None]
) -> bool:
    """Returns False if none was free. Either callback must leave the job no longer due.

    A try is counted before it begins, since one that kills its worker cannot say so afterwards.
    """
    leased = take_leases(due, JOB_LEASE)
    for job in due.filter(pk__in=leased):
        if _row_of(job).filter(tries__lt=MAX_TRIES).update(tries=F("tries") + 1):
            with log_and_continue(f"{job._meta.object_name} {job.pk}"), keeping_lease(job):
                work(job)
        else:
            give_up(job)
    return bool(leased)


def note_headway(job: Model) -> None:
    """Forgives its earlier tries, so that a long job outlasts any number of restarts."""
    _row_of(job).filter(tries__gt=1).update(tries=1)


@contextmanager
def keeping_lease(job: Model) -> Iterator[None]:
    """Renews it from a thread, which needs nothing of the work, and dies with the process."""
    has_ended = threading.Event()

    def renew() -> None:
        with closing(connection):
            while not has_ended.wait(RENEWAL_SECONDS):
                try:
                    # With no tries, it has been queued afresh and is free for any worker.
                    begun = _row_of(job).filter(tries__gt=0)
                    begun.update(leased_until=timezone.now() + JOB_LEASE)
                except OUTAGE_ERRORS:
                    connection.close()

    threading.Thread(target=renew, name="lease", daemon=True).start()
    try:
        yield
    finally:
        has_ended.set()


def _row_of(job: Model) -> QuerySet[Any]:
    return type(job)._default_manager.filter(pk=job.pk)
