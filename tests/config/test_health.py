import pytest
from django.core.management import CommandError, call_command

from config.celery import WORKER_OPTIONS
from games import tasks

pytestmark = pytest.mark.django_db


def test_health_names_the_queue_whose_worker_has_stalled(time, client, settings):
    settings.SECURE_SSL_REDIRECT = True
    for queue in WORKER_OPTIONS:
        tasks.pulse(queue)
    assert client.get("/healthz?strict", headers={"Host": "10.0.0.7"}).json()["status"] == "ok"
    time.passes_unseen(seconds=21)
    tasks.pulse("quick")
    tasks.pulse("notices")
    assert client.get("/healthz").json()["stalled_queues"] == ["slow"]
    with pytest.raises(CommandError, match="slow"):
        call_command("health")
