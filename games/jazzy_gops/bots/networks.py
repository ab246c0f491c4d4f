"""The strong bot's two small networks: how to bid, and who is likely to win."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from games.jazzy_gops.bots.batch import SEATS, Array, Batch
from games.jazzy_gops.bots.features import features, leads, weight_of_a_deal

WEIGHTS = Path(__file__).with_name("weights.npz")

Network = Sequence[Array]
"""A matrix for each layer, whose last column is the bias."""


class Networks(NamedTuple):
    bidding: Network
    winning: Network

    def save(self, path: Path) -> None:
        layers = {
            f"{name}.{depth}": layer.astype(np.float16)
            for name, network in self._asdict().items()
            for depth, layer in enumerate(network)
        }
        np.savez_compressed(path, allow_pickle=False, **layers)

    def mixes(self, batch: Batch, seat: Array | int) -> Array:
        """How likely the seat is to bid each rank, by rank and position."""
        seen = batch.seated(seat_first(batch, seat))
        return mixes_from(activations(self.bidding, features(seen))[-1], seen)

    def all_mixes(self, batch: Batch) -> Array:
        """By seat, rank and position."""
        seat, position = np.divmod(np.arange(3 * batch.size), batch.size)
        return self.mixes(batch.take(position), seat).reshape(-1, 3, batch.size).swapaxes(0, 1)

    def win_chances(self, batch: Batch) -> Array:
        """By seat and position, before the next prize is turned up."""
        order = most_points_first(batch)
        seen = batch.seated(order)
        estimated = chances_from(activations(self.winning, features(seen))[-1], seen)
        chances = np.empty_like(estimated)
        np.put_along_axis(chances, order, estimated, axis=0)
        winners = batch.winners()
        return np.where(winners.any(axis=0), winners, chances)


@cache
def load(path: Path = WEIGHTS) -> Networks:
    with np.load(path) as stored:
        return Networks(
            *(
                [stored[key].astype(np.float32) for key in sorted(stored) if key.startswith(name)]
                for name in Networks._fields
            )
        )


def activations(network: Network, inputs: Array) -> list[Array]:
    """The inputs, then what each layer makes of them."""
    layers = [inputs]
    for layer in network:
        outputs = layer[:, :-1] @ layers[-1]
        outputs += layer[:, -1:]
        layers.append(outputs if layer is network[-1] else np.maximum(outputs, 0, out=outputs))
    return layers


def mixes_from(outputs: Array, batch: Batch) -> Array:
    return _softmax(np.where(batch.can_bid()[0], outputs, -np.inf))


def chances_from(outputs: Array, batch: Batch) -> Array:
    # The network only corrects the plain lead, so it serves for targets that it seldom met.
    return _softmax((outputs + leads(batch)) * weight_of_a_deal(batch))


# The seats are alike in all but their cards and scores. Sorting them saves learning that.
def most_points_first(batch: Batch) -> Array:
    return np.argsort(-_standing(batch), axis=0)


def seat_first(batch: Batch, seat: Array | int) -> Array:
    return np.argsort(np.where(seat == SEATS, -np.inf, -_standing(batch)), axis=0)


def _standing(batch: Batch) -> Array:
    return np.asarray((batch.points() << 16 | batch.scores) << 13 | batch.hands)


def _softmax(logits: Array) -> Array:
    weights = np.exp(logits - logits.max(axis=0))
    return np.asarray(weights / weights.sum(axis=0))
