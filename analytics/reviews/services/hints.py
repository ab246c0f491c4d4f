"""The coach's advice during play, for someone who plays against bots alone."""

from typing import Any

from analytics.models import Hint
from analytics.shared.advice import with_names
from analytics.shared.registry import analytics_of
from games.errors import Code, Refusal
from games.lib import rate_limits
from games.lib.snapshots import outside_snapshot
from games.matches.selectors.lookups import require_seat, require_status
from games.matches.selectors.records import stored_events
from games.matches.selectors.seat_views import SeatView
from games.models import Match, Player, Status
from games.rules.record import replay


def hint_for(player: Player, match: Match) -> dict[str, Any]:
    """Each option's move has its `turn`, so that it can be sent as it is."""
    seat = require_seat(player, match)
    require_status(match, Status.ACTIVE)
    if not match.is_against_bots:
        raise Refusal(Code.NO_HINT, "Hints are for matches against bots alone.")
    if match.is_sealed:
        raise Refusal(Code.NO_HINT, "Today’s daily deal is played without hints.")
    if not (advise := analytics_of(match.game).advise):
        raise Refusal(Code.NO_HINT, f"{match.rules.title} has no coach.")
    if len(SeatView(match, player).legal_moves) < 2:
        raise Refusal(Code.NO_HINT, "You have no choice to make just now.")
    rate_limits.HINTS.count(player.pk)
    # A move that landed after the match was read belongs to the next look.
    rows = stored_events([match])[match.pk][: match.last_event + 1]
    steps = list(replay(match.opening, (event for (event,) in rows)))
    names, turn = list(map(str, match.seat_list)), match.turns[seat.number]
    hint = with_names(advise(steps, seat.number).as_hint(), names)
    for option in hint["options"]:
        option["move"] = {"turn": turn, **option["move"]}
    with outside_snapshot():
        Hint.objects.get_or_create(match=match, seat=seat.number, turn=turn)
    return hint
