"""What happens at one table: its result is entered, or it is settled."""

from collections.abc import Sequence

from django.db import transaction

from games.clubs.selectors import get_tournament, is_organiser, require_member
from games.errors import Code, Refusal
from games.history.formats.results.ranking import Placing
from games.history.services import offline_results
from games.matches.services.voiding import set_void_reason
from games.models import (
    Abandonment,
    LogAction,
    Player,
    TableState,
    TournamentStatus,
    TournamentTable,
)
from games.tournaments.selectors.lookups import (
    get_organised_tournament,
    get_table,
    lock_tournament,
    player_at,
    present_players,
    require_running,
)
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
    reporter: Player, public_id: str, table_id: str, placings: Sequence[Placing], version: str = ""
) -> TournamentTable:
    """Anyone at the table enters it, and only an organiser changes it. Agreeing changes nothing."""
    tournament = lock_tournament(get_tournament(reporter, public_id))
    table, club, game = get_table(tournament, table_id), tournament.club, tournament.game
    require_may_report(reporter, table)
    match = table.match
    day = (match and match.day) or club.today()
    play, people = offline_results.parse_play(club, game, day, placings, match, table)
    if match and offline_results.is_as_stored(play, people, match) and not match.void_reason:
        return table
    table.require_version(version)
    if not table.is_open and not is_organiser(reporter, club):
        raise Refusal(
            Code.NOT_ORGANISER, "This table has its result: if that is wrong, tell an organiser."
        )
    if match:
        offline_results.correct_result(reporter, match.public_id, game, day, placings)
        set_void_reason(reporter, match.public_id, "")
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
    organiser: Player, public_id: str, table_id: str, absent: Sequence[str] = (), version: str = ""
) -> TournamentTable:
    """It becomes a draw among those who were there. The absent, or resigned, get nothing."""
    tournament = get_organised_tournament(organiser, public_id, lock=True)
    table = get_table(tournament, table_id)
    missing = {player_at(table, name) for name in absent}
    marked = {each.player for each in table.assignments.all() if each.was_absent}
    if (table.state, marked) != (TableState.SETTLED, missing):
        table.require_version(version)
    if table.state != TableState.SETTLED:
        require_running(tournament)
        draws.call_off([table], Abandonment.SETTLED)
        if table.match_id:
            progress.note_who_was_away(tournament, [table.match_id])
        missing |= set(table.players) - set(present_players(tournament))
        table.state = TableState.SETTLED
        table.save()
        progress.log(organiser, LogAction.TABLE_SETTLED, tournament, match=table.match)
    else:
        # Settling it again changes who was absent, but not for those who have withdrawn.
        table.assignments.filter(player__in=present_players(tournament)).update(was_absent=False)
    seats = table.match.seat_list if table.match else ()
    missing |= {seat.player for seat in seats if seat.player and seat.presence == "resigned"}
    table.assignments.filter(player__in=missing).update(was_absent=True)
    progress.advance(tournament)
    return get_table(tournament, table_id)
