"""The error of a gradient estimated by perturbing all layers of a network at once.

Gradients are `[depth, width]`: one row a layer, taken with respect to its cells' inputs.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from effcap.streams import AnyGenerator
from effcap.theory.perturbation import centred_difference, estimate_gradient, rademacher

_SIGNS_AT_ONCE = 65_536  # stays in the processor's cache


def predicted_mse(width: int, directions: int, total_power: float, own_power: float) -> float:
    """A layer's mean squared error, from Σ‖g_m‖² over all layers and its own ‖g_l‖²."""
    return (width * total_power - own_power) / directions


def squared_errors(
    rng: AnyGenerator,
    loss: Callable[[np.ndarray], np.ndarray],
    gradients: np.ndarray,
    directions: int,
    trials: int,
    sigma: float = 1e-4,
) -> np.ndarray:
    """‖estimate − gradient‖² as `[trials, depth]`, each estimate a mean over `directions`.

    `loss` takes perturbations `[..., depth, width]`, and `gradients` is its gradient at zero.
    """
    at_once = max(1, _SIGNS_AT_ONCE // (directions * gradients.size))
    errors = []
    for first in range(0, trials, at_once):
        shape = (directions, min(at_once, trials - first), *gradients.shape)
        signs = rademacher(rng, shape).astype(float)
        nudge = sigma * signs
        slopes = centred_difference(loss(nudge), loss(-nudge), sigma)
        miss = estimate_gradient(signs, slopes[..., None]) - gradients
        errors.append(np.einsum("tlw,tlw->tl", miss, miss))
    return np.concatenate(errors)


@dataclass(frozen=True)
class LinearLoss:
    """Σ⟨perturbation_l, g_l⟩: the loss that the formula describes exactly."""

    gradients: np.ndarray

    @classmethod
    def draw(cls, rng: AnyGenerator, depth: int, width: int) -> Self:
        """Random gradients of unit length in every layer."""
        gradients = rng.standard_normal((depth, width))
        return cls(gradients / np.linalg.norm(gradients, axis=1, keepdims=True))

    def __call__(self, perturbations: np.ndarray) -> np.ndarray:
        return np.tensordot(perturbations, self.gradients, axes=2)


@dataclass(frozen=True)
class NetworkLoss:
    """Half the squared error of a tanh network on one example."""

    weights: np.ndarray
    """`[depth, width, width]`, applied from the right."""
    example: np.ndarray
    target: np.ndarray

    @classmethod
    def draw(cls, rng: AnyGenerator, depth: int, width: int) -> Self:
        weights = rng.standard_normal((depth, width, width)) / np.sqrt(width)
        return cls(weights, rng.standard_normal(width), rng.uniform(-1, 1, width))

    def __call__(self, perturbations: np.ndarray) -> np.ndarray:
        return np.sum((self._activities(perturbations)[-1] - self.target) ** 2, axis=-1) / 2

    @property
    def gradients(self) -> np.ndarray:
        """By backpropagation."""
        gradients = np.zeros(self.weights.shape[:2])
        activities = self._activities(gradients)
        error = activities[-1] - self.target
        for layer in reversed(range(len(self.weights))):
            gradients[layer] = error * (1 - activities[layer] ** 2)
            error = self.weights[layer] @ gradients[layer]
        return gradients

    def _activities(self, perturbations: np.ndarray) -> list[np.ndarray]:
        activities = [self.example]
        for layer, weights in enumerate(self.weights):
            activities.append(np.tanh(activities[-1] @ weights + perturbations[..., layer, :]))
        return activities[1:]
