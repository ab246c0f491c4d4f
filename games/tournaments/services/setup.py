"""Sets a tournament up, changes its settings, and deletes it. All of it is for organisers."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.clubs.selectors import get_organised_club
from games.errors import Code, Malformed, Refusal
from games.matches.selectors.lookups import locked_matches
from games.models import (
    Abandonment,
    EventSource,
    LogAction,
    Match,
    Player,
    Status,
    Tournament,
)
from games.models.fields import digest_of, require_same_request
from games.rules.record import YEARS
from games.rules.registry import get_game, most_seats
from games.rules.words import listed
from games.tournaments.selectors.lookups import (
    UNFINISHED,
    get_organised_tournament,
    present_players,
)
from games.tournaments.selectors.settings import settings_in_words, why_fixed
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
    tournament = Tournament(club=club, **_checked(request))
    _require_future(request.ends_at)
    if club.tournaments.filter(status__in=UNFINISHED).count() >= MAX_UNFINISHED:
        raise Refusal(
            Code.TOO_MANY,
            f"{MAX_UNFINISHED} of the club's tournaments are not over: end one first.",
        )
    tournament.idempotency_key, tournament.request_digest = key, digest
    tournament.save()
    progress.log(organiser, LogAction.TOURNAMENT_SET, tournament)
    return tournament


@transaction.atomic
def edit_tournament(
    organiser: Player, public_id: str, version: str = "", **asked: Any
) -> Tournament:
    """Takes any of a request's settings. One that is sent as it stands is no change."""
    tournament = get_organised_tournament(organiser, public_id, lock=True)
    # A setting is refused for being fixed before it is asked whether it fits the others.
    _require_changeable(
        tournament, version, {k: asked[k] for k in ("game", "format") if k in asked}
    )
    settings, before = _checked(_merged(tournament, asked)), settings_in_words(tournament)
    _require_changeable(tournament, version, settings)
    if settings["ends_at"] != tournament.ends_at:
        _require_future(settings["ends_at"])
    if tournament.real_cards and not settings["real_cards"]:
        _require_no_guests(tournament)
    if tournament.edit(version, **settings):
        entry = progress.log(organiser, LogAction.TOURNAMENT_EDITED, tournament)
        after = settings_in_words(tournament)
        both = [what for what in after if what in before]
        entry.record_changes(*({what: [each[what]] for what in both} for each in (before, after)))
        progress.advance(tournament)
    return tournament


@transaction.atomic
def delete_tournament(organiser: Player, public_id: str) -> Tournament:
    tournament = get_organised_tournament(organiser, public_id, lock=True)
    # Locked first, so that no move slips in after the check.
    active = list(locked_matches().filter(tournament=tournament, status=Status.ACTIVE))
    if has_been_played(tournament):
        raise Refusal(Code.HAS_RESULTS, "Someone has played in it, so it can only be called off.")
    for match in active:
        draws.abandon(match, Abandonment.DELETED)
    progress.log(organiser, LogAction.TOURNAMENT_DELETED, tournament)
    Tournament.objects.filter(pk=tournament.pk).delete()
    return tournament


def has_been_played(tournament: Tournament) -> bool:
    has_a_move = Q(events__source=EventSource.PLAYER, events__turn__isnull=False)
    return tournament.matches.filter(Q(status=Status.FINISHED) | has_a_move).exists()


def _merged(tournament: Tournament, asked: dict[str, Any]) -> TournamentRequest:
    """What belonged to its former game or format goes with that."""
    kept = {each.name: getattr(tournament, each.name) for each in fields(TournamentRequest)}
    if asked.get("format", tournament.format) != tournament.format:
        for name in DEFAULTS[Tournament.Format(tournament.format)]:
            del kept[name]
    if asked.get("game", tournament.game) != tournament.game:
        del kept["options"], kept["table_size"]
    elif isinstance(asked.get("options"), dict):
        asked = asked | {"options": tournament.options | asked["options"]}
    return TournamentRequest(**kept | asked)


def _checked(request: TournamentRequest) -> dict[str, Any]:
    """Returns the settings as they are stored, with their defaults."""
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
    return settings | {"options": game.parse_options(request.options), "table_size": size}


def _require_future(ends_at: datetime | None) -> None:
    if ends_at and (ends_at <= timezone.now() or ends_at.year not in YEARS):
        raise Malformed(f"The league must end in the future, and before the year {YEARS.stop}.")


def _require_changeable(tournament: Tournament, version: str, settings: dict[str, Any]) -> None:
    for name in (name for name, value in settings.items() if value != getattr(tournament, name)):
        tournament.require_version(version)
        if why := why_fixed(tournament, name):
            raise Refusal(Code.SETTING_FIXED, f"{why}, so “{name}” can no longer change.")
    seated = min(tournament.round or 0, tournament.rounds or 0)
    if (settings.get("rounds") or seated) < seated:
        raise Refusal(Code.SETTING_FIXED, f"Round {seated} is seated, so it cannot have fewer.")


def _require_no_guests(tournament: Tournament) -> None:
    if guests := present_players(tournament).filter(guest_of__isnull=False):
        raise Refusal(
            Code.BAD_SEATING,
            f"Guests can play only with real cards: withdraw {listed(guests)} first.",
        )
