"""Noisy descent in a double well, and what diffusion theory predicts for it.

Time is rate·steps. Gradient noise of deviation σ acts as a temperature of rate·σ²/2.
"""

from dataclasses import dataclass

import numpy as np

from effcap.streams import AnyGenerator
from effcap.theory.wells import DoubleWell, Place

_GRID_POINTS = 20_001


def temperature_of(rate: float, gradient_noise: Place) -> np.ndarray:
    return rate * np.square(gradient_noise) / 2


@dataclass(frozen=True)
class Walk:
    """How each walker of `noisy_descent` fared."""

    end: np.ndarray
    """The last position, which is not finite for a walker that diverged."""
    escaped: np.ndarray
    """Whether it ever reached the minimum on the other side of the barrier."""
    waited: np.ndarray
    """The time until then, or the whole duration."""


def noisy_descent(
    rng: AnyGenerator,
    well: DoubleWell,
    temperatures: np.ndarray,
    rate: float,
    steps: int,
) -> Walk:
    """Gradient descent with normal noise, from the left minimum: a walker for each temperature."""
    left, _, right = well.stationary_points
    kick = np.sqrt(2 * rate * temperatures)
    x = np.full(temperatures.shape, float(left))
    waiting = np.ones(x.shape, dtype=bool)
    waited = np.zeros(x.shape, dtype=np.int32)
    with np.errstate(over="ignore", invalid="ignore"):
        for _ in range(steps):
            x += kick * rng.standard_normal(x.shape) - rate * well.gradient(x)
            waited += waiting
            waiting &= x < right
    return Walk(end=x, escaped=~waiting & np.isfinite(x), waited=rate * waited)


def mean_escape_time(waited: float, escapes: float) -> float:
    """Total time waited for each escape, so that walkers still waiting at the end count too.

    The mean over those that escaped would be too short: the slow ones are missing from it.
    """
    return waited / escapes if escapes else float("nan")


def gibbs_density(well: DoubleWell, x: np.ndarray, temperature: float) -> np.ndarray:
    """The long-run density of walkers, proportional to exp(−loss / temperature)."""
    grid = _grid(well, temperature)
    lowest = well.loss(grid).min()
    total = np.trapezoid(np.exp((lowest - well.loss(grid)) / temperature), grid)
    return np.exp((lowest - well.loss(x)) / temperature) / total


def gibbs_share(well: DoubleWell, temperature: float) -> float:
    """The long-run share of walkers to the right of the barrier."""
    grid = np.linspace(well.stationary_points[1], _grid(well, temperature)[-1], _GRID_POINTS)
    return float(np.trapezoid(gibbs_density(well, grid, temperature), grid))


def exact_escape_time(well: DoubleWell, temperature: float) -> float:
    """The mean time that a diffusion takes from the left minimum to the right one.

    It is ∫ exp(L(y)/T) ∫ exp(−L(z)/T) dz dy / T, with y between the minima and z behind y.
    """
    left, _, right = well.stationary_points
    grid = _grid(well, temperature)
    spacing = grid[1] - grid[0]
    energy = well.loss(grid) / temperature
    between = (left <= grid) & (grid <= right)
    log_behind = np.logaddexp.accumulate(-energy)
    with np.errstate(over="ignore"):
        # The trapezoid rule counts half of the cell at y itself.
        inner = np.exp((energy + log_behind)[between]) - 0.5
    return float(inner.sum() * spacing**2 / temperature)


def kramers_escape_time(well: DoubleWell, temperature: float) -> float:
    """The limit of `exact_escape_time` at low temperature.

    The barrier's two flanks may differ in curvature, so each gives half of its width.
    """
    start, top, _ = well.stationary_points
    flanks = well.curvature(np.array([top - 1e-9, top + 1e-9]))
    attempt = 2 * np.pi * np.mean(1 / np.sqrt(-flanks * well.curvature(start)))
    with np.errstate(over="ignore"):
        return float(attempt * np.exp((well.loss(top) - well.loss(start)) / temperature))


def _grid(well: DoubleWell, temperature: float) -> np.ndarray:
    """An even grid that reaches so far up both walls that no walker gets there."""
    left, top, right = well.stationary_points
    ends = np.array([left, right])
    while (low := well.loss(ends) < well.loss(top) + 30 * temperature).any():
        ends = np.where(low, top + 1.2 * (ends - top), ends)
    return np.linspace(ends[0], ends[1], _GRID_POINTS)
