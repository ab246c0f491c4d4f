"""A match of Jazzy Gops in hindsight: the bids that would have won, and how the piles scored."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from analytics.review.chances import Array, Estimate, rollouts_within, win_shares
from analytics.review.jazzy_gops_odds import Simulator
from games.rules.jazzy_gops import cards, tricks
from games.rules.jazzy_gops.tricks import NO_BIDS, State
from games.rules.position import Position
from games.rules.protocol import Event
from games.rules.record import Step
from games.rules.tuples import with_item

ROLLOUT_BUDGET = 360_000


def review(steps: Sequence[Step]) -> Estimate:
    # A bid changes nobody's chance until it is shown.
    positions = [after._replace(state=after.state._replace(bids=NO_BIDS)) for _, _, after in steps]
    rollouts = rollouts_within(ROLLOUT_BUDGET, len(set(positions)))
    simulator = Simulator(steps[0].before.state, rollouts)

    @cache
    def chances(position: Position) -> Array:
        shares: Array = win_shares(simulator.final_scores(position.state), position).mean(axis=1)
        return shares

    details: dict[str, list[Event]] = {"tricks": [], "deals": []}
    for n, (before, event, after) in enumerate(steps):
        told = before.uncovered(event, after)
        if "trick" in told:
            others = _other_winning_bids(before.state, told["trick"]["bids"])
            details["tricks"].append({"n": n, **told["trick"], "would_have_taken": others})
        if "scoring" in told:
            details["deals"].append({"n": n, "piles": _piles(after.state), **told["scoring"]})
    return Estimate([chances(position) for position in positions], rollouts, details)


def _other_winning_bids(state: State, bids: Sequence[Event]) -> list[list[Event]]:
    """By seat, with the other two bids as they were."""
    ranks = tuple(map(cards.rank_of, bids))
    return [
        [
            cards.bid_of(rank)
            for rank in sorted(cards.ranks_in(hand))
            if rank != ranks[seat] and cards.taker_of(with_item(ranks, seat, rank)) == seat
        ]
        for seat, hand in enumerate(state.unspent)
    ]


def _piles(state: State) -> list[list[dict[str, Any]]]:
    copied = tricks.joker_copies(state)
    return [
        [
            {"card": card, "worth": worth}
            for card, worth in zip(pile, cards.worth(pile, copied), strict=True)
        ]
        for pile in state.piles
    ]
