"""The small network that tells the strong bot who is likely to win."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from games.jazzy_gops.bots.batch import Array, Batch
from games.jazzy_gops.bots.features import features, leads, weight_of_a_deal

WEIGHTS = Path(__file__).with_name("weights.npz")

Network = Sequence[Array]
"""A matrix for each layer, whose last column is the bias."""


@cache
def load(path: Path = WEIGHTS) -> Network:
    with np.load(path) as stored:
        return [stored[key].astype(np.float32) for key in sorted(stored)]


def save(network: Network, path: Path) -> None:
    np.savez_compressed(path, *(layer.astype(np.float16) for layer in network))


def win_chances(network: Network, batch: Batch) -> Array:
    """By seat and position, before the next prize is turned up."""
    order = np.argsort(-standing(batch), axis=0)
    seen = batch.seated(order)
    estimated = chances_from(activations(network, features(seen))[-1], seen)
    chances = np.empty_like(estimated)
    np.put_along_axis(chances, order, estimated, axis=0)
    winners = batch.winners()
    return np.where(winners.any(axis=0), winners, chances)


def activations(network: Network, inputs: Array) -> list[Array]:
    """The inputs, then what each layer makes of them."""
    layers = [inputs]
    for layer in network:
        outputs = layer[:, :-1] @ layers[-1]
        outputs += layer[:, -1:]
        layers.append(outputs if layer is network[-1] else np.maximum(outputs, 0, out=outputs))
    return layers


def chances_from(outputs: Array, batch: Batch) -> Array:
    # The network only corrects the plain lead, so it serves for targets that it seldom met.
    return softmax((outputs + leads(batch)) * weight_of_a_deal(batch))


def standing(batch: Batch) -> Array:
    """The seats are alike in all but their cards and scores. Sorting them saves learning that."""
    return np.asarray((batch.points() << 16 | batch.scores) << 13 | batch.hands)


def softmax(logits: Array) -> Array:
    weights = np.exp(logits - logits.max(axis=0))
    return np.asarray(weights / weights.sum(axis=0))
