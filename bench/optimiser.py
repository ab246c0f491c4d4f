"""Gradient descent for the bot's networks, in NumPy."""

import numpy as np

from games.jazzy_gops.bots.batch import Array
from games.jazzy_gops.bots.network import Network


class Optimiser:
    """Momentum, with each layer's step made orthogonal (Muon), which learns in fewer steps."""

    MOMENTUM = 0.9

    def __init__(self, network: Network) -> None:
        self.network = network
        self.velocities = [np.zeros_like(layer) for layer in network]

    def descend(self, activations: list[Array], slope: Array, rate: float) -> None:
        """``slope`` is the loss's, by output and position."""
        layers = zip(self.network, self.velocities, activations, strict=False)
        for layer, velocity, inputs in reversed(list(layers)):
            velocity *= self.MOMENTUM
            velocity[:, :-1] += slope @ inputs.T
            velocity[:, -1] += slope.sum(axis=1)
            if inputs is not activations[0]:
                slope = layer[:, :-1].T @ slope * (inputs > 0)
            layer *= 1 - rate / 100
            layer -= rate * _orthogonal(velocity)


def _orthogonal(matrix: Array) -> Array:
    """Brings the singular values near 1, by Newton-Schulz iteration."""
    if len(matrix) > len(matrix.T):
        return np.transpose(_orthogonal(matrix.T))
    matrix = matrix / (np.linalg.norm(matrix) + 1e-12)
    for _ in range(4):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return np.asarray(matrix)
