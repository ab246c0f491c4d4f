"""A tournament as it stands, worked out from its matches each time that it is asked for."""

import time
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from itertools import accumulate, permutations
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import Q
from django.utils.functional import cached_property

from games.lib.memos import Memo
from games.models import (
    Club,
    Entrant,
    Player,
    Reader,
    Season,
    TableState,
    Tournament,
    TournamentStatus,
)
from games.rules.words import counted
from games.tournaments.selectors.lookups import UNFINISHED
from games.tournaments.selectors.table_lists import ListedTable, Seating, seatings
from games.tournaments.standings import Allowance, Result, Row, standings

MOST_COMPARED = 24
MOST_LISTED = 20
MOST_TITLES = 50


class Line(NamedTuple):
    """One line of the standings."""

    player: Player
    row: Row
    has_withdrawn: bool
    is_away: bool
    sat_out: int

    @property
    def note(self) -> str:
        if self.row.final_place:
            return f"{ordinal(self.row.final_place)} in the final"
        return "withdrew" if self.has_withdrawn else "away" * self.is_away


class Sitter(NamedTuple):
    """One player at a table."""

    player: Player
    rank: int | None
    note: str = ""
    is_awaited: bool = False


class Meetings(NamedTuple):
    ahead: int
    level: int
    behind: int

    def __str__(self) -> str:
        """As a chess score, such as 1½ to ½."""
        whole, half = self.level // 2, "½" * (self.level % 2)
        sides = (f"{wins + whole or ''}{half}" or "0" for wins in (self.ahead, self.behind))
        return "\N{EN DASH}".join(sides)

    @property
    def side(self) -> str:
        if self.ahead == self.behind:
            return ""
        return "ahead" if self.ahead > self.behind else "behind"


