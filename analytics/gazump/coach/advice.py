"""Values each move of Gazump by playing on in many deals that the seat cannot tell apart."""

from collections.abc import Sequence
from math import sqrt

import numpy as np

from analytics.gazump.coach import odds
from analytics.gazump.coach.hidden_hands import possible_deals
from analytics.gazump.coach.reasons import why
from analytics.shared.advice import Advice, Option
from analytics.shared.chances import SEED, win_shares
from games.gazump import turns
from games.gazump.turns import State
from games.lib.intervals import t_95
from games.rules.protocol import Move
from games.rules.record import Step
from games.rules.tuples import without

# Working out how the strong bot plays a hand is the dear part, so a large table gets fewer deals.
MOST_DEALS, MOST_RIVAL_HANDS = 60, 120
ROLLOUTS = 6000


def advise(steps: Sequence[Step], seat: int) -> Advice:
    position = steps[-1].after
    seats, moves = len(position.presence), position.legal(seat)
    count = min(MOST_DEALS, MOST_RIVAL_HANDS // (seats - 1))
    deals = list(map(odds.Deal, possible_deals(steps, seat, count, np.random.default_rng(SEED))))
    starts = [[_before_next_roll(deal, position.state, move) for deal in deals] for move in moves]
    next_roller = (position.state.roller + 1) % seats
    finals = odds.simulate(
        deals, [(np.array(held), next_roller) for held in starts], ROLLOUTS // count * count
    ).finals
    # By move, seat and deal.
    wins = np.array(
        [
            win_shares(deals[0].hand_sizes(each), position).reshape(-1, ROLLOUTS // count, count)
            for each in finals
        ]
    ).mean(axis=2)
    # Every real choice in Gazump is between two moves.
    best, other = np.argsort(-wins[:, seat].mean(axis=1), kind="stable")
    error = t_95(count - 1) * float((wins[best] - wins[other])[seat].std(ddof=1)) / sqrt(count)
    reason = why(position.game.view(position.state, seat), moves[best], moves[other])
    options = [
        Option(moves[best], wins[best].mean(axis=1), 0.0, ""),
        Option(moves[other], wins[other].mean(axis=1), error, reason),
    ]
    return Advice(seat, options, options[0].chances)


def _before_next_roll(deal: odds.Deal, seen: State, move: Move) -> int:
    """Where a move leads in this deal, once the rest of its turn is played as the bot would."""
    seats = zip(deal.dealt.hands, seen.tables, strict=True)
    state = seen._replace(hands=tuple(without(dealt, *table) for dealt, table in seats))
    state = turns.apply(state, {**move, "seat": state.actor})
    if state.stage in ("roll", "over"):
        return deal.encode(state)
    seat = state.actor
    outcomes = [deal.encode(turns.apply(state, {**m, "seat": seat})) for m in turns.legal(state)]
    return outcomes[int(deal.appeal[seat, odds.hand_of(np.array(outcomes), seat)].argmax())]
