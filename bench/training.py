"""Trains the strong Jazzy Gops bot by self-play: python -m bench.training

Each step plays one trick of many matches. Seat 0 tries every bid against the two that were drawn
for its rivals, and the winning network values where each leads. The bidding network moves towards
the better bids, with a reward for keeping its mix wide. The winning network moves towards the
mix's mean value. A deal's last tricks are solved, and teach the winning network alone, which is
the one that the bot keeps.
"""

from argparse import ArgumentParser
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bench import bidding
from bench.optimiser import Optimiser
from games.jazzy_gops.bots import network
from games.jazzy_gops.bots.batch import RANKS, Array, Batch, draw_ranks
from games.jazzy_gops.bots.features import features, weight_of_a_deal
from games.jazzy_gops.bots.network import Network
from games.jazzy_gops.bots.tricks import Tricks
from games.rules.registry import get_game

MATCHES_AT_ONCE = 1024
BIDDING_LAYERS = (192, 128, 96, len(RANKS))
WINNING_LAYERS = (256, 128, 96, 3)
# How often a seat bids at random, and the share of seats that do. The coach meets such play.
CARELESSNESS = {0.01: 0.8, 0.2: 0.13, 1.0: 0.07}


class Stage(NamedTuple):
    steps: int
    first_rate: float
    temperatures: tuple[float, float]
    """The reward for a wide mix, at the first step and at the last."""
    solved_prizes: int
    """Solving is most of the cost, so only the short stage does much of it."""


STAGES = (Stage(20_000, 0.015, (0.04, 0.005), 3), Stage(6000, 0.003, (0.005, 0.005), 6))


class Learner:
    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng
        self.bidding = Optimiser(_untrained(BIDDING_LAYERS, rng))
        self.winning = Optimiser(_untrained(WINNING_LAYERS, rng))
        self.openings = self.batch = _varied_openings(MATCHES_AT_ONCE, rng)
        self.carelessness = rng.choice(
            list(CARELESSNESS), (3, MATCHES_AT_ONCE), p=list(CARELESSNESS.values())
        )
        # Out of step with each other, so that every step learns from every stage of a deal.
        for trick in range(13):
            shown = self.batch.turned_up_at_random(rng)
            after = shown.after_bids(draw_ranks(shown.can_bid(), rng))
            self.batch = _either(np.arange(MATCHES_AT_ONCE) % 13 > trick, after, self.batch)

    def step(self, rate: float, temperature: float, solved_prizes: int) -> None:
        shown = self.batch.turned_up_at_random(self.rng)
        is_late = shown.prizes_left <= solved_prizes
        early, late = np.flatnonzero(~is_late), np.flatnonzero(is_late)
        bids, expected = np.empty((3, shown.size), int), np.empty((3, shown.size), np.float32)
        bids[:, late], expected[:, late] = self._solve(shown.take(late))
        bids[:, early], expected[:, early] = self._learn_bids(shown.take(early), rate, temperature)
        self._learn_chances(expected, rate)

        is_careless = self.rng.random(bids.shape) < self.carelessness
        after = shown.after_bids(np.where(is_careless, draw_ranks(shown.can_bid(), self.rng), bids))
        self.batch = _either(np.asarray(after.winners().any(axis=0)), self.openings, after)

    def _solve(self, shown: Batch) -> tuple[Array, Array]:
        tricks = Tricks.of(shown)
        chances = network.win_chances(self.winning.network, tricks.played())
        mixes = tricks.equilibrium(chances)
        return draw_ranks(mixes, self.rng), tricks.mean(chances, mixes)

    def _learn_bids(self, shown: Batch, rate: float, temperature: float) -> tuple[Array, Array]:
        """Returns the bids that were drawn, and each seat's chance."""
        seen = bidding.seen_by(shown, 0)
        layers = network.activations(self.bidding.network, features(seen))
        mix = bidding.mixes_from(layers[-1], seen)
        rivals = [bidding.mixes(self.bidding.network, shown, seat) for seat in (1, 2)]
        bids = draw_ranks(np.stack([mix, *rivals]), self.rng)

        rank, position = np.nonzero(shown.can_bid()[0])
        after = shown.take(position).after_bids(np.vstack([RANKS[rank], bids[1:, position]]))
        values = np.zeros((3, *mix.shape), np.float32)
        values[:, rank, position] = network.win_chances(self.winning.network, after)
        expected = (values * mix).sum(axis=1)
        # A bid matters as much in a lost or a long match as in a close one.
        stake = weight_of_a_deal(shown) * np.sqrt(expected[0] * (1 - expected[0]) + 0.01)
        merit = values[0] / stake - temperature * np.log(mix + 1e-20)
        self.bidding.descend(layers, mix * ((mix * merit).sum(axis=0) - merit), rate)
        return bids, expected

    def _learn_chances(self, expected: Array, rate: float) -> None:
        order = np.argsort(-network.standing(self.batch), axis=0)
        seen = self.batch.seated(order)
        layers = network.activations(self.winning.network, features(seen))
        error = network.chances_from(layers[-1], seen) - np.take_along_axis(expected, order, 0)
        self.winning.descend(layers, error, rate)


def _untrained(sizes: tuple[int, ...], rng: np.random.Generator) -> Network:
    shapes = pairwise((len(features(openings(1))), *sizes))
    layers = [rng.normal(0, n**-0.5, (m, n + 1)).astype(np.float32) for n, m in shapes]
    layers[-1] /= 10
    return layers


def openings(count: int) -> Batch:
    """Matches to 100 under the default options."""
    game = get_game("jazzy_gops")
    view = game.view(game.start(3, game.parse_options({})), None)
    return Batch.of(view).take(np.zeros(count, int))


def _varied_openings(count: int, rng: np.random.Generator) -> Batch:
    """Mostly the two formats that the pages offer, and some of every other."""
    any_target = np.rint(1000 ** rng.random(count)).astype(int)
    kind = rng.choice(3, count, p=(0.25, 0.5, 0.25))
    return openings(count)._replace(
        target=np.select([kind == 0, kind == 1], [1, 100], any_target),
        joker_rides=rng.random(count) < 0.75,
        adds_tied_points=rng.random(count) < 0.25,
    )


def _either(where: Array, these: Batch, others: Batch) -> Batch:
    return Batch(*(np.where(where, a, b) for a, b in zip(these, others, strict=True)))


def main() -> None:
    parser = ArgumentParser(description="Train the strong Jazzy Gops bot from nothing.")
    parser.add_argument("--stages", type=int, default=len(STAGES), help="1 leaves out the last.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=network.WEIGHTS)
    asked = parser.parse_args()
    learner = Learner(np.random.default_rng(asked.seed))
    for stage in STAGES[: asked.stages]:
        rates = np.linspace(stage.first_rate, 0, stage.steps, endpoint=False).tolist()
        temperatures = np.geomspace(*stage.temperatures, stage.steps).tolist()
        for done, (rate, temperature) in enumerate(zip(rates, temperatures, strict=True), start=1):
            learner.step(rate, temperature, stage.solved_prizes)
            if done % 500 == 0:
                network.save(learner.winning.network, asked.output)
                print(f"{done:,} of {stage.steps:,} steps", flush=True)


if __name__ == "__main__":
    main()
