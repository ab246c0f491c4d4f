"""Text as people really save it: UTF-8 or UTF-16, with or without a mark, or Windows-1252."""

import codecs
import io
from typing import Any, BinaryIO, TextIO

_FALLBACK = "cardclub-windows-1252"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_FALLBACK, _as_windows_1252)


def decoded(stream: BinaryIO) -> TextIO:
    """The stream as text, read once from start to end, with every line ending as a newline."""
    raw: Any = stream
    buffered = io.BufferedReader(raw)
    head = buffered.peek(2)[:2]
    if head in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return io.TextIOWrapper(buffered, "utf-16", "replace")
    if head.count(0) == 1:
        return io.TextIOWrapper(buffered, "utf-16-le" if head[0] else "utf-16-be", "replace")
    return io.TextIOWrapper(buffered, "utf-8-sig", _FALLBACK)


def as_text(data: bytes) -> str:
    return decoded(io.BytesIO(data)).read().lstrip("\ufeff")
