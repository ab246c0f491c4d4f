"""Finds the records in a file: one a line, or indented, or in one JSON array.

The file is read as a stream, so its size does not matter. One record's size does.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, BinaryIO, NamedTuple, TextIO

from games.errors import Code, Malformed, Refusal
from games.history.formats.text import open_text
from games.lib.strict_json import TooDeep, require_shallow

MAX_RECORD_CHARACTERS = 4_000_000
_CHUNK = 65_536
_BLANK = " \t\n\ufeff"
_ARRAY_OF_RECORDS = re.compile(r"\s*\[\s*(\{|\]\s*$)")
_SPACE = re.compile(r"\s*")
_decoder = json.JSONDecoder()


class Entry(NamedTuple):
    """What stands at a line of the file: a JSON value, or the reason that it cannot be read."""

    line: int
    value: Any = None
    refusal: Refusal | None = None


def read_entries(stream: BinaryIO) -> Iterator[Entry]:
    text = open_text(stream)
    head = text.read(_CHUNK).lstrip("\ufeff")
    if _ARRAY_OF_RECORDS.match(head):
        return _ArrayReader(text, head).entries()
    return _separate_entries(_lines(text, head))


def _too_large(line: int) -> Entry:
    detail = f"A record can have at most {MAX_RECORD_CHARACTERS:,} characters."
    return Entry(line, refusal=Refusal(Code.TOO_LARGE, detail))


def _unreadable(line: int, error: Exception) -> Entry:
    if isinstance(error, RecursionError):
        return Entry(line, refusal=TooDeep())
    if not isinstance(error, json.JSONDecodeError):
        return Entry(line, refusal=Malformed("The JSON holds a number with too many digits."))
    if error.doc.startswith("\\x", error.pos):
        return Entry(
            line, refusal=Malformed("The file changes its encoding here: save it as UTF-8.")
        )
    return Entry(line, refusal=Malformed(f"This is not JSON: {error.msg.removesuffix(' at')}."))


def _lines(text: TextIO, head: str) -> Iterator[str]:
    yield from (head + text.readline(MAX_RECORD_CHARACTERS + 1)).removesuffix("\n").split("\n")
    while line := text.readline(MAX_RECORD_CHARACTERS + 1):
        yield line


def _checked(line: int, source: str, value: object) -> Entry:
    try:
        require_shallow(source, value)
    except Malformed as refusal:
        return Entry(line, refusal=refusal)
    return Entry(line, value)


def _parse(line: int, source: str) -> Entry:
    try:
        return _checked(line, source, json.loads(source.strip(_BLANK)))
    except (ValueError, RecursionError) as error:
        return _unreadable(line, error)


def _separate_entries(lines: Iterator[str]) -> Iterator[Entry]:
    """A line that opens an object and is not whole runs on, up to the next that opens with "{"."""
    unfinished: list[str] = []
    start = size = 0
    for number, line in enumerate(lines, start=1):
        if unfinished and line.startswith("{"):
            yield _parse(start, "\n".join(unfinished))
            unfinished = []
        if not unfinished:
            start, size = number, 0
        size += len(line)
        if size > MAX_RECORD_CHARACTERS:
            yield _too_large(start)
            return
        if unfinished:
            unfinished.append(line)
        elif line.strip(_BLANK):
            entry = _parse(number, line)
            if entry.refusal and line.lstrip(_BLANK).startswith("{"):
                unfinished = [line]
            else:
                yield entry
    if unfinished:
        yield _parse(start, "\n".join(unfinished))


class _ArrayReader:
    """Reads an array an element at a time. After a fault it cannot find its place, so it stops."""

    def __init__(self, text: TextIO, head: str) -> None:
        self._text = text
        self._held, self._at = head, 0
        self._line = 1

    @property
    def _left(self) -> int:
        return len(self._held) - self._at

    def entries(self) -> Iterator[Entry]:
        self._take("[")
        more = not self._take("]")
        while more:
            yield (entry := self._element())
            if entry.refusal:
                return
            more = self._take(",")
            if not more and not self._take("]"):
                yield Entry(self._line, refusal=Malformed("A comma or a closing ] is missing."))
                return
        if self._left:
            yield Entry(self._line, refusal=Malformed("There is more text after the closing ]."))

    def _element(self) -> Entry:
        while True:
            try:
                value, end = _decoder.raw_decode(self._held, self._at)
            except (ValueError, RecursionError) as error:
                if self._left > MAX_RECORD_CHARACTERS and _is_cut_short(error):
                    return _too_large(self._line)
                if not _is_cut_short(error) or not self._read_on():
                    return _unreadable(self._line, error)
            else:
                entry = _checked(self._line, self._held[self._at : end], value)
                self._move_to(end)
                return entry

    def _take(self, mark: str) -> bool:
        self._skip_space()
        found = self._held.startswith(mark, self._at)
        if found:
            self._move_to(self._at + 1)
            self._skip_space()
        return found

    def _skip_space(self) -> None:
        while True:
            space = _SPACE.match(self._held, self._at)
            self._move_to(space.end() if space else self._at)
            if self._left or not self._read_on():
                return

    def _move_to(self, place: int) -> None:
        self._line += self._held.count("\n", self._at, place)
        self._at = place

    def _read_on(self) -> bool:
        room = MAX_RECORD_CHARACTERS - self._left
        more = self._text.read(max(_CHUNK, min(self._left, room)))
        self._held, self._at = self._held[self._at :] + more, 0
        return bool(more)


def _is_cut_short(error: Exception) -> bool:
    """Says whether more text could mend the error: it is in an open string, or the last token."""
    return isinstance(error, json.JSONDecodeError) and (
        error.msg.startswith("Unterminated") or len(error.doc) - error.pos < 16
    )
