"""A noisy polynomial on [−1, 1], and the powers of x as features for fitting it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.polynomial import legendre, polynomial

from effcap.streams import AnyGenerator


@dataclass(frozen=True)
class NoisyPolynomial:
    coefficients: Sequence[float]
    """From the constant term upward."""
    noise: float

    def sample(self, rng: AnyGenerator, shape: tuple[int, ...]) -> tuple[np.ndarray, np.ndarray]:
        """Uniform inputs and their noisy targets."""
        x = rng.uniform(-1, 1, shape)
        return x, polynomial.polyval(x, self.coefficients) + self.noise * rng.standard_normal(shape)

    def risk(self, fitted: np.ndarray) -> np.ndarray:
        """The expected squared error on a fresh row, for coefficients `[..., degree + 1]`.

        The squared difference of two polynomials is a polynomial, so the quadrature is exact.
        """
        nodes, weights = legendre.leggauss(max(fitted.shape[-1], len(self.coefficients)))
        predictions = fitted @ polynomial.polyvander(nodes, fitted.shape[-1] - 1).T
        errors = predictions - polynomial.polyval(nodes, self.coefficients)
        return errors**2 @ weights / 2 + self.noise**2


@dataclass(frozen=True)
class PowerFeatures:
    """x, x², …, each standardized as on the training rows. Leading axes are separate data sets."""

    mean: np.ndarray
    deviation: np.ndarray

    @classmethod
    def fit(cls, x: np.ndarray, degree: int) -> Self:
        powers = polynomial.polyvander(x, degree)[..., 1:]
        return cls(powers.mean(axis=-2), powers.std(axis=-2))

    def __call__(self, x: np.ndarray) -> np.ndarray:
        powers = polynomial.polyvander(x, self.mean.shape[-1])[..., 1:]
        return (powers - self.mean[..., None, :]) / self.deviation[..., None, :]

    def coefficients(self, weights: np.ndarray, intercept: np.ndarray | float) -> np.ndarray:
        """The polynomial that these weights stand for, from the constant term upward."""
        slopes = weights / self.deviation
        constant = intercept - np.sum(slopes * self.mean, axis=-1)
        return np.concatenate([constant[..., None], slopes], axis=-1)
