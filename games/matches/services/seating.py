"""Creates a match, and fills its seats."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.accounts.selectors import get_account, lock_player
from games.clubs.selectors import get_joined_club, membership_of, require_member
from games.errors import Code, Refusal
from games.matches.selectors.lookups import (
    find_by_idempotency_key,
    get_match,
    lock_own_match,
    locked_matches,
    require_status,
    seat_of,
)
from games.matches.services.writer import MatchWriter
from games.models import Club, Match, NoticeKind, Player, Seat, Status
from games.models.bulk import Changes
from games.models.fields import digest_of
from games.models.pulses import clock_lag
from games.names import is_bot, name_key
from games.notifications.services.outbox import Outbox
from games.rules.bots import BOTS
from games.rules.protocol import Orders
from games.rules.registry import get_game, standing_orders
from games.rules.words import either

MAX_UNFINISHED = 200


@dataclass(frozen=True)
class MatchRequest:
    game: str
    players: Sequence[str | None]
    """One entry for each seat: a player's or a bot's name, or None to leave it open."""
    club: str | None = None
    options: dict[str, Any] = field(default_factory=dict)
    turn_seconds: int = Match.DEFAULT_TURN_SECONDS
    rated: bool = True

    @property
    def digest(self) -> str:
        return digest_of(asdict(self))


@transaction.atomic
def create_match(
    creator: Player,
    request: MatchRequest,
    idempotency_key: str = "",
    orders: Orders | None = None,
    is_rematch: bool = False,
) -> Match:
    # Requests that arrive together take turns, so none is made twice or slips past the limit.
    lock_player(creator)
    if earlier := find_by_idempotency_key(creator, idempotency_key, request.digest):
        return earlier
    match = _new_match(creator, request)
    match.is_rematch = is_rematch
    if idempotency_key:
        match.idempotency_key, match.request_digest = idempotency_key, request.digest
    seats = [Seat(match=match, number=number) for number in range(len(request.players))]
    for seat, name in zip(seats, request.players, strict=True):
        assign_seat(seat, name, seats)
    own = next((seat for seat in seats if seat.player == creator), None)
    if own is None:
        raise Refusal(Code.BAD_SEATING, f"The players must include you, {creator}.")
    _join_seat(own, creator, orders)
    match.save()
    Seat.objects.bulk_create(seats)

    match = get_match(creator, match.public_id, lock=True)
    announce_free_seats(match, match.seat_list)
    start_if_ready(match, creator)
    return match


@transaction.atomic
def join_match(player: Player, match_id: str, orders: Orders | None = None) -> Match:
    match = get_match(player, match_id, lock=True)
    seat = seat_of(player, match)
    if seat and seat.joined and seat.here_until is None:
        return match
    if match.club:
        require_member(player, match.club)
    require_status(match, Status.OPEN, Status.ACTIVE)
    seat = seat or next((seat for seat in match.seat_list if seat.name is None), None)
    if seat is None:
        raise Refusal(Code.NO_FREE_SEAT, "Every seat is taken, or kept for someone else.")
    _join_seat(seat, player, orders)
    seat.save()
    # Read again, so that the seat knows whether notices can reach its new player.
    match = get_match(player, match_id, lock=True)
    start_if_ready(match, player)
    return match


@transaction.atomic
def request_rematch(player: Player, match_id: str) -> tuple[Match, bool]:
    """Returns the rematch, and whether it is new. Whoever asks second joins the first one's."""
    match, own = lock_own_match(player, match_id)
    require_status(match, Status.FINISHED, Status.ABANDONED)
    if match.rematch and not match.rematch.is_over:
        return join_match(player, match.rematch.public_id, _lasting_orders(own)), False
    request = MatchRequest(
        game=match.game,
        players=[_rematch_name(seat, match.club) for seat in match.seat_list],
        club=match.club.slug if match.club else None,
        options=match.options,
        turn_seconds=match.turn_seconds,
        rated=match.rated,
    )
    match.rematch = create_match(player, request, orders=_lasting_orders(own), is_rematch=True)
    match.save(update_fields=["rematch"])
    for seat in match.seat_list:
        if seat.player and seat != own:
            match.rematch.seats.filter(player=seat.player).update(orders=_lasting_orders(seat))
    return match.rematch, True


def start_seated_match(match: Match, players: Sequence[Player | str]) -> Match:
    """Stores and starts an unsaved match, for bots and for players who have agreed to it."""
    match.record_id = match.public_id
    match.save()
    seats = [Seat(match=match, number=number) for number in range(len(players))]
    for seat, player in zip(seats, players, strict=True):
        if isinstance(player, Player):
            _join_seat(seat, player, None)
        else:
            assign_seat(seat, player, seats)
    Seat.objects.bulk_create(seats)
    start_if_ready(match := locked_matches().get(pk=match.pk), None)
    return match


