"""Backpropagation, and the Muon optimiser (with Adam for biases and output layers)."""

from itertools import pairwise

import numpy as np

from tichu.engine.bots.neural.networks import Layer, Network

MOMENTUM = 0.9
WEIGHT_DECAY = 0.05
NARROW = 8  # a matrix with fewer columns has no directions to balance


def new_network(rng, *widths, last_scale=0.05):
    network = Network(
        Layer(
            rng.standard_normal((inputs, outputs), np.float32) * (2 / inputs) ** 0.5,
            np.zeros(outputs, np.float32),
        )
        for inputs, outputs in pairwise(widths)
    )
    network[-1].weights[:] *= last_scale
    return network


class Learner:
    def __init__(self, network):
        self.network = network
        self.steps = 0
        self.moments = {
            id(array): (np.zeros_like(array), np.zeros_like(array))
            for layer in network
            for array in layer
        }

    def descend(self, activations, slope, rate, *, onward=False):
        """One step down the loss's slope at the output. `onward` returns its slope at the input."""
        self.steps += 1
        for layer, inputs in zip(reversed(self.network), reversed(activations[:-1]), strict=True):
            gradients = inputs.T @ slope, np.ones(len(slope), np.float32) @ slope
            if onward or layer is not self.network[0]:
                slope = np.dot(slope, layer.weights.T)
                slope *= inputs > 0
            for array, gradient in zip(layer, gradients, strict=True):
                array -= rate * self._step(array, gradient)
        return slope

    def _step(self, array, gradient):
        mean, square = self.moments[id(array)]
        mean += (1 - MOMENTUM) * (gradient - mean)
        if array.ndim == 2 and array.shape[1] >= NARROW:
            ahead = MOMENTUM * mean + (1 - MOMENTUM) * gradient
            return 0.2 * max(array.shape) ** 0.5 * _orthogonal(ahead) + WEIGHT_DECAY * array
        square += 0.01 * (gradient**2 - square)
        return mean / (np.sqrt(square / (1 - 0.99**self.steps)) + 1e-8)


def _orthogonal(matrix):
    """Nearly the closest orthogonal matrix, by Newton-Schulz steps with Muon's coefficients."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (np.linalg.norm(matrix) + 1e-12)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.7750 * gram) @ matrix
    return matrix
