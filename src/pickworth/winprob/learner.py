"""Training a monotone network: Adam's update, then a step back inside the allowed signs."""

import numpy as np

from pickworth.winprob.network import Inputs, Network

BATCH = 512
LEARNING_RATE = 0.01


class Learner:
    """Trains for `rounds` calls of `train`, over which the learning rate falls to 0."""

    def __init__(self, inputs: Inputs, width: int, rounds: int, rng: np.random.Generator) -> None:
        start = Network.random(inputs.directions, width, rng)
        # Batches are drawn by row.
        self.values, self.urgency = np.ascontiguousarray(inputs.values), inputs.urgency
        self.shapes = [weight.shape for weight in start.weights()]
        # All the weights in one vector, so that a step is a few operations on it.
        self.weights = _flat(start.weights())
        self.signs = _flat(start.signs(inputs.directions))
        self.mean, self.square = np.zeros_like(self.weights), np.zeros_like(self.weights)
        self.rates = list(np.linspace(LEARNING_RATE, 0, rounds + 1))
        self.steps = 0

    def train(self, rows: np.ndarray, target: np.ndarray) -> Network:
        """Pass over those rows, and return the mean of the weights in the second half of the pass.

        The last step's weights are noisy, and noise in the next targets would feed on itself.
        """
        batches = np.array_split(rows, max(len(rows) // BATCH, 1))
        rates = np.linspace(self.rates.pop(0), self.rates[0], len(batches), endpoint=False)
        network, path = self._network(self.weights), []
        for batch, rate in zip(batches, rates.tolist(), strict=True):
            values = self.values.take(batch, axis=0)
            self._step(_flat(network.gradient(values, self.urgency[batch], target[batch])), rate)
            path.append(self.weights.copy())
        return self._network(np.mean(path[len(path) // 2 :], axis=0))

    def _step(self, gradient: np.ndarray, rate: float) -> None:
        self.steps += 1
        rate *= (1 - 0.99**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        self.mean += 0.1 * (gradient - self.mean)
        self.square += 0.01 * (gradient * gradient - self.square)
        self.weights -= rate * self.mean / (np.sqrt(self.square) + 1e-7)
        self.weights[self.weights * self.signs < 0] = 0

    def _network(self, weights: np.ndarray) -> Network:
        """A network whose weights are views of that vector."""
        parts = np.split(weights, np.cumsum([np.prod(shape) for shape in self.shapes])[:-1])
        return Network(*map(np.reshape, parts, self.shapes))


def _flat(arrays: list[np.ndarray]) -> np.ndarray:
    return np.concatenate(arrays, axis=None, dtype=np.float32)
