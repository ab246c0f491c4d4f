"""Readers of offline results, from a spreadsheet or a BG Stats export."""

from datetime import date
from typing import BinaryIO

from games.errors import Code, Refusal
from games.history.formats.report import ImportReport
from games.history.formats.results import bg_stats, sheet_plays, sheets
from games.history.formats.results.collector import PlayCollector
from games.history.formats.results.plays import Hints, Play
from games.history.formats.text import decode_text

MAX_BYTES = 32 * 1024 * 1024


def read_results(stream: BinaryIO, hints: Hints, today: date, report: ImportReport) -> list[Play]:
    """Returns the plays that can be read, and adds whatever is wrong to the report's faults."""
    collector = PlayCollector(hints, today, report)
    with collector.at(""):
        data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise Refusal(Code.TOO_LARGE, f"A results file can have at most {MAX_BYTES >> 20} MiB.")
        if data.startswith(sheets.WORKBOOK_MARKS):
            sheet_plays.read_workbook(sheets.sheets_of_workbook(data), collector)
        elif bg_stats.looks_like_json(text := decode_text(data)):
            bg_stats.read(text, collector)
        else:
            sheet_plays.read_text(text, collector)
    collector.finish()
    return collector.plays
