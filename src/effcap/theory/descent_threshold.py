"""How long a step may be along an update that only partly agrees with the gradient.

Points, gradients and updates are `[..., dimension]`.
"""

from dataclasses import dataclass
from typing import Protocol, Self

import numpy as np

from effcap.streams import AnyGenerator
from effcap.theory.perturbation import centred_difference, estimate_gradient, rademacher


class SmoothLoss(Protocol):
    @property
    def smoothness(self) -> float:
        """β: no curvature anywhere exceeds it."""

    def __call__(self, points: np.ndarray) -> np.ndarray: ...

    def gradient(self, points: np.ndarray) -> np.ndarray: ...


@dataclass(frozen=True)
class Quadratic:
    """β‖θ‖²/2, which has the largest allowed curvature in every direction."""

    smoothness: float

    def __call__(self, points: np.ndarray) -> np.ndarray:
        return self.smoothness * np.sum(points**2, axis=-1) / 2

    def gradient(self, points: np.ndarray) -> np.ndarray:
        return self.smoothness * points


@dataclass(frozen=True)
class Logistic:
    """The mean logistic loss of a linear classifier."""

    signed_rows: np.ndarray
    """Each row of features times its ±1 label."""

    @classmethod
    def draw(cls, rng: AnyGenerator, rows: int, dimension: int) -> Self:
        """Normal rows with random labels, which no classifier separates if rows ≫ dimension."""
        return cls(rng.standard_normal((rows, dimension)))

    @property
    def smoothness(self) -> float:
        return float(np.linalg.norm(self.signed_rows, 2) ** 2 / (4 * len(self.signed_rows)))

    def __call__(self, points: np.ndarray) -> np.ndarray:
        return np.logaddexp(0, -points @ self.signed_rows.T).mean(axis=-1)

    def gradient(self, points: np.ndarray) -> np.ndarray:
        doubt = (1 - np.tanh(points @ self.signed_rows.T / 2)) / 2
        return -doubt @ self.signed_rows / len(self.signed_rows)


def safe_step(
    cosine: np.ndarray, gradient_norm: np.ndarray, update_norm: np.ndarray, smoothness: float
) -> np.ndarray:
    """Every shorter step lowers a β-smooth loss, for an update at this cosine to −gradient."""
    return 2 * cosine * gradient_norm / (smoothness * update_norm)


def descent_cosine(gradients: np.ndarray, updates: np.ndarray) -> np.ndarray:
    return -np.sum(_unit(gradients) * _unit(updates), axis=-1)


def tilted_update(rng: AnyGenerator, gradients: np.ndarray, cosine: float) -> np.ndarray:
    """A random update of unit length, at the given cosine to −gradient."""
    downhill = -_unit(gradients)
    aside = rng.standard_normal(gradients.shape)
    aside -= np.sum(aside * downhill, axis=-1, keepdims=True) * downhill
    return cosine * downhill + np.sqrt(1 - cosine**2) * _unit(aside)


def perturbation_update(
    rng: AnyGenerator,
    loss: SmoothLoss,
    points: np.ndarray,
    directions: int,
    sigma: float = 1e-4,
) -> np.ndarray:
    """The update that perturbation learning makes at each point."""
    signs = rademacher(rng, (directions, *points.shape)).astype(float)
    slopes = centred_difference(loss(points + sigma * signs), loss(points - sigma * signs), sigma)
    return -estimate_gradient(signs, slopes)


def longest_descending_step(
    loss: SmoothLoss, points: np.ndarray, updates: np.ndarray
) -> np.ndarray:
    """The step at which a convex loss is back at its starting value, by bisection on the loss.

    The search covers 2⁻³⁰ to 2³⁰, to a relative precision of 1e-10.
    """
    before = loss(points)
    exponent = np.zeros(before.shape)
    for stride in 15 / 2 ** np.arange(38):
        descends = loss(points + 2 ** exponent[..., None] * updates) < before
        exponent += np.where(descends, stride, -stride)
    return 2**exponent


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
