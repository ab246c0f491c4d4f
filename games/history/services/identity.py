"""Says which of a file's plays a club has already, and gives each of the others an id.

A play is a stored result if it carries its id. Failing that, it is one with the same game, day,
players and ranks. Failing that, it is one that was once spelt as it is, which covers a correction
or a closed account. A result that was typed in and then corrected was never in a file, so it
forgets its old spelling.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import count, filterfalse
from typing import NamedTuple

from games.clubs.selectors import People, people_named
from games.history.formats.pairing import Pairing
from games.history.formats.report import ImportReport
from games.history.formats.results.plays import Play
from games.models import Club, ImportedMatch, Match, Seat, Status

PREFIX = "table:"
DIFFERS = (
    "The club has this result already, in another form, and keeps its own. "
    "To change it, correct it on its page."
)


class Outcome(NamedTuple):
    game: str
    day: date | None
    ranks: frozenset[tuple[int | None, int | None]]
    """Each player's primary key, with their rank."""

    @classmethod
    def of_play(cls, play: Play, people: People) -> "Outcome":
        players = (people[name].pk if name in people else None for name in play.names)
        return cls(play.game, play.day, frozenset(zip(players, play.ranks, strict=True)))

    @classmethod
    def of_match(cls, match: Match) -> "Outcome":
        return cls(match.game, match.day, frozenset((s.player_id, s.rank) for s in match.seat_list))


@dataclass
class _Stored:
    """Everything by which a club's matches can be known, each leading to its ``record_id``."""

    ids: dict[str, str] = field(default_factory=dict)
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    spellings: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))


def identify(club: Club, plays: Sequence[Play], report: ImportReport) -> list[Play]:
    """Returns the plays, each with the ``record_id`` of its stored result, or an unused one."""
    stored = _read_stored(club)
    people = people_named(club, {name for play in plays for name in play.names})
    outcomes = [Outcome.of_play(play, people) for play in plays]
    found = {
        n: known
        for n, play in enumerate(plays)
        if (known := stored.ids.get(play.record_id) or stored.ids.get(play.other_id))
    }
    claimed = set(found.values())
    unclaimed: dict[str, list[Hashable]] = {
        record_id: [outcome, *stored.spellings[record_id]]
        for record_id, outcome in stored.outcomes.items()
        if record_id not in claimed
    }
    unknown = {n: (outcomes[n], play.digest) for n, play in enumerate(plays) if n not in found}
    found |= Pairing(unknown, unclaimed).pairs()
    for n, record_id in sorted(found.items()):
        if stored.outcomes.get(record_id, outcomes[n]) != outcomes[n]:
            report.warn(f"{plays[n].where}: {DIFFERS}")

    taken = {*stored.ids, *(play.record_id for play in plays)}
    fresh = {play.digest: unused_ids(play, taken.__contains__) for play in plays}
    return [
        replace(play, record_id=found.get(n) or play.record_id or next(fresh[play.digest]))
        for n, play in enumerate(plays)
    ]


def unused_ids(play: Play, is_taken: Callable[[str], object]) -> Iterator[str]:
    """An id holds its play's first spelling, and so two imports at once choose the same one."""
    return filterfalse(is_taken, (f"{PREFIX}{play.digest}.{n}" for n in count(1)))


def spelling_in(record_id: str) -> str:
    return record_id.removeprefix(PREFIX).partition(".")[0] if record_id.startswith(PREFIX) else ""


def _read_stored(club: Club) -> _Stored:
    stored, ranks = _Stored(), defaultdict(set)
    seats = Seat.objects.filter(match__club=club, match__last_event__lt=0)
    for match, player, rank in seats.values_list("match", "player", "rank").order_by():
        ranks[match].add((player, rank))
    held = ImportedMatch.objects.filter(held_by__club=club)
    for record_id, digest, other_id in held.values_list("match__record_id", "digest", "other_id"):
        stored.ids[other_id] = record_id
        stored.spellings[record_id].add(digest)
    columns = ("pk", "record_id", "other_id", "game", "finished_at", "imported_by")
    finished = club.matches.filter(status=Status.FINISHED).order_by("finished_at", "pk")
    for pk, record_id, other_id, game, at, imported_by in finished.values_list(*columns):
        stored.ids.setdefault(other_id, record_id)
        stored.ids[record_id] = record_id
        if pk in ranks:
            stored.outcomes[record_id] = Outcome(game, club.day_of(at), frozenset(ranks[pk]))
            first, latest = spelling_in(record_id), spelling_in(other_id)
            stored.spellings[record_id] |= {latest or first, first if imported_by else ""}
    stored.ids.pop("", None)
    return stored
