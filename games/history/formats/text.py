"""Text as people really save it: UTF-8 or UTF-16, with or without a mark, or Windows-1252."""

import io
from typing import Any, BinaryIO, TextIO

from charset_normalizer import from_bytes

from games.errors import Malformed

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
SAMPLE_BYTES = 1024 * 1024
_NOT_ASCII = bytes(range(128, 256))


def open_text(stream: BinaryIO) -> TextIO:
    """Reads a stream of any length in the encoding that it begins in."""
    raw: Any = stream
    buffered = io.BufferedReader(raw, SAMPLE_BYTES)
    # A sample that ended inside a character would fit the wrong encoding.
    sample = buffered.peek(SAMPLE_BYTES).rstrip(_NOT_ASCII)
    encoding = _encoding_of(sample[: len(sample) // 2 * 2])
    # A byte that does not fit becomes \xNN, which spoils only its own line of JSON.
    return io.TextIOWrapper(buffered, encoding, "backslashreplace")


def decode_text(data: bytes) -> str:
    """Every line ending becomes a newline. Raises ``Malformed``."""
    try:
        return io.TextIOWrapper(io.BytesIO(data), _encoding_of(data)).read().lstrip("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Malformed(
            f"Line {line} is not text in the same encoding as the rest: save the file as UTF-8."
        ) from None


def _encoding_of(sample: bytes) -> str:
    fit = from_bytes(sample, cp_isolation=ENCODINGS, threshold=1, preemptive_behaviour=False).best()
    # Alone, the library takes some UTF-8 for Windows-1252, and garbles a name such as €uro.
    has_utf_8 = sample.isascii() or not sample.decode(errors="ignore").isascii()
    return "utf_8" if fit is None or (fit.encoding == "cp1252" and has_utf_8) else fit.encoding
