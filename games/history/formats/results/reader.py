"""Readers of offline results, from a spreadsheet or a BG Stats export."""

from datetime import date
from typing import Any, BinaryIO

from games.errors import Malformed
from games.history.formats import limits
from games.history.formats.hints import Hints
from games.history.formats.report import ImportReport
from games.history.formats.results import bg_stats
from games.history.formats.results.collector import Known, PlayCollector
from games.history.formats.results.plays import Play
from games.history.formats.results.spreadsheets import header_rows, sheet_plays
from games.history.formats.results.spreadsheets.sheets import Sheet
from games.history.formats.text import decode_text
from games.lib.child_process import OverCap, call_capped

MAX_BYTES = 32 * 1024 * 1024
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_results(
    stream: BinaryIO, hints: Hints, today: date, report: ImportReport, known: Known
) -> list[Play]:
    """Returns the plays that can be read, and adds whatever is wrong to the report."""
    collector = PlayCollector(hints, today, report, known)
    try:
        with collector.at("", is_whole=True):
            _read(stream, collector)
        collector.finish()
    except limits.TooLarge as refusal:
        report.block(refusal.detail)
        return []
    return [] if report.blockers else collector.plays


def _read(stream: BinaryIO, collector: PlayCollector) -> None:
    # One name holds each form in turn, so that a large file is not in memory three times over.
    content: Any = stream.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise limits.TooLarge(f"A results file can have at most {MAX_BYTES >> 20} MiB.")
    if content.startswith(OLD_EXCEL):
        raise Malformed("This is an old or a locked Excel file: save it as xlsx or CSV.")
    if content.startswith(ZIP):
        content = _sheets_of_workbook(content)
    elif bg_stats.looks_like_json(content := decode_text(content)):
        content = bg_stats.parse(content)
        bg_stats.read(content, collector)
        return
    else:
        content = [header_rows.sheet_of_text(content)]
    sheet_plays.read_sheets(content, collector)


def _sheets_of_workbook(data: bytes) -> list[Sheet]:
    seconds, mebibytes = limits.WORKBOOK_SECONDS, limits.WORKBOOK_MIB
    reader = "games.history.formats.results.spreadsheets.workbooks.sheets_of"
    try:
        return list(call_capped(reader, data, seconds=seconds, mebibytes=mebibytes))
    except OverCap:
        raise limits.TooLarge(
            f"A workbook can take at most {seconds} seconds and {mebibytes} MiB of memory to open: "
            "save it as CSV."
        ) from None
