"""The Celery app. The queue holds no truth: a task only prompts what a sweep would find anyway."""

from typing import Any

from celery import Celery
from django.conf import settings

from config import embedded_queue

SWEEP_SECONDS = {"analytics.catch_up": 10}


def _broker() -> dict[str, Any]:
    if settings.CELERY_BROKER_URL:
        # A move must not wait for a broker that is down.
        options = {"max_retries": 0, "socket_connect_timeout": 0.5, "socket_timeout": 5}
        return {"broker_url": settings.CELERY_BROKER_URL, "broker_transport_options": options}
    return {
        "broker_url": "filesystem://embedded",
        "broker_transport": embedded_queue.TRANSPORT,
        "broker_transport_options": embedded_queue.transport_options(settings.EMBEDDED_QUEUE_DIR),
    }


app = Celery("cardclub")
app.conf.update(
    **_broker(),
    beat_schedule={
        task: {"task": task, "schedule": seconds, "options": {"expires": seconds}}
        for task, seconds in SWEEP_SECONDS.items()
    },
    beat_scheduler="celery.beat:Scheduler",
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    task_ignore_result=True,
    task_publish_retry=False,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_pool="solo",
)
app.autodiscover_tasks()
