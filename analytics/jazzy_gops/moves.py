"""A move of Jazzy Gops as a row of `moves.csv`."""

from collections.abc import Sequence

from analytics.shared.figure import Row
from games.jazzy_gops import cards, tricks
from games.rules.record import Step
from games.rules.tuples import with_item

COLUMNS = (
    *("deal", "prize", "card", "bid_rank", "took"),
    *("hand", "pile_points", "standing", "score", "rival_score", "target"),
)


def describe(steps: Sequence[Step], n: int) -> Row:
    state, event = steps[n].before.state, steps[n].event
    seat, points = event["seat"], tricks.points(state)
    return {
        "deal": state.deals,
        "prize": state.prize,
        "card": event["card"],
        "bid_rank": cards.rank_of(event),
        "took": _took(steps, n),
        "hand": state.unspent[seat],
        "pile_points": points[seat],
        "standing": cards.standings(points)[seat],
        "score": state.scores[seat],
        "rival_score": max(state.scores[:seat] + state.scores[seat + 1 :]),
        "target": state.target,
    }


def _took(steps: Sequence[Step], n: int) -> int | None:
    """1 if this bid took the prize, and None if the match ended before it was shown."""
    for later in range(n, len(steps)):
        before, event, after = steps[later]
        if event["type"] == "bid" and after.state.bids == tricks.NO_BIDS:
            bids = with_item(before.state.bids, event["seat"], cards.rank_of(event))
            return int(cards.taker_of(bids) == steps[n].event["seat"])
    return None
