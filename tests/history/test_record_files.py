import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.history.formats import record_files, text
from tests.records import as_lines, season_of

# Enough of them that an array spans several reads.
RECORDS = season_of("gazump", 30, names=("Zoë", "Renée", "bo"))
LINES = as_lines(RECORDS)


def read(content):
    return list(record_files.read_entries(io.BytesIO(content)))


SAVED = {
    "plain": LINES.encode(),
    "no last newline": LINES.strip().encode(),
    "byte-order mark": LINES.encode("utf-8-sig"),
    "marked files joined": b"".join(as_lines([each]).encode("utf-8-sig") for each in RECORDS),
    "UTF-16": LINES.encode("utf-16"),
    "UTF-16 with no mark": LINES.encode("utf-16-be"),
    "Windows-1252": LINES.encode("cp1252"),
    "CRLF": LINES.replace("\n", "\r\n").encode(),
    "CR": LINES.replace("\n", "\r").encode(),
    "blank lines": ("\n \n" + LINES.replace("\n", "\n\t\n")).encode(),
    "indented": "\n".join(json.dumps(each, indent=2) for each in RECORDS).encode(),
    "array": json.dumps(RECORDS).encode(),
    "indented array": json.dumps(RECORDS, indent=4).encode("utf-16"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_gives_the_same_records_however_it_was_saved(way):
    assert [entry.value for entry in read(SAVED[way])] == RECORDS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("shift", range(4))
def test_a_character_that_straddles_the_sample_is_read_whole(encoding, shift):
    record = {"name": "x" * shift + "Žé李" * text.SAMPLE_BYTES}
    assert [entry.value for entry in read(as_lines([record]).encode(encoding))] == [record]


def test_a_line_in_another_encoding_than_the_files_start_is_named():
    start = as_lines([{"name": "x" * text.SAMPLE_BYTES}]).encode()
    _, odd, after = read(start + '{"name": "Zoë"}\n{"name": "Bo"}'.encode("cp1252"))
    assert (odd.line, after.value) == (2, {"name": "Bo"})
    assert "save it as UTF-8" in odd.refusal.detail


@pytest.mark.parametrize("name", ["Bo🎲", "€uro", "Ñuño", "ß", "♠♥♦♣", "李明"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_an_unusual_name_keeps_its_spelling(name, encoding):
    sheet = f"Date,Game,1st,2nd\n2026-03-14,Gazump,{name},Åsa\n"
    assert text.decode_text(sheet.encode(encoding)) == sheet


def test_a_bad_line_is_named_and_its_neighbours_are_read():
    entries = read(b'{"a": 1}\n{"cut": [1,\n{"b": 2}\n\nnonsense\n{"c": 3}\n')
    assert [(entry.line, entry.value, bool(entry.refusal)) for entry in entries] == [
        (1, {"a": 1}, False),
        (2, None, True),
        (3, {"b": 2}, False),
        (5, None, True),
        (6, {"c": 3}, False),
    ]


@pytest.mark.parametrize(
    ("content", "line", "named"),
    [
        (b'[\n{"a": 1},\n{"b": }\n]', 3, "not JSON"),
        (b'[\n{"a": 1}\n{"b": 2}]', 3, "comma"),
        (b'[{"a": 1}] more', 1, "after the closing"),
        (b"[" * 100_000, 1, "nested"),
        (b'{"n": ' + b"9" * 5000 + b"}", 1, "digits"),
        (b'{"a": "' + b"x" * 5_000_000, 1, "at most"),
        (b'[{"a": "' + b"x" * 9_000_000, 1, "at most"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_is_refused_with_its_line(content, line, named):
    last = read(content)[-1]
    assert last.line == line
    assert named in last.refusal.detail


@given(st.binary(max_size=60) | st.text('[]{}",:1 \n', max_size=30).map(str.encode))
def test_any_bytes_give_values_or_clear_refusals(content):
    for entry in read(content):
        assert entry.line >= 1
        assert entry.refusal is None or entry.refusal.detail.endswith(".")
