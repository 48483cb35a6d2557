"""This module backpropagates gradients and updates a network's weights.

It uses the Muon optimiser for wide matrices, and Adam for biases and narrow output layers.
"""

from itertools import pairwise

import numpy as np

from tichu.engine.bots.neural.networks import Floats, Layer, Network

MOMENTUM = 0.9
WEIGHT_DECAY = 0.05
MUON_MIN_COLUMNS = 8  # a narrower matrix gains nothing from being orthogonalised, and uses Adam


def new_network(rng: np.random.Generator, *widths: int, last_scale: float = 0.05) -> Network:
    """Return a network of random weights, given the width of its input and of each layer."""
    network = Network(
        Layer(
            rng.standard_normal((inputs, outputs), np.float32) * (2 / inputs) ** 0.5,
            np.zeros(outputs, np.float32),
        )
        for inputs, outputs in pairwise(widths)
    )
    network[-1].weights[:] *= last_scale
    return network


class Optimizer:
    """An `Optimizer` updates one network in place, and keeps its momentum between steps."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.steps = 0
        self.moments = {
            id(array): (np.zeros_like(array), np.zeros_like(array))
            for layer in network
            for array in layer
        }

    def step(
        self, activations: list[Floats], gradient: Floats, rate: float, *, to_input: bool = False
    ) -> Floats:
        """Take one step of gradient descent, given the gradient of the loss at the output.

        With `to_input`, the result is the gradient at the input, for the networks that feed this
        one.
        """
        self.steps += 1
        for layer, inputs in zip(reversed(self.network), reversed(activations[:-1]), strict=True):
            layer_gradients = inputs.T @ gradient, np.ones(len(gradient), np.float32) @ gradient
            if to_input or layer is not self.network[0]:
                gradient = np.dot(gradient, layer.weights.T)
                gradient *= inputs > 0
            for array, array_gradient in zip(layer, layer_gradients, strict=True):
                array -= rate * self._update(array, array_gradient)
        return gradient

    def _update(self, array: Floats, gradient: Floats) -> Floats:
        mean, square = self.moments[id(array)]
        mean += (1 - MOMENTUM) * (gradient - mean)
        if array.ndim == 2 and array.shape[1] >= MUON_MIN_COLUMNS:
            nesterov = MOMENTUM * mean + (1 - MOMENTUM) * gradient
            scale = 0.2 * max(array.shape) ** 0.5
            update: Floats = scale * _orthogonal(nesterov) + WEIGHT_DECAY * array
        else:
            square += 0.01 * (gradient**2 - square)
            update = mean / (np.sqrt(square / (1 - 0.99**self.steps)) + 1e-8)
        return update


def _orthogonal(matrix: Floats) -> Floats:
    """Approximate the closest orthogonal matrix by Muon's Newton-Schulz iteration."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    result: Floats = matrix / (np.linalg.norm(matrix) + 1e-12)
    for _ in range(4):
        gram = result @ result.T
        result = 3.4445 * result + (2.0315 * gram @ gram - 4.7750 * gram) @ result
    return result