class Overview:
    """Make them with ``overviews``, which reads any number in the same few queries."""

    def __init__(self, tournament: Tournament, entrants: list[Entrant], seating: Seating) -> None:
        self.tournament, self.entrants, self._seating = tournament, entrants, seating
        self.people = {each.player_id: each.player for each in entrants}
        self.withdrawn = {each.player_id for each in entrants if each.has_withdrawn}
        self.away = {each.player_id for each in entrants if each.is_away} - self.withdrawn
        self.seatable = [pk for pk in self.people if pk not in self.withdrawn | self.away]
        self.tables = sorted(seating.tables, key=lambda table: (table.round or 0, table.number))
        self.open_tables = [table for table in self.tables if table.is_open]
        self.drawn: dict[Hashable, str] = {}
        """The parts of its page that have been."""

    @cached_property
    def results(self) -> list[Result]:
        played = (table for table in self._seating.tables if table.counts)
        return [Result(t.round, t.ranks, self.tournament.is_final(t.round)) for t in played]

    @cached_property
    def lines(self) -> list[Line]:
        by_name = sorted(self.people, key=lambda pk: self.people[pk].name_key)
        rows = standings(by_name, self.results, self._allowances(), self.tournament.scale)
        sat_out = Counter(player for _, player in self._seating.sitting_out)
        return [
            Line(self.people[pk], row, pk in self.withdrawn, pk in self.away, sat_out[pk])
            for row in rows
            if (pk := row.player) in self.people
        ]

    @cached_property
    def ranks_before_final(self) -> dict[int, int]:
        results = (each for each in self.results if not each.is_final)
        allowances = (each for each in self._allowances() if not each.is_final)
        rows = standings(self.people, list(results), allowances, self.tournament.scale)
        return {row.player: row.rank for row in rows}

    def _allowances(self) -> Iterator[Allowance]:
        # Until a round has a result its seats can change, so sitting it out is not yet scored.
        for round, player in self._seating.sitting_out:
            if round is None or round in self._rounds_with_results:
                yield Allowance(round, player, self.tournament.table_size)
        for table in (each for each in self.tables if each.status == TableState.SETTLED):
            is_final = self.tournament.is_final(table.round)
            for player in set(table.players) - table.absent:
                yield Allowance(table.round, player, len(table.players), is_final)

    @cached_property
    def _rounds_with_results(self) -> set[int | None]:
        ended = (TableState.PLAYED, TableState.SETTLED)
        return {table.round for table in self.tables if table.status in ended}

    @property
    def winners(self) -> list[Player]:
        if self.tournament.status != TournamentStatus.FINISHED or not self.results:
            return []
        return [line.player for line in self.lines if line.row.rank == 1]

    @property
    def first_places(self) -> list[Line]:
        return [line for line in self.lines if line.row.rank <= 3]

    @property
    def stage(self) -> str:
        tournament = self.tournament
        if tournament.status != TournamentStatus.RUNNING:
            return tournament.get_status_display()
        if tournament.is_league:
            return f"{len(self.open_tables)} of {len(self.tables)} tables to go"
        if tournament.is_final(tournament.round):
            return "The final"
        final = ", then a final" if tournament.final_table else ""
        short = ". Waiting for more players" if self.next_round and self.players_lacking else ""
        return f"Round {tournament.round} of {tournament.rounds}{final}{short}"

    def sitters(self, table: ListedTable) -> list[Sitter]:
        """By rank, once the table is played."""
        if table.status == TableState.PLAYED:
            ranks = table.ranks.items()
            return [Sitter(self.people[pk], rank) for pk, rank in ranks if pk in self.people]
        awaited = table.awaited if table.is_open else {}
        notes = {
            pk: f"missed {counted(n, 'deadline')}" if n else "to move" for pk, n in awaited.items()
        }
        notes |= dict.fromkeys(self.withdrawn, "withdrew") | dict.fromkeys(table.absent, "absent")
        known = (pk for pk in table.players if pk in self.people)
        return [Sitter(self.people[pk], None, notes.get(pk, ""), pk in awaited) for pk in known]

    def is_short(self, table: ListedTable) -> bool:
        """Whether withdrawals have left it too few for a game with real cards."""
        left = len(set(table.players) - self.withdrawn)
        return (
            self.tournament.real_cards and table.is_open and left < self.tournament.rules.seats[0]
        )

    def takes_swaps(self, table: ListedTable) -> bool:
        has_a_gap = not self.withdrawn.isdisjoint(table.players)
        return bool(table.round) and table.is_open and (has_a_gap or not self.round_has_results)

    def sitting_out(self, round: int | None) -> list[int]:
        return [player for own, player in self._seating.sitting_out if own == round]

    def swapped_out(self, round: int | None) -> set[int]:
        return {player for own, player in self._seating.swapped_out if own == round}

    def tables_in(self, round: int | None) -> list[ListedTable]:
        """A league has no rounds, so its tables that are being played come first."""
        tables = [table for table in self.tables if table.round == round]
        order = [TableState.PLAYING, TableState.PLAYED, TableState.SETTLED, TableState.WAITING]
        first = {status: n for n, status in enumerate(order)}
        return tables if round else sorted(tables, key=lambda t: first.get(t.status, len(first)))

    @property
    def titles_lacking_results(self) -> list[str]:
        return [self.tournament.table_title(each.round, each.number) for each in self.open_tables]

    @property
    def round_has_results(self) -> bool:
        return self.tournament.round in self._rounds_with_results

    @property
    def next_round(self) -> int | None:
        """The round that is due to be seated, if one is."""
        tournament = self.tournament
        is_due = tournament.status == TournamentStatus.RUNNING and not self.open_tables
        if is_due and tournament.round and tournament.round < tournament.last_round:
            return tournament.round + 1
        return None

    @property
    def has_clocks_running(self) -> bool:
        """Then whom its tables wait for changes by the second, with no news to say so."""
        return bool(self.tournament.round and self.open_tables and not self.tournament.real_cards)

    @property
    def players_lacking(self) -> int:
        """How many more it takes to fill a table."""
        return max(self.tournament.rules.seats[0] - len(self.seatable), 0)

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
        own = [table for table in self.open_tables if entrant.player_id in table.players]
        return Part(
            self.tournament,
            entrant,
            playing=[table for table in own if table.status == TableState.PLAYING],
            waiting=[table for table in own if table.status == TableState.WAITING],
            sits_out=entrant.player_id in self.sitting_out(self.tournament.round),
            is_swapped_out=entrant.player_id in self.swapped_out(self.tournament.round),
        )


