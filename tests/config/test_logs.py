"""A log line tells the operator what failed, and nobody's secrets."""

import logging
import re

import pytest
from django.test import Client

from config.logs import OneLineFormatter
from games import tasks
from games.matches.services import clock
from games.membership.services import signup

pytestmark = pytest.mark.django_db

HAND = "a hand of [1, 4, 4, 5, 9, 12]"


def fail(*arguments):
    raise ValueError(f"{HAND}\nand a second line")


def lines(caplog):
    return [OneLineFormatter().format(record) for record in caplog.records]


def test_a_failed_request_is_one_line_with_its_route_and_place(club, caplog, monkeypatch):
    monkeypatch.setattr(signup, "get_invited_club", fail)
    assert Client(raise_request_exception=False).get(club.invite_path).status_code == 500
    (line,) = lines(caplog)
    assert re.fullmatch(
        r"\S+Z ERROR django.request: GET /join/<slug:code>/ was answered 500. "
        r"ValueError at config/test_logs.py:\d+ < services/signup.py:\d+ < views/signup.py:\d+",
        line,
    )


def test_a_failed_task_is_one_line_without_the_errors_text(caplog, monkeypatch):
    monkeypatch.setattr(clock, "tick", fail)
    tasks.tick.apply()
    (line,) = lines(caplog)
    assert "The task games.tick raised unexpected. ValueError at" in line
    assert HAND not in line


def test_requests_can_be_logged_by_route_and_address(club, settings, caplog):
    settings.LOG_REQUESTS = True
    Client(REMOTE_ADDR="203.0.113.9").get(f"{club.invite_path}?secret=1")
    (line,) = lines(caplog)
    assert re.search(r": 203.0.113.9 GET /join/<slug:code>/ 200 \d+ ms$", line)


def test_no_text_can_forge_a_line(caplog):
    logging.getLogger("games").warning("Said: %s", "one\r\nERROR two\x1b[2J\u2028three")
    assert lines(caplog)[0].endswith("Said: one ERROR two [2J three")
