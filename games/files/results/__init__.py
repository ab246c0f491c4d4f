"""Results of games played at a table, from a spreadsheet or a BG Stats export."""

from datetime import date
from typing import BinaryIO

from games.errors import Code, Refusal
from games.files.remarks import Remarks
from games.files.results import bg_stats, sheets, tables
from games.files.results.plays import Hints, Play
from games.files.results.reading import Reading
from games.files.text import as_text

MAX_BYTES = 32 * 1024 * 1024


def read_results(stream: BinaryIO, hints: Hints, today: date, remarks: Remarks) -> list[Play]:
    """Whatever is wrong is among the remarks' faults."""
    reading = Reading(hints, today, remarks)
    with reading.at(""):
        data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise Refusal(Code.TOO_LARGE, f"A results file can have at most {MAX_BYTES >> 20} MiB.")
        if data.startswith(sheets.WORKBOOK_MARKS):
            tables.read_workbook(sheets.of_workbook(data), reading)
        elif bg_stats.looks_like_json(text := as_text(data)):
            bg_stats.read(text, reading)
        else:
            tables.read_text(text, reading)
    reading.finish()
    return reading.plays
