"""Pulses are the signs of life by which a stalled process is noticed."""

from datetime import timedelta

from django.utils import timezone

from games.models import Pulse

STALLED_AFTER = timedelta(seconds=20)


def record_pulse(part: str) -> None:
    pulse = Pulse(part=part, at=timezone.now())
    Pulse.objects.bulk_create(
        [pulse], update_conflicts=True, unique_fields=["part"], update_fields=["at"]
    )


def stalled_queues() -> list[str]:
    """A pulse passes through the schedule, the broker and the worker, so it shows all three."""
    now = timezone.now()
    # One from the future was written before the machine's clock was set back.
    recent = Pulse.objects.filter(at__range=(now - STALLED_AFTER, now + STALLED_AFTER))
    alive = set(recent.values_list("part", flat=True))
    return [queue.value for queue in Pulse.QUEUES if queue not in alive]
