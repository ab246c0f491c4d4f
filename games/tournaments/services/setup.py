"""Sets a tournament up, starts it, and ends it early. All of it is for organisers."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone

from games.clubs.selectors import get_organised_club
from games.errors import Code, Malformed, Refusal
from games.models import Club, LogAction, Match, NoticeKind, Player, Tournament, TournamentStatus
from games.models.fields import digest_of, require_same_request
from games.rules.record import YEARS
from games.rules.registry import get_game, most_seats
from games.tournaments.selectors.lookups import (
    UNFINISHED,
    get_organised_tournament,
    present_players,
    require_running,
)
from games.tournaments.selectors.overviews import overview_of
from games.tournaments.services import draws, progress

MAX_UNFINISHED = 20
MATCHES_EACH = range(1, 31)
AT_ONCE = range(1, 11)
ROUNDS = range(1, 21)
MAX_POINTS = 1000
TABLE_SIZE = 4
TABLE_SIZES = range(2, most_seats() + 1)
DEFAULTS: dict[Tournament.Format, dict[str, object]] = {
    Tournament.Format.LEAGUE: {"matches_each": 3, "at_once": 3, "ends_at": None},
    Tournament.Format.CUP: {"rounds": 3, "real_cards": False, "final_table": False},
}


@dataclass(frozen=True)
class TournamentRequest:
    name: str
    game: str
    format: str
    options: dict[str, Any] = field(default_factory=dict)
    turn_seconds: int = Match.DEFAULT_TURN_SECONDS
    table_size: int | None = None
    points: Sequence[float] | None = None
    matches_each: int | None = None
    at_once: int | None = None
    ends_at: datetime | None = None
    rounds: int | None = None
    real_cards: bool = False
    final_table: bool = False


@transaction.atomic
def create_tournament(
    organiser: Player, slug: str, request: TournamentRequest, key: str = ""
) -> Tournament:
    club = get_organised_club(organiser, slug, lock=True)
    digest = digest_of(asdict(request) | {"ends_at": str(request.ends_at)})
    if key and (earlier := club.tournaments.filter(idempotency_key=key).first()):
        require_same_request(earlier.request_digest, digest)
        return earlier
    tournament = _new_tournament(club, request)
    if club.tournaments.filter(status__in=UNFINISHED).count() >= MAX_UNFINISHED:
        raise Refusal(
            Code.TOO_MANY,
            f"{MAX_UNFINISHED} of the club's tournaments are not over: end one first.",
        )
    tournament.idempotency_key, tournament.request_digest = key, digest
    tournament.save()
    club.log.create(actor=organiser, action=LogAction.TOURNAMENT_SET, note=tournament.name)
    return tournament


def _new_tournament(club: Club, request: TournamentRequest) -> Tournament:
    game, settings = get_game(request.game), asdict(request)
    for format, defaults in DEFAULTS.items():
        for name, default in defaults.items():
            if format == request.format:
                settings[name] = settings[name] or default
            elif settings[name]:
                raise Malformed(f"“{name}” is a setting of a {format.value}.")
    size = request.table_size or min(max(TABLE_SIZE, game.seats[0]), game.seats[-1])
    if size not in game.seats:
        raise Malformed(f"“table_size” must fit: {game.title} takes {game.seats_in_words}.")
    if request.points and list(request.points) != sorted(request.points, reverse=True):
        raise Malformed("“points” are by place, so none can be more than the one before it.")
    if request.ends_at and (request.ends_at <= timezone.now() or request.ends_at.year not in YEARS):
        raise Malformed(f"The league must end in the future, and before the year {YEARS.stop}.")
    checked = {"options": game.parse_options(request.options), "table_size": size}
    return Tournament(club=club, **settings | checked)


@transaction.atomic
def start_tournament(organiser: Player, public_id: str) -> Tournament:
    tournament = get_organised_tournament(organiser, public_id, lock=True)
    if tournament.started_at and tournament.status != TournamentStatus.CANCELLED:
        return tournament
    now, players = timezone.now(), list(present_players(tournament))
    if tournament.is_over:
        require_running(tournament)
    if tournament.ends_at and tournament.ends_at <= now:
        raise Refusal(Code.TOURNAMENT_NOT_RUNNING, "Its end has passed: set up another.")
    draws.require_a_table(tournament, players)
    tournament.status, tournament.started_at = TournamentStatus.RUNNING, now
    _log(organiser, LogAction.TOURNAMENT_STARTED, tournament)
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
    draws.require_a_table(tournament, list(present_players(tournament)))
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
        _log(organiser, LogAction.TOURNAMENT_ENDED, tournament)
        progress.end(tournament, TournamentStatus.FINISHED)
    return tournament


@transaction.atomic
def cancel_tournament(organiser: Player, public_id: str) -> Tournament:
    """It has no winner. Its matches stay, as ordinary ones."""
    tournament = get_organised_tournament(organiser, public_id, lock=True)
    if tournament.status == TournamentStatus.FINISHED:
        require_running(tournament)
    if not tournament.is_over:
        _log(organiser, LogAction.TOURNAMENT_CANCELLED, tournament)
        progress.end(tournament, TournamentStatus.CANCELLED)
    return tournament


def _require_every_result(tournament: Tournament, advice: str) -> None:
    if lacking := overview_of(tournament).titles_lacking_results:
        raise Refusal(Code.ROUND_NOT_OVER, f"{lacking[0]} has no result: {advice}.")


def _log(organiser: Player, action: LogAction, tournament: Tournament) -> None:
    tournament.club.log.create(actor=organiser, action=action, note=tournament.name)
