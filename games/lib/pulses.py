"""Giving signs of life."""

from datetime import datetime

from django.utils import timezone

from games.models import Pulse


def beat(part: str, at: datetime | None = None) -> None:
    pulse = Pulse(part=part, at=at or timezone.now())
    Pulse.objects.bulk_create(
        [pulse], update_conflicts=True, unique_fields=["part"], update_fields=["at"]
    )
