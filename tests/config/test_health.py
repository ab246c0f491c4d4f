import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection

from config import disk
from config.celery import WORKER_OPTIONS, app
from config.processes.scheduler import Scheduler
from games import tasks
from games.models import Import, UploadPart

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


def test_pulses_from_before_the_clock_was_set_back_are_no_sign_of_life(time, client):
    for queue in WORKER_OPTIONS:
        tasks.pulse(queue)
    time.passes_unseen(hours=-1)
    assert client.get("/healthz").json()["worker"] == "stalled"


def test_the_schedule_goes_on_when_the_clock_is_set_back(time):
    schedule, sent = Scheduler(app), []
    schedule.apply_entry = lambda entry, producer: sent.append(entry.task)
    for seconds in [1.1, -3600, *[1.1] * 10]:
        time.passes_unseen(seconds=seconds)
        while not schedule.tick():
            pass
    assert (sent.count("games.tick"), sent.count("analytics.catch_up")) == (11, 1)


def test_a_database_that_cannot_be_written_is_not_well(client):
    def read_only(execute, sql, *rest):
        if not sql.startswith("SELECT"):
            raise OperationalError("attempt to write a readonly database")
        return execute(sql, *rest)

    with connection.execute_wrapper(read_only):
        reply = client.get("/healthz")
    assert (reply.status_code, reply.json()["database"]) == (503, "down")


def test_a_full_disk_is_named(client, monkeypatch):
    monkeypatch.setattr(disk, "SPARE_BYTES", 2**62)
    reply = client.get("/healthz")
    expected = (503, "full") if connection.vendor == "sqlite" else (200, "ok")
    assert (reply.status_code, reply.json()["database"]) == expected
    assert reply.json()["disk"] == "full"
    with pytest.raises(CommandError, match="is full"):
        call_command("health")


def test_an_upload_that_fills_the_disk_is_told_so(club, ada, monkeypatch):
    def with_no_room(**part):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(UploadPart.objects, "create", with_no_room)
    browser = ada.browser
    browser.raise_request_exception = False
    reply = browser.post("/clubs/oak/imports/", {"file": SimpleUploadedFile("a.csv", b"a,b")})
    assert (reply.status_code, "disk is too full" in reply.text) == (503, True)
    assert not Import.objects.exists()


def test_the_schema_puts_no_query_into_a_header(client):
    reply = client.head("/api/v1/schema/?version=%0A")
    assert reply["Content-Disposition"] == 'inline; filename="Cardclub.yaml"'
