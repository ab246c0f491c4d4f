"""Every table of some tournaments, read as plain values, since a league can have thousands."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from django.db.models import F

from games.models import Assignment, Seat, TableState, Tournament, TournamentTable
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
    """Each a round and a player."""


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
    for tournament, table, round, player, was_absent in assigned.values_list(
        "tournament", "table", "round", "player", "was_absent"
    ):
        if table is None:
            found[tournament].sitting_out.append((round, player))
        elif table in by_pk:
            by_pk[table].players.append(player)
            by_pk[table].absent.update([player] * was_absent)
    seats = Seat.objects.filter(match__tournament_table__in=tables, rank__isnull=False)
    for table, player, rank in seats.order_by("rank", "number").values_list(
        "match__tournament_table", "player", "rank"
    ):
        if table in by_pk and rank:
            by_pk[table].ranks[player] = rank
    return found