def assign_seat(seat: Seat, name: str | None, seats: Sequence[Seat]) -> None:
    """Invite the named player to an unsaved seat, put a bot in it, or with no name open it."""
    seat.player, seat.bot, seat.joined, seat.orders, seat.deadline = None, "", False, {}, None
    seat.here_until = None
    if name is None:
        return
    if is_bot(key := name_key(name)):
        if key not in BOTS:
            raise Refusal(Code.BAD_SEATING, f"A bot is {either(BOTS)}.")
        seat.bot, seat.joined = key, True
        return
    player = _invitee(name, seat.match)
    if any(other.player == player for other in seats):
        raise Refusal(Code.BAD_SEATING, f"{player} can take only one seat.")
    seat.player, seat.deadline = player, seat.match.expires_at


def announce_free_seats(match: Match, seats: Iterable[Seat]) -> None:
    outbox = Outbox(match, timezone.now())
    for seat in seats:
        if seat.name is None:
            outbox.notify_club(NoticeKind.INVITATION)
        elif not seat.joined:
            outbox.notify(seat, NoticeKind.INVITATION)
    outbox.save()


def start(match: Match, actor: Player | None) -> None:
    writer = MatchWriter(match, actor)
    writer.start()
    writer.save()


def start_if_ready(match: Match, actor: Player | None) -> None:
    """A live match that is full waits for whoever has left since they joined, and calls them."""
    joined = [seat for seat in match.seat_list if seat.joined]
    is_full = joined == list(match.seat_list)
    absent = [s for s in joined if is_full and not s.is_ready and s.player != actor]
    if is_full and not absent:
        start(match, actor)
        return
    outbox, changes = Outbox(match, timezone.now()), Changes(joined)
    for seat in joined:
        if seat in absent and seat.deadline is None:
            outbox.notify(seat, NoticeKind.INVITATION, details={"is_full": True})
        seat.deadline = match.expires_at if seat in absent else None
    changes.save()
    outbox.save()


def _new_match(creator: Player, request: MatchRequest) -> Match:
    game = get_game(request.game)
    options = game.parse_options(request.options)
    club = get_joined_club(creator, request.club) if request.club else None
    if len(request.players) not in game.seats:
        raise Refusal(Code.BAD_SEATING, f"{game.title} takes {game.seats_in_words}.")
    unfinished = Match.objects.filter(creator=creator, finished_at=None, daily=None)
    if settings.RATE_LIMITS and unfinished.count() >= MAX_UNFINISHED:
        raise Refusal(
            Code.TOO_MANY,
            f"{MAX_UNFINISHED} of the matches that you created are not over: end one first.",
        )
    match = Match(
        club=club,
        game=game.key,
        rules_version=game.version,
        options=options,
        turn_seconds=request.turn_seconds,
        rated=request.rated,
        creator=creator,
    )
    stays_open = Match.STAYS_OPEN if match.is_slow else Match.LIVE_STAYS_OPEN
    match.expires_at = timezone.now() + stays_open - clock_lag()
    match.record_id = match.public_id
    return match


def _join_seat(seat: Seat, player: Player, orders: Orders | None) -> None:
    seat.player, seat.joined, seat.deadline, seat.declined_by = player, True, None, None
    seat.here_until = None if seat.match.is_slow else timezone.now() + Seat.HERE_FOR
    seat.orders = player.default_orders | seat.orders | (orders or {})


def _invitee(name: str, match: Match) -> Player:
    # A visitor cannot be found by name.
    if match.creator and match.creator.username == name:
        return match.creator
    player = get_account(name, Code.BAD_SEATING)
    if match.club and membership_of(player, match.club) is None:
        raise Refusal(Code.BAD_SEATING, f"{player} is not a member of {match.club}.")
    return player


def _lasting_orders(seat: Seat) -> Orders:
    """Returns the orders that mean the same in any match, and so carry over to a rematch."""
    return {
        each.name: seat.orders[each.name] for each in standing_orders() if each.name in seat.orders
    }


def _rematch_name(seat: Seat, club: Club | None) -> str | None:
    """Returns the same name again, or None for whoever can no longer be invited."""
    player = seat.player
    if player is None:
        return seat.bot if seat.bot in BOTS else None
    can_play = player.is_active and (club is None or membership_of(player, club))
    return player.username if can_play else None
