"""The Celery app. The queue holds no truth: a task only hastens what a sweep would find anyway."""

import os
import ssl
from typing import Any

from celery import Celery, signals
from django.conf import settings
from kombu.utils.url import parse_url

from config.db.connections import drop_if_broken
from config.processes import embedded_queue

SWEEP_SECONDS = {
    "games.tick": 1,
    "analytics.catch_up": 10,
    "analytics.review": 10,
    "analytics.digests": 600,
    "games.import": 5,
    "games.play_out": 5,
    "games.tidy": 3600,
    "games.forget_notices": 600,
}
PULSE_SECONDS = 5

# The slow queue has a worker of its own, so that no review or import delays a deadline.
WORKER_OPTIONS: dict[str, dict[str, Any]] = {
    "quick": {"pool": "solo", "concurrency": 1},
    "notices": {"pool": "solo", "concurrency": 1},
    # A thread each for an import, a review, bots that play on alone, and the pulse.
    "slow": {"pool": "threads", "concurrency": 4},
}


def _without_tls_options(url: str) -> tuple[str, dict[str, Any] | None]:
    """One left in the address would replace all of ours, and redis-py 5 checks no name unasked."""
    given = parse_url(url).get("ssl") or {}
    if not (given or url.startswith("rediss:")):
        return url, None
    tls = {"ssl_cert_reqs": ssl.CERT_REQUIRED, **given}
    address, _, query = url.partition("?")
    others = "&".join(each for each in query.split("&") if not each.startswith("ssl_"))
    checks_name = tls["ssl_cert_reqs"] != ssl.CERT_NONE
    return f"{address}?{others}".removesuffix("?"), {"ssl_check_hostname": checks_name, **tls}


def _broker() -> dict[str, Any]:
    if settings.CELERY_BROKER_URL:
        # A sender gives up at once, since a sweep finds the same work.
        options = {"max_retries": 0, "socket_connect_timeout": 0.5, "socket_timeout": 5}
        url, tls = _without_tls_options(settings.CELERY_BROKER_URL)
        # Celery puts its own variable, as it stands, in the place of `broker_url`.
        urls = dict.fromkeys(("broker_url", "broker_read_url", "broker_write_url"), url)
        return {**urls, "broker_transport_options": options, "broker_use_ssl": tls}
    return {
        "broker_url": "filesystem://embedded",
        "broker_transport": embedded_queue.TRANSPORT,
        "broker_transport_options": embedded_queue.transport_options(settings.EMBEDDED_QUEUE_DIR),
    }


def _every(seconds: int, task: str, *arguments: str, **options: str) -> dict[str, Any]:
    expiring = {"expires": max(seconds, 10), **options}
    return {"task": task, "args": arguments, "schedule": seconds, "options": expiring}


# In a worker, Django's checks would load every view for nothing.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("cardclub")
app.conf.update(
    **_broker(),
    # Celery would otherwise open a database connection for each task.
    CELERY_DB_REUSE_MAX=1000,
    beat_schedule={task: _every(seconds, task) for task, seconds in SWEEP_SECONDS.items()}
    | {
        f"pulse of {queue}": _every(PULSE_SECONDS, "games.pulse", queue, queue=queue)
        for queue in WORKER_OPTIONS
    },
    beat_scheduler="config.processes.scheduler:Scheduler",
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    task_default_queue="quick",
    task_routes={
        "games.send_notices": {"queue": "notices"},
        "analytics.review": {"queue": "slow"},
        "games.import": {"queue": "slow"},
        "games.play_out": {"queue": "slow"},
    },
    task_ignore_result=True,
    task_publish_retry=False,
    worker_cancel_long_running_tasks_on_connection_loss=True,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
)
app.autodiscover_tasks()
signals.task_prerun.connect(drop_if_broken)
