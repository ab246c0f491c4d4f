"""Time, as a test moves it."""

from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import pytest
import time_machine
from django.utils import timezone

from games import tasks
from games.matches.services import clock, playing_out
from games.models import Pulse
from games.notifications.services import sending


class Time:
    def __init__(self, traveller):
        self._traveller = traveller
        self.passes(seconds=0)

    def passes(self, **length):
        """With the server up throughout. It ends on a tick, and with what is due being sent."""
        self._traveller.shift(timedelta(**length))
        Pulse.objects.update(at=timezone.now())
        clock.record_web_pulse()
        with patch.object(tasks.send_notices, "delay", sending.send_due_deliveries):
            tasks.tick()
        playing_out.play_out_next()

    def passes_unseen(self, **length):
        """With nothing running."""
        self._traveller.shift(timedelta(**length))


@pytest.fixture
def time():
    with time_machine.travel(datetime(2025, 3, 1, tzinfo=UTC), tick=False) as traveller:
        yield Time(traveller)


def seconds_left(person, match_id):
    match = person.match(match_id)
    deadline = match["deadlines"][match["seat"]]
    return deadline and (datetime.fromisoformat(deadline) - timezone.now()).total_seconds()
