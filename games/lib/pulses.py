"""Pulses are the signs of life by which a stalled process is noticed."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Pulse

STALLED_AFTER = timedelta(seconds=20)


def record_pulse(part: str, at: datetime | None = None) -> None:
    pulse = Pulse(part=part, at=at or timezone.now())
    Pulse.objects.bulk_create(
        [pulse], update_conflicts=True, unique_fields=["part"], update_fields=["at"]
    )


def stalled_queues() -> list[str]:
    """A pulse passes through the schedule, the broker and the worker, so it shows all three."""
    recent = Pulse.objects.filter(at__gt=timezone.now() - STALLED_AFTER)
    alive = set(recent.values_list("part", flat=True))
    return [queue.value for queue in Pulse.QUEUES if queue not in alive]
