"""Values each bid of Jazzy Gops against the mixes that strong rivals would draw from."""

from collections.abc import Sequence
from math import hypot

import numpy as np

from analytics.jazzy_gops.coach.odds import Odds
from analytics.jazzy_gops.coach.reasons import Bid, why
from analytics.shared.advice import DECIMALS, Advice, Option
from games.jazzy_gops.cards import rank_of
from games.rules.position import Position
from games.rules.record import Step

# How far the network is out, 95 times in 100, for each unit of doubt. bench/coach.py checks it.
ERROR_PER_DOUBT = 0.9


def advise(steps: Sequence[Step], seat: int) -> Advice:
    position = steps[-1].after
    odds = Odds(position.game.view(position.state, None), position.presence)
    return advice_from(odds, position, seat)


def advice_from(odds: Odds, position: Position, seat: int) -> Advice:
    view, moves = position.game.view(position.state, seat), position.legal(seat)
    ranks = list(map(rank_of, moves))
    values = np.array([odds.after @ odds.given(seat, rank) for rank in ranks])
    chances, doubts = values[:, :3], values[:, 3 + seat]
    shares = odds.strong[seat, np.array(ranks) - 1, 0]
    is_sure = (doubts == 0) & (chances[:, seat].round(DECIMALS) == 1)
    bids = [
        Bid(move, bool(is_sure[index]), odds.takers_given(seat, ranks[index]))
        for index, move in enumerate(moves)
    ]
    best, *others = np.argsort(-chances[:, seat], kind="stable")
    options = [Option(moves[best], chances[best], 0.0, "", float(shares[best]))]
    for index in others:
        error = ERROR_PER_DOUBT * hypot(doubts[best], doubts[index])
        reason = why(view, bids[best], bids[index])
        options.append(Option(moves[index], chances[index], error, reason, float(shares[index])))
    return Advice(seat, options, shares @ chances)
