"""A move of Jazzy Gops as a row of `moves.csv`."""

from collections.abc import Hashable, Iterator, Sequence

from games.jazzy_gops import cards, tricks
from games.rules.protocol import Event
from games.rules.record import Step

COLUMNS = (
    *("deal", "prize", "card", "bid_rank", "took"),
    *("hand", "pile_points", "standing", "score", "rival_score", "target"),
)


def describe(steps: Sequence[Step]) -> dict[int, Sequence[Hashable]]:
    described: dict[int, Sequence[Hashable]] = {}
    for trick in _tricks(steps):
        # Sealed bids change nothing else, so one position serves the whole trick.
        state = steps[trick[0][0]].before.state
        points, scores = tricks.points(state), state.scores
        standings, ranks = cards.standings(points), list(tricks.NO_BIDS)
        for _, event in trick:
            ranks[event["seat"]] = cards.rank_of(event)
        taker, is_shown = cards.taker_of(ranks), tricks.NO_BID not in ranks
        for n, event in trick:
            seat = event["seat"]
            described[n] = (
                state.deals,
                state.prize,
                event["card"],
                ranks[seat],
                int(seat == taker) if is_shown else None,
                state.unspent[seat],
                points[seat],
                standings[seat],
                scores[seat],
                max(scores[seat - 1], scores[seat - 2]),
                state.target,
            )
    return described


def _tricks(steps: Sequence[Step]) -> Iterator[list[tuple[int, Event]]]:
    """Each trick's bids, numbered. The match may have ended before the last had all three."""
    bids = [(n, step.event) for n, step in enumerate(steps) if step.event["type"] == "bid"]
    return (bids[first : first + 3] for first in range(0, len(bids), 3))
