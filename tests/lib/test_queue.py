"""However often long work is prompted, it takes one place in the queue."""

from celery import current_app
from kombu import Queue

from config.celery import WORKER_OPTIONS
from games.lib import queue
from games.lib.queue import sliced_task


def test_a_backlog_of_prompts_becomes_one_chain_that_does_all_the_work(monkeypatch):
    work, lengths = list(range(6)), []
    task = sliced_task("tests.sliced", lambda: bool(work) and work.pop() >= 0)

    def send(name):
        current_app.send_task(name, queue="sliced")

    monkeypatch.setattr(queue, "_send", send)
    for _ in range(10):
        send(task.name)
    with current_app.connection_for_read() as broker:
        sliced = Queue("sliced")(broker.default_channel)
        while message := sliced.get(no_ack=True):
            left = len(work)
            task.apply(headers=message.headers, throw=True)
            if len(work) < left:
                lengths.append(sliced.queue_declare(passive=True).message_count)
    assert lengths == [10, 1, 1, 1, 1, 1]


def test_a_task_takes_no_second_thread_while_a_slice_of_it_runs():
    slices = []

    def do_a_slice():
        slices.append("begun")
        task.apply(throw=True)
        return False

    task = sliced_task("tests.alone", do_a_slice)
    task.apply(throw=True)
    task.apply(throw=True)
    assert slices == ["begun", "begun"]


def test_the_slow_worker_has_a_thread_for_each_task_and_its_pulse():
    tasks = [t for t, route in current_app.conf.task_routes.items() if route["queue"] == "slow"]
    assert WORKER_OPTIONS["slow"]["concurrency"] > len(tasks)
