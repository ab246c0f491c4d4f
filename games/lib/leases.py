"""Leases, by which one worker at a time has a row, and another gets it if that one dies."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone


def take_leases(
    rows: QuerySet[Any], length: timedelta, most: int = 1, field: str = "leased_until"
) -> list[int]:
    """Leases the first rows whose ``field`` has passed, and returns their ids."""
    now = timezone.now()
    free = rows.filter(**{f"{field}__lte": now})
    candidates = free.values_list("pk", flat=True)[:most]
    # The update asks again, so of two workers that read the same row only one gets it.
    return [pk for pk in candidates if free.filter(pk=pk).update(**{field: now + length})]
