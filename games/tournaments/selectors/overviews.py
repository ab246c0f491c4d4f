"""A tournament as it stands, worked out from its matches each time that it is asked for."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from copy import copy
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, permutations
from typing import NamedTuple

from django.db.models import Prefetch, Q, prefetch_related_objects

from games.accounts.selectors import Reader
from games.models import (
    Assignment,
    Club,
    Entrant,
    Player,
    Seat,
    TableState,
    Tournament,
    TournamentStatus,
    TournamentTable,
)
from games.tournaments.selectors.lookups import UNFINISHED, with_players
from games.tournaments.standings import Allowance, Result, Row, standings

MOST_COMPARED = 24
MOST_LISTED = 20
MOST_TITLES = 50


class Line(NamedTuple):
    """One line of the standings."""

    player: Player
    row: Row
    has_withdrawn: bool


class Meetings(NamedTuple):
    ahead: int
    level: int
    behind: int

    def __str__(self) -> str:
        """As a chess score, such as 1½ to ½."""
        whole, half = self.level // 2, "½" * (self.level % 2)
        sides = (f"{wins + whole or ''}{half}" or "0" for wins in (self.ahead, self.behind))
        return "\N{EN DASH}".join(sides)


class Overview:
    """Make them with ``overviews``, which reads any number in the same few queries."""

    def __init__(self, tournament: Tournament, sitting_out: list[Assignment]) -> None:
        self.tournament, self._sitting_out = tournament, sitting_out
        self.entrants = list(tournament.entrants.all())
        self.tables = list(tournament.tables.all())
        self.open_tables = [table for table in self.tables if table.is_open]

    @cached_property
    def results(self) -> list[Result]:
        played = [(table.result, table.round) for table in self.tables if table.result]
        return [
            Result(
                round,
                {seat.player_id or 0: seat.rank or 0 for seat in match.seat_list},
                self.tournament.is_final(round),
            )
            for match, round in sorted(played, key=lambda each: (each[0].finished_at, each[0].pk))
        ]

    @cached_property
    def lines(self) -> list[Line]:
        by_name = sorted(self.entrants, key=lambda each: each.player.name_key)
        entrants = {each.player_id: each for each in by_name}
        rows = standings(entrants, self.results, self._allowances(), self.tournament.points)
        return [Line(entrants[r.player].player, r, entrants[r.player].has_withdrawn) for r in rows]

    def _allowances(self) -> Iterator[Allowance]:
        # Until a round has a result its seats can change, so sitting it out is not yet scored.
        ended = (TableState.PLAYED, TableState.SETTLED)
        begun = {table.round for table in self.tables if table.status in ended}
        for each in self._sitting_out:
            if each.round in begun:
                yield Allowance(each.round, each.player_id, self.tournament.table_size)
        for table in self.tables:
            seated = table.assignments.all() if table.state == TableState.SETTLED else ()
            yield from (
                Allowance(table.round, each.player_id, len(seated))
                for each in seated
                if not each.was_absent
            )

    @property
    def winners(self) -> list[Player]:
        if self.tournament.status != TournamentStatus.FINISHED or not self.results:
            return []
        return [line.player for line in self.lines if line.row.rank == 1]

    def sitting_out(self, round: int | None) -> list[Player]:
        return [each.player for each in self._sitting_out if each.round == round]

    @property
    def rounds(self) -> list[tuple[int | None, list[TournamentTable], list[Player]]]:
        """Each round with its tables and who sat out, the latest first."""
        tables = defaultdict(list)
        for table in self.tables:
            tables[table.round].append(table)
        return [(round, tables[round], self.sitting_out(round)) for round in reversed(tables)]

    @property
    def tables_in_play(self) -> list[TournamentTable]:
        return [table for table in self.tables if table.status == TableState.PLAYING]

    @cached_property
    def round_has_results(self) -> bool:
        return any(not t.is_open for t in self.tables if t.round == self.tournament.round)

    @property
    def next_round(self) -> int | None:
        """The round that can be seated now, if one can."""
        tournament = self.tournament
        is_due = tournament.status == TournamentStatus.RUNNING and not self.open_tables
        if is_due and tournament.round and tournament.round < tournament.last_round:
            return tournament.round + 1
        return None

    @property
    def cross_table(self) -> list[tuple[Line, list[Meetings | None]]]:
        """How each of the leaders has fared against each other one."""
        lines = self.lines[:MOST_COMPARED]
        counts: Counter[tuple[int, int, int]] = Counter()
        for result in self.results:
            for (a, own), (b, other) in permutations(result.ranks.items(), 2):
                counts[a, b, (own > other) - (own < other)] += 1

        def meetings(a: Line, b: Line) -> Meetings | None:
            found = Meetings(*(counts[a.player.pk, b.player.pk, way] for way in (-1, 0, 1)))
            return found if any(found) else None

        return [(a, [meetings(a, b) for b in lines]) for a in lines]

    def race(self, line: Line) -> list[float]:
        """Their points from the start: after each round, or in a league each of their matches."""
        gains = [gain for _, gain in line.row.gains]
        if last := max((result.round or 0 for result in self.results), default=0):
            gains = [
                sum((gain for own, gain in line.row.gains if own == round), Fraction())
                for round in range(1, last + 1)
            ]
        return list(map(float, accumulate(gains, initial=Fraction())))

    def part_of(self, reader: Reader) -> "Part | None":
        entrant = next((each for each in self.entrants if each.player_id == reader.pk), None)
        if entrant is None:
            return None
        own = [table for table in self.open_tables if entrant.player in table.players]
        return Part(
            entrant,
            playing=[table for table in own if table.status == TableState.PLAYING],
            waiting=[table for table in own if table.status == TableState.WAITING],
            sits_out=entrant.player in self.sitting_out(self.tournament.round),
        )


class Part(NamedTuple):
    """Where one entrant is to be."""

    entrant: Entrant
    playing: list[TournamentTable]
    waiting: list[TournamentTable]
    sits_out: bool


def overviews(tournaments: Iterable[Tournament]) -> list[Overview]:
    found = list(tournaments)
    tables = with_players(TournamentTable.objects.all()).prefetch_related(
        Prefetch("match__seats", Seat.objects.select_related("player"), "seat_list")
    )
    # The tables first: whoever they name had entered by then.
    prefetch_related_objects(found, Prefetch("tables", tables))
    sitting_out = defaultdict(list)
    for each in Assignment.objects.filter(tournament__in=found, table=None).select_related(
        "player"
    ):
        sitting_out[each.tournament_id].append(each)
    entrants = Entrant.objects.select_related("player").order_by("pk")
    prefetch_related_objects(found, Prefetch("entrants", entrants))
    return [Overview(each, sitting_out[each.pk]) for each in found]


def overview_of(tournament: Tournament) -> Overview:
    """It reads a copy, so that what it has read is not taken for current by a later change."""
    return overviews([copy(tournament)])[0]


def current_tournaments(player: Player) -> list[Overview]:
    """Lists those of the player's clubs that are open, and the running ones that they are in."""
    entered = player.entries.filter(has_withdrawn=False).values("tournament")
    own = Tournament.objects.filter(club__memberships__player=player, status__in=UNFINISHED)
    own = own.filter(Q(status=TournamentStatus.OPEN) | Q(pk__in=entered))
    return overviews(own.select_related("club").order_by("-id")[:MOST_LISTED])


def titles_of(club: Club, player: Player) -> list[Tournament]:
    finished = club.tournaments.filter(status=TournamentStatus.FINISHED, entrants__player=player)
    latest = overviews(finished.order_by("-id")[:MOST_TITLES])
    return [each.tournament for each in latest if player in each.winners]
