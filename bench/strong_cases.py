"""Simulates strong play again, for the explorer: python -m bench.strong_cases"""

from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from analytics.gazump import hands
from analytics.gazump.coach import odds
from analytics.gazump.explorer import HandQuestion
from analytics.jazzy_gops import cases
from analytics.reviews.findings import review
from analytics.shared.cases import grid_of
from analytics.shared.chances import Array
from bench.strong_play import played
from games.gazump.rules import Gazump
from games.gazump.turns import CARDS, COPIES, HAND_SIZE, Cards, State
from games.rules.bots import STRONG

DECK = np.repeat(CARDS, COPIES)
HANDS, ROLLOUTS, BATCHES = 1_200_000, 4, 12
CHECKED_HANDS, CHECKED_DEALS = 12, 6000
NEWTON_STEPS, RIDGE = 8, 1

appeal_of = cache(odds.appeal_of)


def wins_in(deals: Array, rollouts: int) -> Array:
    """By deal and seat, the share of the rollouts that it won."""
    laid_out = []
    for dealt in np.sort(deals).tolist():
        own = tuple(map(tuple, dealt))
        laid_out.append(deal := odds.Deal(State(own, ((),) * len(own), 0, (), "roll", 0)))
        deal.appeal = np.stack([appeal_of(hand, deal.seats) for hand in own])
    all_held = 2 ** (HAND_SIZE * deal.seats) - 1
    (finals,) = odds.simulate(laid_out, [(all_held, 0)], rollouts * len(deals)).finals
    won = deal.hand_sizes(finals) == 0
    return np.asarray(won.reshape(deal.seats, rollouts, len(deals)).mean(axis=1).T)


def shuffled(cards: Array, times: int, rng: np.random.Generator) -> Array:
    return rng.permuted(np.tile(cards, (times, 1)), axis=1)


def features() -> Array:
    """By hand, whether it holds each set of up to three cards, alike or not."""
    sets = (cards for size in range(4) for cards in combinations_with_replacement(CARDS, size))
    return np.array([HandQuestion(cards).fitting for cards in sets], float).T


def fitted(dealt: Array, won: Array) -> Array:
    """A logistic regression, since a rare hand is dealt too seldom to go by its own wins."""
    known = features()
    weights = np.zeros(known.shape[1])
    ridge = RIDGE * np.eye(len(weights))
    for _ in range(NEWTON_STEPS):
        chance = 1 / (1 + np.exp(-known @ weights))
        slope = known.T @ (won - dealt * chance) - ridge @ weights
        weights += np.linalg.solve((known.T * dealt * chance * (1 - chance)) @ known + ridge, slope)
    return np.asarray(1 / (1 + np.exp(-known @ weights)))


def played_out(hand: Cards, players: int, rng: np.random.Generator) -> float:
    """One hand's chance, from deals of its own."""
    rest = np.repeat(CARDS, [COPIES - hand.count(card) for card in CARDS])
    rivals = shuffled(rest, CHECKED_DEALS, rng)[:, : HAND_SIZE * (players - 1)]
    deals = np.hstack([np.tile(hand, (CHECKED_DEALS, 1)), rivals]).reshape(-1, players, HAND_SIZE)
    seats = np.arange(CHECKED_DEALS) % players
    turned = np.array(
        [np.roll(deal, seat, axis=0) for deal, seat in zip(deals, seats, strict=True)]
    )
    return float(wins_in(turned, ROLLOUTS)[np.arange(CHECKED_DEALS), seats].mean())


def hand_chances(players: int) -> Array:
    rng, number_of = np.random.default_rng(players), {h: n for n, h in enumerate(hands.all_hands())}
    deals = shuffled(DECK, HANDS // players, rng)[:, : HAND_SIZE * players].reshape(
        -1, players, HAND_SIZE
    )
    numbers = [number_of[tuple(hand)] for hand in np.sort(deals).reshape(-1, HAND_SIZE).tolist()]
    wins = np.vstack([wins_in(some, ROLLOUTS) for some in np.array_split(deals, BATCHES)]).ravel()
    chances = fitted(*(np.bincount(numbers, each, hands.COUNT) for each in (None, wins)))
    checked = numbers[:CHECKED_HANDS]
    errors = abs(
        chances[checked] - [played_out(hands.all_hands()[n], players, rng) for n in checked]
    )
    print(f"{players} players: out by {errors.mean():.1%}, at most {errors.max():.1%}", flush=True)
    appeal_of.cache_clear()
    return np.asarray(np.rint(chances * hands.CHANCE_PARTS), np.int16)


def bids_of(number: int) -> Array:
    steps = played("jazzy_gops", [STRONG] * 3, {}, f"cases {number}")
    verdicts, ranks = cases.verdicts(steps, review(steps)), steps[-1].after.ranks or []
    judged = (case._replace(verdict=verdicts[case.n]) for case in cases.cases(steps, ()))
    return grid_of(cases.SHAPE, ((case, ranks[case.seat] == 1) for case in judged))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=("gazump", "jazzy_gops"), action="append")
    games = parser.parse_args().game or ("gazump", "jazzy_gops")
    with ProcessPoolExecutor() as pool:
        if "gazump" in games:
            chances = zip(map(str, Gazump.seats), pool.map(hand_chances, Gazump.seats), strict=True)
            np.savez_compressed(hands.FILE, allow_pickle=False, **dict(chances))
        if "jazzy_gops" in games:
            grids = pool.map(bids_of, range(cases.STRONG_MATCHES), chunksize=5)
            np.savez_compressed(cases.STRONG_FILE, grid=sum(grids))


if __name__ == "__main__":
    main()
