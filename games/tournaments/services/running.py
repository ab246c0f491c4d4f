"""Starts a tournament, seats its rounds, and ends it early. All of it is for organisers."""

from django.db import transaction
from django.utils import timezone

from games.errors import Code, Refusal
from games.models import LogAction, NoticeKind, Player, Tournament, TournamentStatus
from games.tournaments.selectors.lookups import get_organised_tournament, require_running
from games.tournaments.selectors.overviews import overview_of
from games.tournaments.services import draws, progress


@transaction.atomic
def start_tournament(organiser: Player, public_id: str) -> Tournament:
    tournament = get_organised_tournament(organiser, public_id, lock=True)
    if tournament.started_at and tournament.status != TournamentStatus.CANCELLED:
        return tournament
    now, players = timezone.now(), overview_of(tournament).seatable
    if tournament.is_over:
        require_running(tournament)
    if tournament.ends_at and tournament.ends_at <= now:
        raise Refusal(Code.TOURNAMENT_NOT_RUNNING, "Its end has passed: change its last day first.")
    draws.require_a_table(tournament, players)
    tournament.status, tournament.started_at = TournamentStatus.RUNNING, now
    progress.log(organiser, LogAction.TOURNAMENT_STARTED, tournament)
    progress.announce(tournament, NoticeKind.TOURNAMENT_STARTED)
    if tournament.is_league:
        draws.draw_league(tournament, players)
    else:
        draws.seat_next_round(tournament)
    progress.advance(tournament)
    return tournament


@transaction.atomic
def seat_round(organiser: Player, public_id: str, round: int) -> tuple[Tournament, bool]:
    """Returns whether the round is new. Naming it keeps a double tap from seating two."""
    tournament = get_organised_tournament(organiser, public_id, lock=True)
    if tournament.is_league:
        raise Refusal(
            Code.NO_SUCH_ROUND, "A league has no rounds: its matches start by themselves."
        )
    if round <= (latest := tournament.round or 0):
        return tournament, False
    require_running(tournament)
    if round > tournament.last_round:
        raise Refusal(Code.NO_SUCH_ROUND, f"Its last round is round {tournament.last_round}.")
    if round > latest + 1:
        raise Refusal(Code.NO_SUCH_ROUND, f"The next round is round {latest + 1}.")
    _require_every_result(tournament, "enter it, or settle the table")
    progress.note_ended_matches(tournament)
    draws.require_a_table(tournament, overview_of(tournament).seatable)
    draws.seat_next_round(tournament)
    progress.advance(tournament)
    return tournament, True


@transaction.atomic
def finish_early(organiser: Player, public_id: str, *, leave_unplayed: bool = False) -> Tournament:
    """The standings become final as they are."""
    tournament = get_organised_tournament(organiser, public_id, lock=True)
    if tournament.status != TournamentStatus.FINISHED:
        require_running(tournament)
        if not leave_unplayed:
            _require_every_result(tournament, "wait for it, or choose to leave it unplayed")
        progress.log(organiser, LogAction.TOURNAMENT_ENDED, tournament)
        progress.end(tournament, TournamentStatus.FINISHED)
    return tournament


@transaction.atomic
def cancel_tournament(organiser: Player, public_id: str) -> Tournament:
    """It has no winner. Its matches stay, as ordinary ones."""
    tournament = get_organised_tournament(organiser, public_id, lock=True)
    if tournament.status == TournamentStatus.FINISHED:
        require_running(tournament)
    if not tournament.is_over:
        progress.log(organiser, LogAction.TOURNAMENT_CANCELLED, tournament)
        progress.end(tournament, TournamentStatus.CANCELLED)
    return tournament


def _require_every_result(tournament: Tournament, advice: str) -> None:
    if lacking := overview_of(tournament).titles_lacking_results:
        raise Refusal(Code.ROUND_NOT_OVER, f"{lacking[0]} has no result: {advice}.")
