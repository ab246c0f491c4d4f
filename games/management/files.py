"""Opening the file that a command was given."""

import sys
from pathlib import Path
from typing import BinaryIO

from django.core.management import CommandError


def open_given(name: str) -> BinaryIO:
    """The named file, or standard input for a dash."""
    try:
        return sys.stdin.buffer if name == "-" else Path(name).open("rb")
    except OSError as error:
        raise CommandError(f"{name} cannot be read: {error.strerror}.") from None
