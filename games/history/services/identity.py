"""Says which of a file's plays a club has already, and gives each of the others an id.

A play is a stored result if it carries its id. Failing that, it is one with the same game, day,
players and ranks. Failing that, it is one that was once spelt as it is, which covers a correction
or a closed account. A result that was typed in and then corrected was never in a file, so it
forgets its old spelling.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import count, filterfalse, islice
from typing import Any, NamedTuple

from games.clubs.selectors import People, people_named
from games.history.formats.pairing import Pairing
from games.history.formats.report import ImportReport
from games.history.formats.results.plays import Play
from games.models import Club, ImportedMatch, Match, Seat, Status

PREFIX = "table:"
MATCHES_A_QUERY = 500
DIFFERS = (
    "The club has this result already, with other names, places or scores, and keeps its own. "
    "Correct that on its page, or if this was another game, enter it by hand."
)
VOIDED = "The club has this result already, but voided, so it does not count."

_ByPlayer = frozenset[tuple[int | None, int | None]]
"""Each player's primary key, with a number."""


class Outcome(NamedTuple):
    game: str
    day: date | None
    ranks: _ByPlayer

    @classmethod
    def of_play(cls, play: Play, people: People) -> "Outcome":
        return cls(play.game, play.day, by_player(play.names, play.ranks, people))

    @classmethod
    def of_match(cls, match: Match) -> "Outcome":
        return cls(match.game, match.day, _paired((s.player_id, s.rank) for s in match.seat_list))


@dataclass(slots=True)
class _Result:
    outcome: Outcome
    scores: _ByPlayer
    is_void: bool
    spellings: tuple[str, ...]
    is_from_an_app: bool = False

    def keys(self) -> list[Hashable]:
        """Two plays that an app tells apart, and whose scores differ, are two games."""
        kinds = (False,) if self.is_from_an_app and self.scores else (False, True)
        loose = [
            (key, kind) for key in (self.outcome, *set(self.spellings)) if key for kind in kinds
        ]
        return [(self.outcome, self.scores), *loose]


def identify(club: Club, plays: Sequence[Play], report: ImportReport) -> list[Play]:
    """Returns the plays, each with the ``record_id`` of its stored result, or an unused one."""
    ids, results = _read_stored(club, plays)
    people = people_named(club, {name for play in plays for name in play.names})
    said = [(Outcome.of_play(p, people), by_player(p.names, p.scores, people)) for p in plays]
    # Where two of the file's ids lead to one result, they are two games after all.
    by_id = {
        known: n
        for n, play in reversed(list(enumerate(plays)))
        if (known := ids.get(play.record_id) or ids.get(play.other_id))
    }
    found = {n: record_id for record_id, n in by_id.items()}
    unknown: dict[int, Sequence[Hashable]] = {}
    for n, (play, (outcome, scores)) in enumerate(zip(plays, said, strict=True)):
        if n not in found:
            kind = bool(play.other_id and scores)
            unknown[n] = [(outcome, scores), (outcome, kind), (play.digest, kind)]
    unclaimed = {each: result.keys() for each, result in results.items() if each not in by_id}
    found |= Pairing(unknown, unclaimed).pairs()
    for n, record_id in sorted(found.items()):
        if record_id in results and (warning := _compare(results[record_id], *said[n])):
            report.warn(f"{plays[n].where}: {warning}")

    taken = {*ids, *(play.record_id for play in plays)}
    lacking = defaultdict(list)
    for n, play in enumerate(plays):
        if n not in found and not play.record_id:
            lacking[play.digest].append(n)
    for alike in lacking.values():
        found.update(zip(alike, unused_ids(plays[alike[0]], taken.__contains__), strict=False))
    return [replace(play, record_id=found.get(n, play.record_id)) for n, play in enumerate(plays)]


def _compare(stored: _Result, outcome: Outcome, scores: _ByPlayer) -> str:
    if stored.outcome != outcome or not (scores <= stored.scores or scores >= stored.scores):
        return DIFFERS
    return VOIDED if stored.is_void else ""


def by_player(names: Sequence[str], numbers: Sequence[int | None], people: People) -> _ByPlayer:
    players = (people[name].pk if name in people else None for name in names)
    return _paired(zip(players, numbers, strict=True))


def _paired(numbers: Iterable[tuple[int | None, int | None]]) -> _ByPlayer:
    return frozenset(each for each in numbers if each[1] is not None)


def unused_ids(play: Play, is_taken: Callable[[str], object]) -> Iterator[str]:
    """An id holds its play's first spelling, and so two imports at once choose the same one."""
    return filterfalse(is_taken, (f"{PREFIX}{play.digest}.{n}" for n in count(1)))


def spelling_in(record_id: str) -> str:
    return record_id.removeprefix(PREFIX).partition(".")[0] if record_id.startswith(PREFIX) else ""


def _read_stored(club: Club, plays: Sequence[Play]) -> tuple[dict[str, str], dict[str, _Result]]:
    """Returns the ``record_id`` that each id leads to, and by that the offline results.

    It keeps only the matches that share a day, an id or a spelling with one of the plays.
    """
    days = {play.day for play in plays}
    marks = {
        mark for play in plays for mark in (play.record_id, play.other_id, play.digest) if mark
    }

    def is_marked(*ids: str) -> bool:
        return any(each in marks or spelling_in(each) in marks for each in ids)

    held = ImportedMatch.objects.filter(held_by__club=club).exclude(digest="")
    holdings = held.values_list("match", "digest", "other_id").iterator()
    marked = [each for each in holdings if is_marked(*each[1:])]
    held_ids = {pk for pk, _, _ in marked}
    finished = club.matches.filter(status=Status.FINISHED).order_by("finished_at", "pk")
    columns = ("pk", "record_id", "other_id", "game", "finished_at", "imported_by", "void_reason")
    near = (
        match
        for match in finished.values_list(*columns, named=True).iterator()
        if club.day_of(match.finished_at) in days
        or match.pk in held_ids
        or is_marked(match.record_id, match.other_id)
    )
    ids, results, record_ids = {}, {}, {}
    while some := list(islice(near, MATCHES_A_QUERY)):
        seats = _offline_seats([match.pk for match in some])
        for pk, record_id, other_id, game, at, imported_by, void in some:
            ids[record_id] = record_ids[pk] = record_id
            ids.setdefault(other_id, record_id)
            if own := seats.get(pk):
                first, latest = spelling_in(record_id), spelling_in(other_id)
                results[record_id] = _Result(
                    Outcome(game, club.day_of(at), _paired((p, rank) for p, rank, _ in own)),
                    _paired((p, score) for p, _, score in own),
                    bool(void),
                    (latest or first, first if imported_by else ""),
                    is_from_an_app=bool(other_id and not latest),
                )
    for pk, digest, other_id in marked:
        if record_id := record_ids.get(pk, ""):
            ids.setdefault(other_id, record_id)
            if record_id in results:
                results[record_id].spellings += (digest,)
    ids.pop("", None)
    return ids, results


def _offline_seats(matches: Sequence[int]) -> dict[int, list[Any]]:
    seats = defaultdict(list)
    offline = Seat.objects.filter(match__in=matches, match__last_event__lt=0).order_by()
    for match, *seat in offline.values_list("match", "player", "rank", "score"):
        seats[match].append(seat)
    return seats
