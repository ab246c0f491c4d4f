"""What happens at one table: its result is entered, two players are swapped, or it is settled."""

from collections.abc import Sequence

from django.db import transaction

from games.clubs.selectors import get_person, get_tournament, is_organiser, require_member
from games.errors import Code, Refusal
from games.history.formats.results.ranking import Placing
from games.history.services import offline_results
from games.matches.selectors.lookups import locked_matches
from games.matches.services.voiding import set_void_reason
from games.matches.services.writer import MatchWriter
from games.models import (
    Abandonment,
    LogAction,
    Player,
    TableState,
    Tournament,
    TournamentStatus,
    TournamentTable,
)
from games.names import name_key
from games.tournaments.selectors.lookups import (
    get_organised_tournament,
    get_table,
    lock_tournament,
    present_players,
    require_running,
    tables_of,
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
    missing = {_at_table(table, name) for name in absent}
    marked = {each.player for each in table.assignments.all() if each.was_absent}
    if (table.state, marked) != (TableState.SETTLED, missing):
        table.require_version(version)
    if table.state != TableState.SETTLED:
        require_running(tournament)
        _call_off([table], Abandonment.SETTLED)
        missing |= set(table.players) - set(present_players(tournament))
        table.state = TableState.SETTLED
        table.save()
        tournament.club.log.create(
            actor=organiser, action=LogAction.TABLE_SETTLED, match=table.match, note=tournament.name
        )
    else:
        # Settling it again changes who was absent, but not for those who have withdrawn.
        table.assignments.filter(player__in=present_players(tournament)).update(was_absent=False)
    seats = table.match.seat_list if table.match else ()
    missing |= {seat.player for seat in seats if seat.player and seat.presence == "resigned"}
    table.assignments.filter(player__in=missing).update(was_absent=True)
    progress.advance(tournament)
    return get_table(tournament, table_id)


@transaction.atomic
def swap_players(
    organiser: Player, public_id: str, table_id: str, leaving: str, arriving: str, version: str = ""
) -> TournamentTable:
    """The one who leaves this table takes the other's place, at a table or sitting out."""
    tournament = get_organised_tournament(organiser, public_id, lock=True)
    table = get_table(tournament, table_id)
    other = get_person(tournament.club, arriving)
    if other in table.players and _find_at_table(table, leaving) is None:
        return table
    table.require_version(version)
    _require_swappable(tournament, table)
    one, present = _at_table(table, leaving), list(present_players(tournament))
    if other in table.players or other not in present:
        raise Refusal(Code.BAD_SEATING, f"Swap {one} with an entrant who is not at their table.")
    elsewhere = tables_of(tournament).filter(round=table.round, assignments__player=other).first()
    changed = [table, elsewhere] if elsewhere else [table]
    reseated = {player for each in changed for player in each.players} - (
        {one} if not elsewhere else set()
    )
    for player in reseated.difference(present):
        if player == one or not tournament.real_cards:
            raise Refusal(
                Code.BAD_SEATING,
                f"{player} has withdrawn: swap them with someone who has no table.",
            )
    _call_off(changed, Abandonment.RESEATED)
    tournament.assignments.filter(round=table.round, player=other).delete()
    table.assignments.filter(player=one).update(player=other)
    if one in present and not tournament.is_final(table.round):
        tournament.assignments.create(round=table.round, table=elsewhere, player=one)
        draws.tell_of_place(tournament, [] if elsewhere else [one])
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


def _find_at_table(table: TournamentTable, id_or_name: str) -> Player | None:
    """Finds someone there even if they have since left the club."""
    key = name_key(id_or_name)
    return next((each for each in table.players if key in (each.public_id, each.name_key)), None)


def _at_table(table: TournamentTable, id_or_name: str) -> Player:
    if (player := _find_at_table(table, id_or_name)) is None:
        raise Refusal(Code.BAD_SEATING, f"{id_or_name} is not at this table.")
    return player


def _call_off(tables: Sequence[TournamentTable], why: Abandonment) -> None:
    """Their matches are asked again under lock, since a last move may have just been made."""
    begun = [table.match_id for table in tables if table.match_id]
    matches = list(locked_matches().filter(pk__in=begun))
    if not all(table.is_open for table in tables) or any(match.is_over for match in matches):
        raise Refusal(Code.TABLE_OVER, "This table is over already. Its match can be voided.")
    for match in matches:
        writer = MatchWriter(match)
        writer.abandon(why)
        writer.save()
