"""Text as people really save it: UTF-8 or UTF-16, with or without a mark, or Windows-1252."""

import io
from typing import Any, BinaryIO, TextIO

from charset_normalizer import from_bytes

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
SAMPLE_BYTES = 1024 * 1024
_NOT_ASCII = bytes(range(128, 256))


def open_text(stream: BinaryIO) -> TextIO:
    """Reads a stream of any length in the encoding that it begins in."""
    raw: Any = stream
    buffered = io.BufferedReader(raw, SAMPLE_BYTES)
    # A sample that ended inside a character would fit the wrong encoding.
    sample = buffered.peek(SAMPLE_BYTES).rstrip(_NOT_ASCII)
    return _wrap(buffered, sample[: len(sample) // 2 * 2])


def decode_text(data: bytes) -> str:
    return _wrap(io.BytesIO(data), data).read().lstrip("\ufeff")


def _wrap(stream: BinaryIO, sample: bytes) -> TextIO:
    """Every line ending becomes a newline, and a byte that does not fit becomes ``\\xNN``."""
    fits = from_bytes(sample, cp_isolation=ENCODINGS, threshold=1, preemptive_behaviour=False)
    best, *others = [fit.encoding for fit in fits] or ["utf_8"]
    # The library takes some real UTF-8, such as a name with an emoji, for Windows-1252.
    encoding = "utf_8" if best == "cp1252" and "utf_8" in others else best
    return io.TextIOWrapper(stream, encoding, "backslashreplace")
