"""Noticing that signs of life have stopped."""

from datetime import timedelta

from django.utils import timezone

from games.models import Pulse

STALLED_AFTER = timedelta(seconds=20)


def stalled_queues() -> list[str]:
    """A pulse passes through the schedule, the broker and the worker, so it shows all three."""
    recent = Pulse.objects.filter(at__gt=timezone.now() - STALLED_AFTER)
    alive = set(recent.values_list("part", flat=True))
    return [queue.value for queue in Pulse.QUEUES if queue not in alive]
