"""Stores the tables that the seating modules make, and starts their matches. The club is locked."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random

from django.db.models import Max

from games.errors import Code, Refusal
from games.matches.services.seating import start_seated_match
from games.models import (
    Assignment,
    Match,
    NoticeKind,
    Player,
    TableState,
    Tournament,
    TournamentTable,
)
from games.models.bulk import insert_models
from games.notifications.services.outbox import notify_players
from games.tournaments.seating import cup, league
from games.tournaments.selectors.lookups import tables_of
from games.tournaments.selectors.overviews import overview_of


def require_a_table(tournament: Tournament, players: Sequence[Player]) -> None:
    if len(players) < (fewest := tournament.rules.seats[0]):
        raise Refusal(
            Code.TOO_FEW_PLAYERS, f"It takes at least {fewest} players, and has {len(players)}."
        )


def draw_league(tournament: Tournament, players: Sequence[Player]) -> None:
    size = min(tournament.table_size, len(players))
    each = league.whole_matches_each(len(players), tournament.matches_each or 1, size)
    tournament.matches_each = each
    ids = [player.pk for player in players]
    _store_tables(tournament, league.draw_league(ids, each, size, _rng(tournament)))


def redraw_without(tournament: Tournament, leaver: Player) -> None:
    """A league's table goes ahead without them if it can. If not, its players get another."""
    waiting = tables_of(tournament).filter(state=TableState.WAITING, assignments__player=leaver)
    fewest = tournament.rules.seats[0]
    broken = [table for table in waiting if len(table.players) <= fewest]
    owed = Counter(each.pk for table in broken for each in table.players if each != leaver)
    tournament.tables.filter(pk__in=[table.pk for table in broken]).delete()
    tournament.assignments.filter(table__state=TableState.WAITING, player=leaver).delete()
    met = _meetings([table.players for table in overview_of(tournament).tables])
    _store_tables(tournament, league.regroup(owed, fewest, met, _rng(tournament)))


def seat_next_round(tournament: Tournament) -> None:
    overview, rng = overview_of(tournament), _rng(tournament)
    present = [line for line in overview.lines if not line.has_withdrawn]
    # Level players are told apart by lot.
    by_lot = rng.sample(present, len(present))
    standing = [line.player.pk for line in sorted(by_lot, key=lambda line: line.row.rank)]
    tournament.round = (tournament.round or 0) + 1
    if tournament.is_final(tournament.round):
        seated = cup.Round([standing[: tournament.table_size]], [])
    else:
        earlier = list(tournament.assignments.values_list("player", "table"))
        sat_out = Counter(player for player, table in earlier if table is None)
        attended = Counter(player for player, _ in earlier)
        # Latecomers sit out last, so that nobody gains points by coming late.
        turns = {player: (sat_out[player], -attended[player]) for player in standing}
        met = _meetings([table.players for table in overview.tables])
        seats = range(tournament.rules.seats[0], tournament.table_size + 1)
        seated = cup.seat_round(standing, seats, met, turns, rng)
    _store_tables(tournament, seated.tables)
    Assignment.objects.bulk_create(
        Assignment(tournament=tournament, round=tournament.round, player_id=player)
        for player in seated.sitting_out
    )
    for table in tables_of(tournament).filter(round=tournament.round):
        begin_table(table)
    tell_of_place(tournament, Player.objects.filter(pk__in=seated.sitting_out))


def tell_of_place(
    tournament: Tournament, players: Iterable[Player], match: Match | None = None
) -> None:
    when = {"round": tournament.round}
    notify_players(players, NoticeKind.NEW_TABLE, tournament=tournament, match=match, details=when)


def begin_table(table: TournamentTable) -> None:
    tournament, game = table.tournament, table.tournament.rules
    if tournament.real_cards:
        tell_of_place(tournament, table.players)
    else:
        match = Match(
            club=tournament.club,
            tournament=tournament,
            game=game.key,
            rules_version=game.version,
            options=tournament.options,
            turn_seconds=tournament.turn_seconds,
        )
        table.match = start_seated_match(match, table.players)
        tell_of_place(tournament, table.players, table.match)
    table.state = TableState.PLAYING
    table.save()


def _store_tables(tournament: Tournament, seated: Sequence[Sequence[int]]) -> None:
    round = tournament.round
    last = tournament.tables.filter(round=round).aggregate(last=Max("number"))["last"] or 0
    tables = TournamentTable.objects.bulk_create(
        TournamentTable(tournament=tournament, round=round, number=last + n + 1)
        for n in range(len(seated))
    )
    insert_models(
        [
            Assignment(tournament=tournament, round=round, table=table, player_id=player)
            for table, players in zip(tables, seated, strict=True)
            for player in players
        ]
    )


def _meetings(tables: Sequence[Sequence[int]]) -> Counter[frozenset[int]]:
    return Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))


def _rng(tournament: Tournament) -> Random:
    return Random(f"{tournament.public_id} {tournament.round}")
