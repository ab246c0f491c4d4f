"""Makes a player's move, in a way that is safe to send again."""

from typing import Any

from django.db import transaction

from games.errors import Code, Malformed, Refusal
from games.matches.selectors.lookups import lock_own_match, require_status
from games.matches.services.presence import require_not_resigned
from games.matches.services.writer import MatchWriter
from games.models import EventSource, Match, Player, Status
from games.rules.protocol import Game, Move
from games.rules.words import listed


@transaction.atomic
def make_move(player: Player, match_id: str, sent: object) -> tuple[Match, bool]:
    """Returns the match after the move, and whether the move is new."""
    match, seat = lock_own_match(player, match_id)
    turn, move = _parse(match.rules, sent)
    is_used = bool(match.turns) and turn < match.turns[seat.number]
    if (
        is_used
        and match.rules.parse_move(match.events.get(seat=seat.number, turn=turn).data) == move
    ):
        return match, False
    require_status(match, Status.ACTIVE)
    writer = MatchWriter(match, player)
    require_not_resigned(writer, seat)
    if not writer.is_attended(seat):
        raise Refusal(Code.AWAY, "You are marked away, so the server moves for you: return first.")
    if is_used:
        raise Refusal(
            Code.TURN_USED, f"Your turn {turn} was a different move: read the match again."
        )
    if turn > (next_turn := match.turns[seat.number]):
        raise Refusal(Code.TURN_IN_FUTURE, f"Your next move is turn {next_turn}.")
    if seat.number not in (waiting := writer.position.waiting):
        awaited = listed(writer.seats[number] for number in waiting)
        raise Refusal(Code.NOT_YOUR_TURN, f"It is not your turn: the match waits for {awaited}.")
    writer.move(seat, move, EventSource.PLAYER)
    seat.misses = 0
    writer.save()
    return match, True


def _parse(game: Game[Any], sent: object) -> tuple[int, Move]:
    if not isinstance(sent, dict):
        raise Malformed("A move is a JSON object: send one entry of legal_moves, as it is.")
    turn = sent.get("turn")
    if type(turn) is not int or turn < 0:
        raise Malformed("A move needs its turn, a whole number from 0, as legal_moves gives it.")
    move = game.parse_move(sent)
    known = {"turn", *move}
    if extra := [key for key, value in sent.items() if key not in known and value is not None]:
        raise Malformed(f"This move takes no “{extra[0][:40]}”: send it as legal_moves gives it.")
    return turn, move
