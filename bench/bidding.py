"""A network that bids at a glance. Training plays by it, since solving every trick is too slow."""

import numpy as np

from games.jazzy_gops.bots.batch import SEATS, Array, Batch
from games.jazzy_gops.bots.features import features
from games.jazzy_gops.bots.network import Network, activations, softmax, standing


def seen_by(batch: Batch, seat: int) -> Batch:
    return batch.seated(np.argsort(np.where(seat == SEATS, -np.inf, -standing(batch)), axis=0))


def mixes(network: Network, batch: Batch, seat: int) -> Array:
    """How likely the seat is to bid each rank, by rank and position."""
    seen = seen_by(batch, seat)
    return mixes_from(activations(network, features(seen))[-1], seen)


def mixes_from(outputs: Array, seen: Batch) -> Array:
    return softmax(np.where(seen.can_bid()[0], outputs, -np.inf))
