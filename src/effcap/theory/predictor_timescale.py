"""How fast a cell learns to cancel the traffic in its feedback input, in neutral periods.

Activities have unit power. They are normal, or binary (±1), which takes the sampling noise away.
"""

import math
from collections.abc import Sequence

import numpy as np

from effcap.streams import AnyGenerator
from effcap.theory.perturbation import rademacher
from effcap.theory.traffic import residual, update_predictor


def predicted_decay(rate: float, batch: int, *, binary: bool) -> float:
    """The factor by which each step shrinks the mean residual power."""
    return (1 - rate) ** 2 + (0 if binary else 2 * rate**2 / batch)


def power_deviation(rate: float, batch: int, steps: int, *, binary: bool) -> float:
    """The standard deviation of one cell's residual power after `steps`.

    The power is a product of random factors, with so long a tail that a sample understates its
    spread. This is exact: a step multiplies the power by (1 − rate·χ²/batch)².
    """

    def factor_moment(order: int) -> float:
        return sum(
            math.comb(order, k) * (-rate) ** k * math.prod(1 + 2 * j / batch for j in range(k))
            for k in range(order + 1)
        )

    if binary:
        return 0.0
    return math.sqrt(max(0, factor_moment(4) ** steps - factor_moment(2) ** (2 * steps)))


def residual_power(
    rng: AnyGenerator,
    slopes: np.ndarray,
    rates: Sequence[float],
    batch: int,
    steps: int,
    *,
    binary: bool,
) -> np.ndarray:
    """The share of the traffic's power left after each step of learning: `[steps, rates, cells]`.

    Cell i receives `slopes[i]` times its own activity, and its predictor starts at zero.
    """
    rate = np.reshape(rates, (-1, 1, 1))
    predictor = np.zeros((len(rates), 1, len(slopes)))
    shape, unit_activity = (batch, len(slopes)), np.ones_like(slopes)
    powers = []
    for _ in range(steps):
        activity = rademacher(rng, shape) if binary else rng.standard_normal(shape)
        predictor = update_predictor(predictor, slopes * activity, activity, rate)
        powers.append((residual(slopes, unit_activity, predictor)[:, 0] / slopes) ** 2)
    return np.stack(powers)
