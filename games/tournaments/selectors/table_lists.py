"""Every table of some tournaments, read as plain values, since a league can have thousands."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from django.db.models import F, Q

from games.models import Assignment, Seat, TableState, Tournament, TournamentTable
from games.models.matches import AWAITED
from games.models.tournaments import OPEN_STATES


@dataclass
class ListedTable:
    public_id: str
    round: int | None
    number: int
    status: TableState
    match_id: str | None
    is_void: bool
    players: list[int] = field(default_factory=list)
    absent: set[int] = field(default_factory=set)
    ranks: dict[int, int] = field(default_factory=dict)
    """By player, once its match has finished."""
    awaited: dict[int, int] = field(default_factory=dict)
    """Those whose move it is, each with the deadlines that they have missed."""

    @property
    def is_open(self) -> bool:
        return self.status in OPEN_STATES

    @property
    def note(self) -> str:
        if self.is_void:
            return "Voided"
        return "" if self.status == TableState.PLAYED else self.status.label

    @property
    def counts(self) -> bool:
        return self.status == TableState.PLAYED and bool(self.ranks) and not self.is_void


@dataclass
class Seating:
    tables: list[ListedTable] = field(default_factory=list)
    """In the order that their matches ended, and then the rest as they were drawn."""
    sitting_out: list[tuple[int | None, int]] = field(default_factory=list)
    """Each a round and a player: by a cup's draw, or in a league for a match that they lost."""
    swapped_out: set[tuple[int | None, int]] = field(default_factory=set)


def seatings(tournaments: Collection[Tournament]) -> dict[int, Seating]:
    found: dict[int, Seating] = defaultdict(Seating)
    by_pk = {}
    tables = TournamentTable.objects.filter(tournament__in=tournaments)
    columns = ("pk", "tournament", "state", "match__status", "match__void_reason")
    ordered = tables.order_by(F("match__finished_at").asc(nulls_last=True), "pk")
    for (
        pk,
        tournament,
        state,
        status,
        void,
        public_id,
        round,
        number,
        match_id,
    ) in ordered.values_list(*columns, "public_id", "round", "number", "match__public_id"):
        table_status = TableState(state).given(status)
        by_pk[pk] = ListedTable(public_id, round, number, table_status, match_id, bool(void))
        found[tournament].tables.append(by_pk[pk])
    # A table that is seated between these reads is left for the next time.
    assigned = Assignment.objects.filter(tournament__in=tournaments)
    places = list(assigned.values_list("tournament", "round", "player", "table", "was_absent"))
    at_a_table = {place[:3] for place in places if place[1] and place[3]}
    for tournament, round, player, table, was_absent in places:
        if table in by_pk:
            by_pk[table].players.append(player)
            by_pk[table].absent.update([player] * was_absent)
        elif table is None and (tournament, round, player) not in at_a_table:
            own = found[tournament]
            (own.swapped_out.add if was_absent else own.sitting_out.append)((round, player))
    seats = Seat.objects.filter(Q(rank__isnull=False) | AWAITED, match__tournament_table__in=tables)
    for table, player, rank, misses in seats.order_by("rank", "number").values_list(
        "match__tournament_table", "player", "rank", "misses"
    ):
        if table in by_pk and rank:
            by_pk[table].ranks[player] = rank
        elif table in by_pk:
            by_pk[table].awaited[player] = misses
    return found
