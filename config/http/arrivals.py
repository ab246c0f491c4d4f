"""The uploads that one web process is receiving, which share a limited part of the disk."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import IO

from django.conf import settings

from games.history.services.importing import upload_space

MAX_ARRIVING_BYTES = 1024 * upload_space.MIB
# This module's, Django's, and the one that is kept.
COPIES_OF_AN_UPLOAD = 3


@dataclass(eq=False)
class Arrival:
    address: str
    file: IO[bytes]
    size: int = 0
    is_whole: bool = False


class Arrivals:
    """Only bytes that have come count, so a promise of a large file holds nothing."""

    def __init__(self) -> None:
        self._all: set[Arrival] = set()
        self._total = 0

    def has_room_for(self, size: int) -> bool:
        """If it were the only one."""
        on_disk = (upload_space.spare_bytes() + self._total) // COPIES_OF_AN_UPLOAD
        return size <= min(MAX_ARRIVING_BYTES, on_disk)

    @contextmanager
    def receiving(self, address: str) -> Iterator[Arrival]:
        # Not in /tmp, which is memory on many small machines.
        arrival = Arrival(address, TemporaryFile(dir=settings.DATA_DIR))  # noqa: SIM115
        self._all.add(arrival)
        try:
            yield arrival
        finally:
            self._drop(arrival)

    def add(self, arrival: Arrival, part: bytes) -> None:
        """Raises a refusal if it has been cut off. The address that holds most goes first."""
        while arrival in self._all and not self.has_room_for(self._total + len(part)):
            held: Counter[str] = Counter()
            for each in self._all:
                held[each.address] += each.size
            unfinished = (each for each in self._all if not each.is_whole)
            self._drop(max(unfinished, key=lambda each: (held[each.address], each.size)))
        if arrival not in self._all:
            raise upload_space.no_room()
        arrival.file.write(part)
        arrival.size += len(part)
        self._total += len(part)

    def _drop(self, arrival: Arrival) -> None:
        if arrival in self._all:
            self._all.remove(arrival)
            self._total -= arrival.size
            with suppress(OSError):
                arrival.file.close()
