"""Values each bid of Jazzy Gops against the mixes that strong rivals would draw from."""

from collections.abc import Sequence
from math import hypot

import numpy as np

from analytics.jazzy_gops.coach.odds import Odds, Outlook
from analytics.jazzy_gops.coach.piles import Piles
from analytics.jazzy_gops.coach.reasons import Bid, Reasons
from analytics.shared.advice import DECIMALS, Advice, Option
from games.jazzy_gops.cards import rank_of
from games.rules.position import Position
from games.rules.protocol import Move
from games.rules.record import Step

# How far the network is out, 95 times in 100, for each unit of doubt. bench/coach.py checks it.
ERROR_PER_DOUBT = 0.5


def advise(steps: Sequence[Step], seat: int) -> Advice:
    position = steps[-1].after
    odds = Odds(position.game.view(position.state, None), position.presence)
    return advice_from(odds, position, seat)


def advice_from(odds: Odds, position: Position, seat: int) -> Advice:
    given = odds.given(seat)

    def weighed(move: Move) -> Bid:
        tricks = given[rank_of(move)]
        outlook = Outlook.of(odds.after @ tricks)
        is_sure = not outlook.doubts[seat] and outlook.chances[seat].round(DECIMALS) == 1
        share = float(odds.strong[seat, rank_of(move) - 1, 0])
        return Bid(move, share, outlook, is_sure, *odds.by_taker(seat, tricks))

    best, *others = bids = sorted(
        map(weighed, position.legal(seat)), key=lambda bid: -bid.outlook.chances[seat]
    )
    # The bids of a true equilibrium are level, so the gap among them is an error of solving.
    in_the_mix = [bid.outlook.chances[seat] for bid in bids if bid.share]
    unsolved = best.outlook.chances[seat] - min(in_the_mix)
    resigned = [each for each, where in enumerate(position.presence) if where == "resigned"]
    piles = Piles(position.game.view(position.state, seat), resigned)
    reasons = Reasons(piles, best, odds.sees_the_end)
    options = [Option(best.move, best.outlook.chances, 0.0, "", best.share)]
    for bid in others:
        doubt = hypot(best.outlook.doubts[seat], bid.outlook.doubts[seat])
        error = float(max(ERROR_PER_DOUBT * doubt, unsolved))
        options.append(Option(bid.move, bid.outlook.chances, error, reasons.why(bid), bid.share))
    expected = np.sum([bid.share * bid.outlook.chances for bid in bids], axis=0)
    return Advice(seat, options, expected, odds.stake(seat))
