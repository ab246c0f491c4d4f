"""Setting up a match, and filling its seats."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from django.db import transaction
from django.utils import timezone

from games.errors import Code, Refusal
from games.models import Club, Match, Player, Seat, Status
from games.rules.registry import get_game
from games.selectors import clubs
from games.selectors.matches import get_match, seat_of
from games.services.table import Table


@dataclass(frozen=True)
class MatchRequest:
    game: str
    players: Sequence[str | None]
    """One entry for each seat: a name, or None to leave it open."""
    club: str | None = None
    options: dict[str, Any] = field(default_factory=dict)
    turn_seconds: int = Match.DEFAULT_TURN_SECONDS
    rated: bool = True

    @property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(asdict(self), sort_keys=True).encode()).hexdigest()


@transaction.atomic
def create_match(creator: Player, request: MatchRequest, idempotency_key: str = "") -> Match:
    if idempotency_key and (earlier := _made_earlier(creator, request, idempotency_key)):
        return get_match(creator, earlier.public_id)
    game = get_game(request.game)
    options = game.parse_options(request.options)
    club = clubs.get_club(creator, request.club) if request.club else None
    if club:
        clubs.require_member(creator, club)
    if len(request.players) not in game.seats:
        raise Refusal(Code.BAD_SEATING, f"{game.title} takes {game.seats_in_words}.")
    seats = _seats(creator, request.players, club)
    match = Match(
        club=club,
        game=game.key,
        rules_version=game.version,
        options=options,
        turn_seconds=request.turn_seconds,
        rated=request.rated,
        creator=creator,
        idempotency_key=idempotency_key,
        request_digest=request.digest if idempotency_key else "",
    )
    match.record_id = match.public_id
    match.save()
    for seat in seats:
        seat.match = match
    Seat.objects.bulk_create(seats)
    return get_match(creator, match.public_id)


@transaction.atomic
def join_match(player: Player, match_id: str) -> Match:
    match = get_match(player, match_id, lock=True)
    seat = seat_of(player, match)
    if seat and seat.joined:
        return match
    if match.club:
        clubs.require_member(player, match.club)
    if match.is_over:
        raise Refusal(Code.MATCH_OVER, "The match is over.")
    seat = seat or next((seat for seat in match.seats.all() if seat.name is None), None)
    if seat is None:
        raise Refusal(Code.NO_FREE_SEAT, "Every seat is taken, or kept for someone else.")
    seat.player, seat.joined, seat.awaited_since = player, True, None
    seat.save()
    _start_if_ready(match)
    return match


def _start_if_ready(match: Match) -> None:
    if match.status == Status.OPEN and all(seat.joined for seat in match.seats.all()):
        table = Table(match)
        table.start()
        table.settle()


def _made_earlier(creator: Player, request: MatchRequest, key: str) -> Match | None:
    # Two copies of a request may arrive together: the second waits here for the first.
    Player.objects.select_for_update(no_key=True).get(pk=creator.pk)
    earlier = Match.objects.filter(creator=creator, idempotency_key=key).first()
    if earlier and earlier.request_digest != request.digest:
        raise Refusal(Code.KEY_REUSED, "That Idempotency-Key was used for a different match.")
    return earlier


def _seats(creator: Player, names: Sequence[str | None], club: Club | None) -> list[Seat]:
    seats = [Seat(number=number) for number in range(len(names))]
    for seat, name in zip(seats, names, strict=True):
        if name is None:
            continue
        player = _invitee(name, club)
        if any(other.player == player for other in seats):
            raise Refusal(Code.BAD_SEATING, f"{player} can take only one seat.")
        seat.player, seat.joined = player, player == creator
        seat.awaited_since = None if seat.joined else timezone.now()
    if not any(seat.player == creator for seat in seats):
        raise Refusal(Code.BAD_SEATING, f"The players must include you, {creator}.")
    return seats


def _invitee(name: str, club: Club | None) -> Player:
    player = Player.objects.accounts_named(name).filter(is_active=True).first()
    if player is None:
        raise Refusal(Code.BAD_SEATING, f"No player is called {name}.")
    if club and clubs.membership_of(player, club) is None:
        raise Refusal(Code.BAD_SEATING, f"{player} is not a member of {club}.")
    return player
