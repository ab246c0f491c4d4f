"""Standing orders, by which the server moves for a player who has said what they want."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from games.errors import Malformed
from games.matches.selectors.lookups import lock_own_match, require_status
from games.matches.services.writer import MatchWriter
from games.models import Match, Player, Status
from games.rules.protocol import Orders
from games.rules.registry import standing_orders


@transaction.atomic
def give_orders(player: Player, match_id: str, sent: object) -> Match:
    """Replace the orders that are sent, keep the others, and follow them at once."""
    match, seat = lock_own_match(player, match_id)
    given = _as_object(sent)
    writer = MatchWriter(match, player)
    orders = _known_standing_orders(given) | writer.game.parse_match_orders(
        given, writer.position.state
    )
    _refuse_unknown_orders(given, orders, f"{writer.game.title} has")
    if match.is_over and seat.orders | orders == seat.orders:
        # The orders may be what ended the match, and their sender may be retrying.
        return match
    require_status(match, Status.OPEN, Status.ACTIVE)
    seat.orders = seat.orders | orders
    if writer.is_attended(seat):
        seat.misses = 0
    if match.status == Status.OPEN:
        seat.save(update_fields=["orders"])
    else:
        writer.save()
    return match


def parse_standing_orders(sent: object) -> Orders:
    given = _as_object(sent)
    orders = _known_standing_orders(given)
    _refuse_unknown_orders(given, orders, "A profile has")
    return orders


def _as_object(sent: object) -> Mapping[str, Any]:
    if not isinstance(sent, dict):
        raise Malformed("Orders are a JSON object.")
    return sent


def _known_standing_orders(given: Mapping[str, Any]) -> Orders:
    """Another game's orders are taken too, so that a client can send the same to every match."""
    return {o.name: o.parse(given[o.name]) for o in standing_orders() if o.name in given}


def _refuse_unknown_orders(given: Mapping[str, Any], understood: Orders, owner: str) -> None:
    if unknown := [name for name in given if name not in understood]:
        raise Malformed(f"{owner} no order called “{unknown[0][:40]}”.")
