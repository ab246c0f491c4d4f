"""Any file that can be imported, as a stream of finished matches."""

import io
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from games.errors import Code, Refusal
from games.history.formats import limits
from games.history.formats.archive import ArchivedMatch, ArchivedSeason
from games.history.formats.hints import Hints
from games.history.formats.record_files import Entry, read_entries
from games.history.formats.report import ImportReport
from games.history.formats.results import bg_stats
from games.history.formats.results.collector import Known
from games.history.formats.results.plays import Play
from games.history.formats.results.reader import read_results
from games.history.formats.text import SAMPLE_BYTES, open_text
from games.rules.record import FORMAT, BadEvent

MIDDAY = time(12)
STEP, TICK = timedelta(milliseconds=1), timedelta(microseconds=1)


LocatedMatch = tuple[str, ArchivedMatch]
"""A match, after its place in the file."""
ProgressCallback = Callable[[float], None]
"""Is told what share of a file has been read."""
MatchReader = Callable[[ImportReport, ProgressCallback], Iterator[LocatedMatch]]
"""Starts from the beginning on each call."""


class Calendar(NamedTuple):
    """A club's."""

    now: datetime
    today: date
    midnight_before: Callable[[date], datetime]


def ignore_progress(share: float) -> None:
    pass


HEAD_BYTES = 1024 * 1024


def is_archive(file: Path) -> bool:
    with file.open("rb") as stream:
        return looks_like_an_archive(stream.read(HEAD_BYTES))


def looks_like_an_archive(first_bytes: bytes) -> bool:
    head = open_text(io.BytesIO(first_bytes)).read(65_536).lstrip("\ufeff")
    return bg_stats.looks_like_json(head) and ("cardclub-match" in head or '"events"' in head)


def archive_reader(file: Path, *, is_upload: bool = False) -> MatchReader:
    def read(report: ImportReport, progress: ProgressCallback) -> Iterator[LocatedMatch]:
        size = file.stat().st_size
        try:
            if is_upload:
                _require_modest(file)
            with file.open("rb") as stream:
                for count, found in enumerate(archived_matches(read_entries(stream), report), 1):
                    if is_upload:
                        limits.UPLOADED_RECORDS.require(count)
                    progress(1 if stream.closed else stream.tell() / size)
                    yield found
        except limits.TooLarge as refusal:
            report.block(refusal.detail)

    return read


def _require_modest(file: Path) -> None:
    """Finds in a moment what reading the records would take minutes to."""
    budget = limits.Budget()
    with file.open("rb") as stream:
        text = open_text(stream)
        while piece := text.read(SAMPLE_BYTES):
            budget.spend(limits.UPLOADED_LINES, piece.count("\n"))
            budget.spend(limits.UPLOADED_RECORDS, piece.count(f'"{FORMAT}"'))


def archived_matches(entries: Iterable[Entry], report: ImportReport) -> Iterator[LocatedMatch]:
    repeats: Counter[str] = Counter()
    seasons: set[ArchivedSeason] = set()
    budget = limits.Budget()
    for entry in entries:
        where = f"Line {entry.line}"
        try:
            if entry.refusal:
                raise entry.refusal
            match = ArchivedMatch.parse(entry.value)
        except Refusal as refusal:
            if refusal.code is Code.MATCH_NOT_OVER:
                report.skip("unfinished", where)
            else:
                event = f", event {refusal.index}" if isinstance(refusal, BadEvent) else ""
                report.fault(f"{where}{event}: {refusal.detail}")
            budget.spend(limits.UNUSABLE_RECORDS)
            continue
        if match.seasons:
            # Archives that were joined carry the same ones again.
            match = replace(match, seasons=[each for each in match.seasons if each not in seasons])
            seasons.update(match.seasons)
            limits.SEASONS.require(len(seasons))
        if match.record.table_result and not match.has_own_id:
            # Two plays can come out the same, as two sets of moves never do.
            repeats[match.record_id] += 1
            match = replace(match, record_id=f"{match.record_id}.{repeats[match.record_id]}")
        yield where, match


def plays_in(
    file: Path, hints: Hints, today: date, report: ImportReport, known: Known
) -> list[Play]:
    with file.open("rb") as stream:
        return read_results(stream, hints, today, report, known)


def plays_as_matches(plays: Sequence[Play], calendar: Calendar) -> Iterator[LocatedMatch]:
    evenings: Counter[date] = Counter()
    for done, play in enumerate(plays, start=1):
        evenings[play.day] += 1
        earlier = calendar._replace(now=calendar.now - (len(plays) - done) * TICK)
        yield play.where, play_as_match(play, evenings[play.day], earlier)


def play_as_match(play: Play, of_its_day: int, calendar: Calendar) -> ArchivedMatch:
    """With no time given, today's play ends now, and a past day's follow one another from noon."""
    now, today, midnight_before = calendar
    zone = midnight_before(play.day).tzinfo
    moment = datetime.combine(play.day, play.at or MIDDAY, zone) + of_its_day * STEP
    if moment > now or (play.day == today and not play.at):
        moment = now
    record: dict[str, Any] = {
        "format": FORMAT,
        "other_id": play.other_id,
        "game": play.game,
        "players": play.names,
        "table_result": {"ranks": play.ranks, "scores": play.scores},
        "finished_at": moment.isoformat(),
    }
    return replace(
        ArchivedMatch.parse(record),
        record_id=play.record_id,
        played_on=play.day,
        is_download=bool(play.record_id),
        is_day_assumed=play.is_undated,
        app_ids=play.app_ids,
    )
