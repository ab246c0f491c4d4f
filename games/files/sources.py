"""Any file that can be imported, as a stream of finished matches."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta, tzinfo
from pathlib import Path
from typing import Any

from games.errors import Code, Refusal
from games.files.archive import ArchivedMatch
from games.files.records import Entry, read_entries
from games.files.results import bg_stats, read_results
from games.files.results.plays import MAX_FAULTS, Hints, Play
from games.files.text import as_text
from games.rules.record import FORMAT, BadEvent

EXAMPLES = 5
MIDDAY = time(12)


@dataclass
class Remarks:
    """What a file holds besides good matches. Its size is bounded, whatever the file's."""

    fault_count: int = 0
    faults: list[str] = field(default_factory=list)
    skipped: dict[str, int] = field(default_factory=dict)
    skipped_at: dict[str, list[str]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def fault(self, text: str) -> None:
        self.fault_count += 1
        self.faults = [*self.faults, text][:MAX_FAULTS]

    def skip(self, reason: str, where: str) -> None:
        if reason not in self.skipped and len(self.skipped) >= MAX_FAULTS:
            reason = "yet other games"
        self.skipped[reason] = self.skipped.get(reason, 0) + 1
        self.skipped_at[reason] = [*self.skipped_at.get(reason, ()), where][:EXAMPLES]


Found = tuple[str, ArchivedMatch]
"""A match, after its place in the file."""
Readable = Callable[[Remarks, Callable[[float], None]], Iterator[Found]]
"""Reads its file afresh on each call, and tells what share of it has been read."""


def is_archive(file: Path) -> bool:
    with file.open("rb") as stream:
        head = as_text(stream.read(65_536))
    return bg_stats.looks_like_json(head) and ("cardclub-match" in head or '"events"' in head)


def archive_file(file: Path) -> Readable:
    def read(remarks: Remarks, progress: Callable[[float], None]) -> Iterator[Found]:
        size = file.stat().st_size
        with file.open("rb") as stream:
            for found in matches_in(read_entries(stream), remarks):
                progress(1 if stream.closed else stream.tell() / size)
                yield found

    return read


def matches_in(entries: Iterable[Entry], remarks: Remarks) -> Iterator[Found]:
    repeats: Counter[str] = Counter()
    for entry in entries:
        where = f"Line {entry.line}"
        try:
            if entry.refusal:
                raise entry.refusal
            match = ArchivedMatch.parse(entry.value)
        except Refusal as refusal:
            if refusal.code is Code.MATCH_NOT_OVER:
                remarks.skip("unfinished", where)
            else:
                event = f", event {refusal.index}" if isinstance(refusal, BadEvent) else ""
                remarks.fault(f"{where}{event}: {refusal.detail}")
            continue
        if match.record.table_result and not entry.value.get("id"):
            # Two plays can come out the same, as two sets of moves never do.
            repeats[match.record_id] += 1
            match = replace(match, record_id=f"{match.record_id}.{repeats[match.record_id]}")
        yield where, match


def results_file(file: Path, hints: Hints, now: datetime) -> Readable:
    """``now`` is in the club's time zone."""

    def read(remarks: Remarks, progress: Callable[[float], None]) -> Iterator[Found]:
        plays = plays_in(file, hints, now.date(), remarks)
        repeats: Counter[str] = Counter()
        evenings: Counter[date] = Counter()
        for done, play in enumerate(plays, start=1):
            repeats[digest := play.digest] += 1
            evenings[play.day] += 1
            progress(done / len(plays))
            yield play.where, as_match(play, repeats[digest], evenings[play.day], now.tzinfo)

    return read


def plays_in(file: Path, hints: Hints, today: date, remarks: Remarks) -> list[Play]:
    with file.open("rb") as stream:
        reading = read_results(stream, hints, today)
    for fault in reading.faults:
        remarks.fault(fault)
    for reason, places in reading.skipped.items():
        for where in places:
            remarks.skip(reason, where)
    remarks.notes += reading.notes[:MAX_FAULTS]
    return reading.plays


def id_of(play: Play, repeat: int) -> str:
    return f"table:{play.digest}.{repeat}"


def as_match(play: Play, repeat: int, of_its_day: int, zone: tzinfo | None) -> ArchivedMatch:
    """With no time given, a day's plays follow one another from noon, a millisecond apart."""
    moment = datetime.combine(play.day, play.at or MIDDAY, zone)
    record: dict[str, Any] = {
        "format": FORMAT,
        "id": id_of(play, repeat),
        "other_id": play.other_id,
        "game": play.game,
        "players": play.names,
        "table_result": {"ranks": play.ranks, "scores": play.scores},
        "finished_at": (moment + timedelta(milliseconds=of_its_day)).isoformat(),
    }
    return ArchivedMatch.parse(record)
