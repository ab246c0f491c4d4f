"""The zipped XML parts of a workbook, read as streams within limits.

openpyxl builds whole trees and pads every row before its caller can count anything.
"""

import io
import posixpath
import zipfile
from collections.abc import Container, Iterator
from functools import partial
from typing import NamedTuple
from xml.parsers import expat

from games.history.formats import limits

MAX_UNPACKED_BYTES = 128 * 1024 * 1024
_CHUNK = 65_536
_DIRECTORY_ENTRY = b"PK\x01\x02"

Element = tuple[str, str, dict[str, str], str]
"""Its parent's name, and its own name, attributes and text."""


class Link(NamedTuple):
    kind: str
    part: str


class Parts:
    """Raises ``TooLarge``, or for a damaged workbook nearly anything."""

    def __init__(self, data: bytes) -> None:
        limits.PARTS.require(data.count(_DIRECTORY_ENTRY))
        self._packed = zipfile.ZipFile(io.BytesIO(data))
        listed = self._packed.infolist()
        # Of zip's methods, only these two are never unpacked past the size that a part declares.
        if {part.compress_type for part in listed} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise ValueError("No spreadsheet program packs a workbook so.")
        if sum(part.file_size for part in listed) > MAX_UNPACKED_BYTES:
            raise limits.TooLarge(
                f"A workbook can unpack to at most {MAX_UNPACKED_BYTES >> 20} MiB."
            )
        self._names = set(self._packed.namelist())
        # Counting takes a small fraction of the time that parsing would.
        chunks = (chunk for name in self._names for chunk in self._chunks(name))
        limits.TAGS.require(sum(chunk.count(b"<") - chunk.count(b"</") for chunk in chunks))

    def links_from(self, part: str) -> dict[str, Link]:
        """By id, those that lead to a part. The package's own are from the part with no name."""
        folder, name = posixpath.split(part)
        listing = self.elements(posixpath.join(folder, "_rels", f"{name}.rels"), {"Relationship"})
        links = {}
        for count, (_, _, link, _) in enumerate(listing, start=1):
            limits.PARTS.require(count)
            target = posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/")
            if target in self._names:
                links[link["Id"]] = Link(posixpath.basename(link["Type"]), target)
        return links

    def elements(self, part: str, wanted: Container[str]) -> Iterator[Element]:
        """Yields each as it closes, and so after its children."""
        parser = _Parser(wanted)
        for chunk in self._chunks(part):
            yield from parser.feed(chunk)
        yield from parser.feed(b"")

    def _chunks(self, part: str) -> Iterator[bytes]:
        with self._packed.open(part) as stream:
            yield from iter(partial(stream.read, _CHUNK), b"")


class _Parser:
    def __init__(self, wanted: Container[str]) -> None:
        self._wanted, self._fed = wanted, 0
        self._open: list[tuple[str, dict[str, str]]] = [("", {})]
        self._closed: list[Element] = []
        self._text: list[str] = []
        self._names: dict[str, str] = {}
        self._expat = expat.ParserCreate(intern=self._names)
        self._expat.buffer_text = True
        self._expat.StartElementHandler, self._expat.EndElementHandler = self._start, self._end
        self._expat.CharacterDataHandler = self._text.append
        self._expat.StartDoctypeDeclHandler = _refuse_doctype

    def feed(self, chunk: bytes) -> list[Element]:
        """Returns the wanted elements that closed in it. An empty one is the end."""
        self._closed = []
        self._expat.Parse(chunk, not chunk)
        self._fed += len(chunk)
        limits.XML_PIECE.require(self._fed - self._expat.CurrentByteIndex)
        limits.XML_PIECE.require(sum(map(len, self._text)))
        limits.XML_DEPTH.require(len(self._open))
        limits.XML_NAMES.require(len(self._names))
        return self._closed

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._open.append((name.rpartition(":")[2] if ":" in name else name, attributes))
        self._text.clear()

    def _end(self, _: str) -> None:
        name, attributes = self._open.pop()
        if name in self._wanted:
            self._closed.append((self._open[-1][0], name, attributes, "".join(self._text)))


def _refuse_doctype(*declared: object) -> None:
    raise ValueError("Its entities could expand without end.")
