"""A small neural network that is monotone by construction, and its training step."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

HELPS, HURTS, EITHER = 1, -1, 0


class Inputs(NamedTuple):
    """A row of values and an urgency for each state, and the way in which each column may push."""

    values: np.ndarray
    urgency: np.ndarray
    directions: np.ndarray


def stack_inputs(
    helps: list[np.ndarray], hurts: list[np.ndarray], either: list[np.ndarray], urgency: np.ndarray
) -> Inputs:
    directions = np.repeat([HELPS, HURTS, EITHER], [len(helps), len(hurts), len(either)])
    values = np.array(helps + hurts + either, np.float32).T
    return Inputs(values, urgency.astype(np.float32), directions)


@dataclass
class Network:
    """Two tanh layers and a direct path from the inputs to two outputs, `steady` and `late`.

    The log odds are steady + late * urgency. Weights out of a hidden unit are never negative and
    those out of an input keep its direction, so the log odds can only move that way.
    """

    first: np.ndarray
    first_bias: np.ndarray
    second: np.ndarray
    second_bias: np.ndarray
    output: np.ndarray
    direct: np.ndarray
    output_bias: np.ndarray

    @classmethod
    def random(cls, directions: np.ndarray, width: int, rng: np.random.Generator) -> "Network":
        first = rng.normal(0, 0.5, (len(directions), width))
        first = np.where(directions[:, None], directions[:, None] * first**2 / 2, first)
        half = width // 2
        weights = (
            *(first, rng.normal(0, 1, width)),
            *(rng.exponential(1.5 / width, (width, half)), rng.normal(0, 0.5, half)),
            *(rng.exponential(0.3 / half, (half, 2)), np.zeros((len(directions), 2)), np.zeros(2)),
        )
        return cls(*(weight.astype(np.float32) for weight in weights))

    def weights(self) -> list[np.ndarray]:
        return list(vars(self).values())

    def log_odds(self, inputs: np.ndarray, urgency: np.ndarray) -> np.ndarray:
        return self._layers(inputs, urgency)[-1]

    def _layers(self, inputs: np.ndarray, urgency: np.ndarray) -> tuple[np.ndarray, ...]:
        first = np.tanh(inputs @ self.first + self.first_bias)
        second = np.tanh(first @ self.second + self.second_bias)
        steady, late = (second @ self.output + inputs @ self.direct + self.output_bias).T
        return first, second, steady + late * urgency

    def gradient(
        self, inputs: np.ndarray, urgency: np.ndarray, target: np.ndarray
    ) -> list[np.ndarray]:
        """Return the gradient of the mean log loss, in the order of `weights`."""
        first, second, log_odds = self._layers(inputs, urgency)
        error = (probability(log_odds) - target) / len(target)
        at_output = np.column_stack([error, error * urgency])
        at_second = (at_output @ self.output.T) * (1 - second * second)
        at_first = (at_second @ self.second.T) * (1 - first * first)
        ones = np.ones_like(error)
        return [
            *(inputs.T @ at_first, ones @ at_first, first.T @ at_second, ones @ at_second),
            *(second.T @ at_output, inputs.T @ at_output, ones @ at_output),
        ]

    def signs(self, directions: np.ndarray) -> list[np.ndarray]:
        """Return the sign that each weight must keep, or 0 for none, in the order of `weights`."""
        by_input = directions[:, None]
        signs: tuple[np.ndarray | int, ...] = (
            by_input,
            EITHER,
            HELPS,
            EITHER,
            HELPS,
            by_input,
            EITHER,
        )
        return [np.broadcast_to(s, w.shape) for s, w in zip(signs, self.weights(), strict=True)]


def probability(log_odds: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(log_odds / 2)) / 2
