"""Signs of life. They tell time that players had from an outage, and show a stalled worker."""

from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

TICK = timedelta(seconds=1)
# A longer silence, from the web servers or from the workers, is an outage.
OUTAGE_AFTER = 2.5 * TICK


class Pulse(models.Model):
    class Part(models.TextChoices):
        WEB = "web", "A web server was taking requests"
        CLOCK = "clock", "The clocks have run up to this moment"
        QUICK = "quick", "A quick worker took a task"
        NOTICES = "notices", "A notices worker took a task"
        SLOW = "slow", "A slow worker took a task"

    QUEUES = (Part.QUICK, Part.NOTICES, Part.SLOW)

    part = models.CharField(max_length=10, choices=Part, primary_key=True)
    at = models.DateTimeField()
    stopped_for = models.DurationField(
        default=timedelta, help_text="The clock's: every outage so far, added up."
    )

    def __str__(self) -> str:
        return f"{self.part} at {self.at}"


def clock_pulse() -> models.QuerySet[Pulse]:
    return Pulse.objects.filter(part=Pulse.Part.CLOCK)


def lag_of(at: datetime | None, stopped_for: timedelta | None) -> timedelta:
    """Says how far the play clock is behind real time, from the fields of its pulse.

    Deadlines are stored by that clock, which stands still in an outage. So giving one back changes
    a single row, however many matches are in play.
    """
    if at is None or stopped_for is None:
        return timedelta()
    silence = timezone.now() - at
    # Twice over, so that the next tick is sure to call it an outage too.
    return stopped_for + silence if abs(silence) > 2 * OUTAGE_AFTER else stopped_for


def clock_lag() -> timedelta:
    return lag_of(*clock_pulse().values_list("at", "stopped_for").first() or (None, None))
