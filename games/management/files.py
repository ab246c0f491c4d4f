"""Opens the file that a command was given."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from django.core.management import CommandError


def open_input(name: str) -> BinaryIO:
    """Opens the named file, or standard input for a dash."""
    try:
        return sys.stdin.buffer if name == "-" else Path(name).open("rb")
    except OSError as error:
        raise CommandError(f"{name} cannot be read: {error.strerror}.") from None


@contextmanager
def temporary_copy(name: str) -> Iterator[Path]:
    """A copy can be read twice, and cannot change between being checked and being stored."""
    with open_input(name) as given, tempfile.NamedTemporaryFile() as copy:
        shutil.copyfileobj(given, copy)
        copy.flush()
        yield Path(copy.name)
