"""Readers of offline results, from a spreadsheet or a BG Stats export."""

from datetime import date
from typing import Any, BinaryIO

from games.history.formats import limits
from games.history.formats.hints import Hints
from games.history.formats.report import ImportReport
from games.history.formats.results import bg_stats, header_rows, sheet_plays, workbooks
from games.history.formats.results.collector import Known, PlayCollector
from games.history.formats.results.plays import Play
from games.history.formats.text import decode_text

MAX_BYTES = 32 * 1024 * 1024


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
    if content.startswith(workbooks.MARKS):
        content = workbooks.sheets_of(content)
    elif bg_stats.looks_like_json(content := decode_text(content)):
        content = bg_stats.parse(content)
        bg_stats.read(content, collector)
        return
    else:
        content = [header_rows.sheet_of_text(content)]
    sheet_plays.read_sheets(content, collector)
