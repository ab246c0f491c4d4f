"""Stores the tables that the seating modules make, and starts their matches. The club is locked."""

from collections import Counter
from collections.abc import Iterable, Sequence, Sized
from itertools import chain, combinations
from random import Random

from django.db.models import Max

from games.errors import Code, Refusal
from games.matches.selectors.lookups import locked_matches
from games.matches.services.seating import start_seated_match
from games.matches.services.writer import MatchWriter
from games.models import (
    Abandonment,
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
from games.tournaments.seating import cup, league, lookahead
from games.tournaments.selectors.lookups import tables_of
from games.tournaments.selectors.overviews import overview_of


def require_a_table(tournament: Tournament, players: Sized) -> None:
    if len(players) < (fewest := tournament.rules.seats[0]):
        raise Refusal(
            Code.TOO_FEW_PLAYERS, f"It takes at least {fewest} players, and has {len(players)}."
        )


def draw_league(tournament: Tournament, players: Sequence[int]) -> None:
    size = min(tournament.table_size, len(players))
    each = league.whole_matches_each(len(players), tournament.matches_each or 1, size)
    tournament.matches_each = each
    store_tables(tournament, league.draw_league(players, each, size, _rng(tournament)))


def redraw_without(tournament: Tournament, leaver: Player) -> None:
    """A league's table goes ahead without them if it can.

    If not, its players get another, and whoever is left over gets the mean points for it.
    """
    waiting = tables_of(tournament).filter(state=TableState.WAITING, assignments__player=leaver)
    fewest = tournament.rules.seats[0]
    broken = [table for table in waiting if len(table.players) <= fewest]
    owed = Counter(each.pk for table in broken for each in table.players if each != leaver)
    tournament.tables.filter(pk__in=[table.pk for table in broken]).delete()
    tournament.assignments.filter(table__state=TableState.WAITING, player=leaver).delete()
    met = _meetings([table.players for table in overview_of(tournament).tables])
    tables = league.regroup(owed, fewest, met, _rng(tournament))
    store_tables(tournament, tables)
    _sit_out(tournament, (owed - Counter(chain(*tables))).elements())


def seat_next_round(tournament: Tournament) -> None:
    overview, rng = overview_of(tournament), _rng(tournament)
    # Level players are told apart by lot.
    by_lot = rng.sample(overview.seatable, len(overview.seatable))
    standing = sorted(by_lot, key=overview.ranks_before_final.__getitem__)
    tournament.round = (tournament.round or 0) + 1
    if tournament.is_final(tournament.round):
        seated = cup.Round([standing[: tournament.table_size]], [])
        tournament.plan = [seated.tables]
    else:
        sat_out = {line.player.pk: line.sat_out for line in overview.lines}
        played = Counter(player for table in overview.tables for player in table.players)
        # Latecomers sit out last, so that nobody gains points by coming late.
        turns = {pk: (sat_out[pk], -sat_out[pk] - played[pk]) for pk in standing}
        met = _meetings([t.players for t in overview.tables if t.status != TableState.UNPLAYED])
        seats = range(tournament.rules.seats[0], tournament.table_size + 1)
        rounds = (tournament.rounds or 0) - tournament.round + 1
        seated, tournament.plan = lookahead.seat_with_plan(
            standing, seats, met, turns, rounds, tournament.plan, rng
        )
    store_tables(tournament, seated.tables)
    _sit_out(tournament, seated.sitting_out)
    for table in tables_of(tournament).filter(round=tournament.round):
        begin_table(table)
    tell_of_place(tournament, [overview.people[pk] for pk in seated.sitting_out])
    tell_of_no_table(tournament, [overview.people[pk] for pk in overview.away], is_away=True)


def tell_of_no_table(
    tournament: Tournament, players: Iterable[Player], *, is_away: bool = False
) -> None:
    details = {"round": tournament.round, "left_out": "away" if is_away else "reseated"}
    notify_players(players, NoticeKind.NEW_TABLE, tournament=tournament, details=details)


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
            pauses_for_vacations=tournament.is_league,
        )
        table.match = start_seated_match(match, table.players)
        tell_of_place(tournament, table.players, table.match)
    table.state = TableState.PLAYING
    table.save()


def store_tables(tournament: Tournament, seated: Sequence[Sequence[int]]) -> list[TournamentTable]:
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
    return tables


def _sit_out(tournament: Tournament, players: Iterable[int]) -> None:
    Assignment.objects.bulk_create(
        Assignment(tournament=tournament, round=tournament.round, player_id=pk) for pk in players
    )


def call_off(tables: Sequence[TournamentTable], why: Abandonment) -> None:
    """Their matches are asked again under lock, since a last move may have just been made."""
    begun = [table.match_id for table in tables if table.match_id]
    matches = list(locked_matches().filter(pk__in=begun))
    if not all(table.is_open for table in tables) or any(match.is_over for match in matches):
        raise Refusal(Code.TABLE_OVER, "This table is over already. Its match can be voided.")
    for match in matches:
        abandon(match, why)


def abandon(match: Match, why: Abandonment) -> None:
    writer = MatchWriter(match)
    writer.abandon(why)
    writer.save()


def _meetings(tables: Sequence[Sequence[int]]) -> Counter[frozenset[int]]:
    return Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))


def _rng(tournament: Tournament) -> Random:
    return Random(f"{tournament.public_id} {tournament.round}")