class Part(NamedTuple):
    """Where one entrant is to be."""

    tournament: Tournament
    entrant: Entrant
    playing: list[ListedTable]
    waiting: list[ListedTable]
    sits_out: bool
    is_swapped_out: bool

    @property
    def is_to_come_back(self) -> bool:
        tournament = self.tournament
        is_late = tournament.is_over or tournament.is_final(tournament.round)
        return self.entrant.is_away and not is_late

    @property
    def whereabouts(self) -> str:
        """At a cup night that is running."""
        if self.tournament.is_league:
            return ""
        if self.playing:
            return f"You are at table {self.playing[0].number}."
        if self.is_to_come_back:
            return "Say that you are back, to be seated again."
        return "You sit this round out." if self.sits_out else ""

    @property
    def while_idle(self) -> tuple[str, str]:
        """A heading and a sentence, for an entrant who is at no table."""
        tournament = self.tournament
        if not tournament.started_at:
            return "You are in", "This page will say where you play, once an organiser starts it."
        if self.sits_out and not tournament.is_league:
            return "You sit this round out", "You get the mean points for it."
        if self.is_swapped_out:
            return "You were swapped out of this round", "It earns you no points."
        if self.waiting:
            return "Nothing to play just now", ""
        if tournament.is_league or tournament.round == tournament.last_round:
            return "You have no table to come", ""
        if tournament.is_in_last_ordinary_round:
            return "The final is next", "This page will say whether you are in it."
        return "Wait for the next round", "This page will say where you sit."


def overviews(tournaments: Iterable[Tournament]) -> list[Overview]:
    found = list(tournaments)
    # The tables first: whoever they name had entered by then.
    seated, entrants = seatings(found), defaultdict(list)
    for each in (
        Entrant.objects.filter(tournament__in=found).select_related("player").order_by("pk")
    ):
        entrants[each.tournament_id].append(each)
    return [Overview(each, entrants[each.pk], seated[each.pk]) for each in found]


def overview_of(tournament: Tournament) -> Overview:
    return overviews([tournament])[0]


_shared: Memo[tuple[object, Overview]] = Memo(16)


def shared_overview(tournament: Tournament, version: object) -> Overview:
    """One for every reader of this version. Moves change no version, so it tells of none."""
    # Nor does a new colour or mark, which shows within a minute.
    stamp = (version, time.monotonic() // 60)
    if (kept := _shared.get(tournament.public_id)) and kept[0] == stamp:
        return kept[1]
    overview = overview_of(tournament)
    for table in overview.tables:
        table.awaited.clear()
    _shared.put(tournament.public_id, (stamp, overview))
    return overview


def current_tournaments(player: Player) -> list[Overview]:
    """Lists those of the player's clubs that are open, and the running ones that they are in."""
    entered = player.entries.filter(has_withdrawn=False).values("tournament")
    own = Tournament.objects.filter(club__memberships__player=player, status__in=UNFINISHED)
    own = own.filter(Q(status=TournamentStatus.OPEN) | Q(pk__in=entered))
    return overviews(own.select_related("club").order_by("-id")[:MOST_LISTED])


def titles_of(club: Club, player: Player, season: Season | None) -> list[Tournament]:
    finished = club.tournaments.filter(status=TournamentStatus.FINISHED, entrants__player=player)
    if season:
        finished = finished.filter(season.finished_within)
    latest = overviews(finished.order_by("-id")[:MOST_TITLES])
    return [each.tournament for each in latest if player in each.winners]
