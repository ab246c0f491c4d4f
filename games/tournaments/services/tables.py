"""What happens at one table: its result is entered, two players are swapped, or it is settled."""

from collections.abc import Sequence

from django.db import transaction

from games.clubs.selectors import get_person, is_organiser, require_member
from games.errors import Code, Refusal
from games.history.formats.results.ranking import Placing
from games.history.services import offline_results
from games.matches.selectors.lookups import locked_matches
from games.matches.services.writer import MatchWriter
from games.models import (
    Abandonment,
    LogAction,
    NoticeKind,
    Player,
    TableState,
    Tournament,
    TournamentStatus,
    TournamentTable,
)
from games.notifications.services.outbox import notify_players
from games.tournaments.selectors.lookups import (
    get_organised_tournament,
    get_table,
    get_tournament,
    lock_tournament,
    present_players,
    require_running,
)
from games.tournaments.selectors.overviews import overview_of
from games.tournaments.services import draws, progress


def require_may_report(reporter: Player, table: TournamentTable) -> None:
    tournament = table.tournament
    require_member(reporter, tournament.club)
    if reporter not in table.players and not is_organiser(reporter, tournament.club):
        raise Refusal(Code.NOT_SEATED, "Only those at a table, or an organiser, enter its result.")
    if not tournament.real_cards:
        raise Refusal(Code.HAS_MOVES, "This table is played here, so its moves give its result.")
    if tournament.status == TournamentStatus.CANCELLED:
        require_running(tournament)


@transaction.atomic
def put_result(
    reporter: Player, public_id: str, table_id: str, placings: Sequence[Placing]
) -> TournamentTable:
    """Anyone at the table enters it, and only an organiser changes it. Agreeing changes nothing."""
    tournament = lock_tournament(get_tournament(reporter, public_id))
    table, club, game = get_table(tournament, table_id), tournament.club, tournament.game
    require_may_report(reporter, table)
    match = table.match
    day = (match and match.day) or club.now().date()
    play, people = offline_results.parse_play(club, game, day, placings, match, table)
    said = set(zip((people[name] for name in play.names), play.ranks, play.scores, strict=True))
    if match and said == {(seat.player, seat.rank, seat.score) for seat in match.seat_list}:
        return table
    if not table.is_open and not is_organiser(reporter, club):
        raise Refusal(
            Code.NOT_ORGANISER, "This table has its result: if that is wrong, tell an organiser."
        )
    if match:
        offline_results.correct_result(reporter, match.public_id, game, day, placings)
    else:
        table.match = offline_results.store_result(
            reporter, club, play, people, tournament=tournament
        )
    table.state = TableState.PLAYED
    table.save()
    progress.advance(tournament)
    return get_table(tournament, table_id)


@transaction.atomic
def settle_table(
    organiser: Player, public_id: str, table_id: str, absent: Sequence[str] = ()
) -> TournamentTable:
    """It becomes a draw among those who were there. The absent and the withdrawn get nothing."""
    tournament = get_organised_tournament(organiser, public_id, lock=True)
    table = get_table(tournament, table_id)
    if table.state == TableState.SETTLED:
        return table
    require_running(tournament)
    missing = [_at_table(table, name) for name in absent]
    _call_off(table, Abandonment.SETTLED)
    there = present_players(tournament).exclude(pk__in=[player.pk for player in missing])
    table.assignments.exclude(player__in=there).update(was_absent=True)
    table.state = TableState.SETTLED
    table.save()
    tournament.club.log.create(
        actor=organiser, action=LogAction.TABLE_SETTLED, match=table.match, note=tournament.name
    )
    progress.advance(tournament)
    return get_table(tournament, table_id)


@transaction.atomic
def swap_players(
    organiser: Player, public_id: str, table_id: str, leaving: str, arriving: str
) -> TournamentTable:
    """The one who leaves this table takes the other's place, at a table or sitting out."""
    tournament = get_organised_tournament(organiser, public_id, lock=True)
    table = get_table(tournament, table_id)
    one, other = (get_person(tournament.club, name) for name in (leaving, arriving))
    if other in table.players and one not in table.players:
        return table
    _require_swappable(tournament, table)
    present = list(present_players(tournament))
    if _at_table(table, leaving) and (other in table.players or other not in present):
        raise Refusal(Code.BAD_SEATING, f"Swap {one} with an entrant who is not at their table.")
    theirs = tournament.assignments.filter(round=table.round, player=other).first()
    elsewhere = theirs and theirs.table
    if elsewhere and one not in present:
        raise Refusal(Code.BAD_SEATING, f"{one} has withdrawn: swap in someone who has no table.")
    changed = [table, elsewhere] if elsewhere else [table]
    for each in changed:
        _call_off(each, Abandonment.RESEATED)
    tournament.assignments.filter(round=table.round, player=other).delete()
    table.assignments.filter(player=one).update(player=other)
    if one in present and not tournament.is_final(table.round):
        tournament.assignments.create(round=table.round, table=elsewhere or None, player=one)
        notify_players([] if elsewhere else [one], NoticeKind.NEW_TABLE, tournament=tournament)
    for each in changed:
        draws.begin_table(get_table(tournament, each.public_id))
    tournament.club.log.create(
        actor=organiser, action=LogAction.SWAPPED, subject=one, other=other, note=tournament.name
    )
    progress.advance(tournament)
    return get_table(tournament, table_id)


def _require_swappable(tournament: Tournament, table: TournamentTable) -> None:
    require_running(tournament)
    if tournament.is_league:
        raise Refusal(Code.NO_SUCH_ROUND, "A league's schedule is fixed: swaps are for a cup.")
    if table.round != tournament.round or overview_of(tournament).round_has_results:
        raise Refusal(Code.TABLE_OVER, "That round has a result already, so its seats stay.")


def _at_table(table: TournamentTable, name: str) -> Player:
    player = get_person(table.tournament.club, name)
    if player not in table.players:
        raise Refusal(Code.BAD_SEATING, f"{player} is not at this table.")
    return player


def _call_off(table: TournamentTable, why: Abandonment) -> None:
    """Its match is asked again under its lock, since its last move may have just been made."""
    match = table.match and locked_matches().get(pk=table.match.pk)
    if not table.is_open or (match and match.is_over):
        raise Refusal(Code.TABLE_OVER, "This table is over already. Its match can be voided.")
    if match:
        writer = MatchWriter(match)
        writer.abandon(why)
        writer.save()
