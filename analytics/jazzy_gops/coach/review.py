"""A match of Jazzy Gops: the chances and the advice at each trick, and how the piles scored."""

from collections.abc import Sequence
from functools import lru_cache
from statistics import median_low
from typing import Any

from analytics.jazzy_gops.coach.advice import ERROR_PER_DOUBT, advice_from
from analytics.jazzy_gops.coach.odds import Odds
from analytics.shared.advice import is_a_choice
from analytics.shared.estimate import Estimate
from games.jazzy_gops import cards, tricks
from games.jazzy_gops.tricks import NO_BIDS, State
from games.rules.position import Position
from games.rules.protocol import Event
from games.rules.record import Step
from games.rules.tuples import with_item


def review(steps: Sequence[Step]) -> Estimate:
    @lru_cache(maxsize=1)
    def look_ahead(position: Position) -> Odds:
        return Odds(position.game.view(position.state, None), position.presence)

    def odds_at(position: Position) -> Odds:
        # A bid changes nobody's chance until it is shown.
        return look_ahead(position._replace(state=position.state._replace(bids=NO_BIDS)))

    advice, chances, doubts, endings = {}, [], [], []
    for n, step in enumerate(steps):
        if is_a_choice(step):
            advice[n] = advice_from(odds_at(step.before), step.before, step.event["seat"])
        odds = odds_at(step.after)
        chances.append(odds.outlook.chances)
        doubts.append(odds.outlook.doubts.max())
        endings.append(odds.endings)
    error = ERROR_PER_DOUBT * float(median_low(doubts))
    return Estimate(chances, median_low(endings), error, _tricks_and_deals(steps), advice)


def _tricks_and_deals(steps: Sequence[Step]) -> dict[str, list[Event]]:
    details: dict[str, list[Event]] = {"tricks": [], "deals": []}
    for n, (before, event, after) in enumerate(steps):
        told = before.uncovered(event, after)
        if "trick" in told:
            others = _other_winning_bids(before.state, told["trick"]["bids"])
            details["tricks"].append({"n": n, **told["trick"], "would_have_taken": others})
        if "scoring" in told:
            details["deals"].append({"n": n, "piles": _piles(after.state), **told["scoring"]})
    return details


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
