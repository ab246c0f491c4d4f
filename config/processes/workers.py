"""Runs Celery's workers and its schedule, without its command line, which takes more memory."""

import os
import signal
import sys
import threading
import warnings
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any

from celery.apps import worker as celery_worker
from celery.beat import Service
from celery.exceptions import SecurityWarning
from django.db import Error

from config.backups import retention
from config.celery import WORKER_OPTIONS, app
from config.processes.supervisor import Supervisor
from games.lib import pulses


class Worker(celery_worker.Worker):
    def install_platform_tweaks(self, worker: Any) -> None:
        """On a hang-up, even under nohup, Celery would stop and run the whole command again."""
        on_hang_up = signal.getsignal(signal.SIGHUP)
        super().install_platform_tweaks(worker)
        signal.signal(signal.SIGHUP, on_hang_up)


def start_workers(children: Supervisor, *, is_alone: bool = False) -> None:
    """As few processes as will do, since each costs some 25 MB.

    Workers that are alone, as under `serve`, also keep the schedule.
    """
    # Loaded before the forks, so that it is shared.
    import_module("celery.worker.consumer")
    app.loader.import_default_modules()
    app.finalize()
    children.start("quick", partial(_run_quick_worker, is_alone=is_alone))
    children.start("slow", partial(run_worker, "slow"))


def _run_quick_worker(*, is_alone: bool) -> None:
    if is_alone:
        threading.Thread(target=_run_schedule_or_stop, name="schedule", daemon=True).start()
    run_worker("quick", "notices")


def _run_schedule_or_stop() -> None:
    try:
        run_schedule()
    finally:
        # So that the supervisor starts both again.
        os.kill(os.getpid(), signal.SIGTERM)


def run_schedule() -> None:
    service: Any = Service(app, scheduler_cls=app.conf.beat_scheduler)
    service.start()


def run_worker(*queues: str) -> None:
    """The first queue's options hold."""
    if "slow" in queues:
        # On a small machine, moves come first.
        os.nice(10)
        retention.start_daily_backups()
    # Celery warns root about pickled messages, which this worker does not accept.
    warnings.simplefilter("ignore", SecurityWarning)
    with suppress(Error):
        # So that a server which has just started is not reported as stalled.
        for queue in queues:
            pulses.record_pulse(queue)
    alone: Any = dict.fromkeys(["without_gossip", "without_mingle", "without_heartbeat"], True)
    worker: Any = Worker(app, queues=queues, quiet=True, **WORKER_OPTIONS[queues[0]], **alone)
    worker.start()
    sys.exit(worker.exitcode)
