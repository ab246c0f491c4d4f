"""Readers of offline results, from a spreadsheet or a BG Stats export."""

from collections.abc import Container
from datetime import date
from typing import BinaryIO

from games.errors import Code, Refusal
from games.history.formats.report import ImportReport
from games.history.formats.results import bg_stats, header_rows, sheet_plays, workbooks
from games.history.formats.results.collector import PlayCollector
from games.history.formats.results.hints import Hints
from games.history.formats.results.plays import Play
from games.history.formats.text import decode_text

MAX_BYTES = 32 * 1024 * 1024


def read_results(
    stream: BinaryIO,
    hints: Hints,
    today: date,
    report: ImportReport,
    known_names: Container[str] = (),
) -> list[Play]:
    """Returns the plays that can be read, and adds whatever is wrong to the report."""
    collector = PlayCollector(hints, today, report, known_names)
    with collector.as_a_whole():
        data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise Refusal(Code.TOO_LARGE, f"A results file can have at most {MAX_BYTES >> 20} MiB.")
        if data.startswith(workbooks.MARKS):
            sheet_plays.read_sheets(workbooks.sheets_of(data), collector)
        elif bg_stats.looks_like_json(text := decode_text(data)):
            bg_stats.read(text, collector)
        else:
            sheet_plays.read_sheets([header_rows.sheet_of_text(text)], collector)
    collector.finish()
    return collector.plays
