"""Has the C library give back memory that a burst of work has freed."""

import ctypes
from contextlib import suppress

# As glibc's malloc.h numbers them.
M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8
LARGE_BYTES = 1024 * 1024


def keep_little_memory() -> None:
    """By default each thread keeps the most that it ever used: 16 MB after one password's hash."""
    with suppress(AttributeError):
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(M_ARENA_MAX, 1)
        mallopt(M_MMAP_THRESHOLD, LARGE_BYTES)
