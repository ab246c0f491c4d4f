"""Changes an open match, so that nobody can keep it from starting."""

from collections.abc import Iterable

from django.db import transaction
from django.utils import timezone

from games.errors import Code, Refusal
from games.matches.selectors.lookups import get_match, locked_matches, require_status, seat_of
from games.matches.selectors.match_lists import invitations_to
from games.matches.services.seating import announce_free_seats, assign_seat, start, start_if_ready
from games.matches.services.writer import MatchWriter
from games.models import Abandonment, Match, NoticeKind, Player, Seat, Status
from games.names import name_key
from games.notifications.services.outbox import Outbox, notify_players


@transaction.atomic
def leave_match(player: Player, match_id: str) -> Match:
    """Decline or give up a seat, which becomes open. If the creator leaves, the match is off."""
    return leave_locked_match(player, get_match(player, match_id, lock=True))


@transaction.atomic
def decline_all_from(player: Player, inviter: Player) -> None:
    invitations = invitations_to(player).filter(creator=inviter).values("pk")
    for match in locked_matches().filter(pk__in=invitations, status=Status.OPEN):
        leave_locked_match(player, match)


def leave_locked_match(player: Player, match: Match) -> Match:
    """Does what ``leave_match`` does, for a match that is locked already."""
    seat = seat_of(player, match)
    if seat is None or match.abandonment == Abandonment.CANCELLED:
        return match
    require_status(match, Status.OPEN)
    if match.creator_id == player.pk:
        return _cancel(player, match)
    notify_players(filter(None, [match.creator]), NoticeKind.DECLINED, match=match, sender=player)
    return _reseat(player, match, seat, None)


@transaction.atomic
def change_seat(creator: Player, match_id: str, number: int, name: str | None) -> Match:
    match = _lock_as_creator(creator, match_id)
    require_status(match, Status.OPEN)
    seat = next((seat for seat in match.seat_list if seat.number == number), None)
    if seat is None:
        raise Refusal(Code.NOT_FOUND, "The match has no such seat.")
    if seat.player == creator:
        raise Refusal(Code.BAD_SEATING, "That seat is your own: to leave, cancel the match.")
    is_unchanged = name_key(seat.name or "") == name_key(name or "")
    if is_unchanged:
        return match
    _tell_unseated(match, [seat], has_started=False)
    return _reseat(creator, match, seat, name)


@transaction.atomic
def start_with_those_present(creator: Player, match_id: str) -> Match:
    match = _lock_as_creator(creator, match_id)
    if match.status == Status.ACTIVE:
        return match
    require_status(match, Status.OPEN)
    game = match.rules
    left_out = [seat for seat in match.seat_list if not seat.is_ready and seat.player != creator]
    if len(match.seat_list) - len(left_out) not in game.seats:
        raise Refusal(
            Code.BAD_SEATING, f"{game.title} takes {game.seats_in_words}: give a seat to a bot."
        )
    _tell_unseated(match, left_out, has_started=True)
    match.seats.filter(pk__in=[seat.pk for seat in left_out]).delete()
    match = get_match(creator, match_id, lock=True)
    start(match, creator)
    return match


@transaction.atomic
def cancel_match(creator: Player, match_id: str) -> Match:
    return _cancel(creator, _lock_as_creator(creator, match_id))


def _cancel(creator: Player, match: Match) -> Match:
    if match.abandonment != Abandonment.CANCELLED:
        require_status(match, Status.OPEN)
        writer = MatchWriter(match, creator)
        writer.abandon(Abandonment.CANCELLED)
        writer.save()
    return match


def _tell_unseated(match: Match, seats: Iterable[Seat], *, has_started: bool) -> None:
    outbox = Outbox(match, timezone.now())
    for seat in seats:
        outbox.notify(seat, NoticeKind.UNSEATED, details={"has_started": has_started})
    outbox.save()


def _lock_as_creator(player: Player, match_id: str) -> Match:
    require_creator(player, match := get_match(player, match_id, lock=True))
    return match


def require_creator(player: Player, match: Match) -> None:
    if match.creator_id != player.pk:
        raise Refusal(Code.NOT_CREATOR, "Only the match's creator can do that.")


def _reseat(actor: Player, match: Match, seat: Seat, name: str | None) -> Match:
    leaver = actor if seat.player == actor else None
    assign_seat(seat, name, match.seat_list)
    seat.declined_by = leaver
    seat.save()
    match = locked_matches().get(pk=match.pk)
    announce_free_seats(match, [each for each in match.seat_list if each == seat])
    start_if_ready(match, actor)
    return match
