"""What is left of a teaching signal when a cell subtracts what its own activity predicts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from effcap.streams import AnyGenerator
from effcap.theory.traffic import residual, update_predictor

_FIT_RATE, _FIT_STEPS = 0.5, 24  # each step halves the distance to the least-squares fit


@dataclass(frozen=True)
class Feedback:
    """Input = teaching + traffic + noise, where teaching = activity·slope + innovation.

    Activity is standard normal; `innovation` and `noise` are standard deviations.
    """

    traffic_slopes: np.ndarray
    teaching_slopes: np.ndarray
    innovation: float
    noise: float

    @classmethod
    def spread(
        cls,
        cells: int,
        traffic: Sequence[float],
        teaching: Sequence[float],
        innovation: float,
        noise: float,
    ) -> Self:
        """Cells whose slopes are evenly spread between the two ends of each range."""
        slopes = [np.linspace(first, last, cells) for first, last in (traffic, teaching)]
        return cls(slopes[0], slopes[1], innovation, noise)

    def sample(
        self, rng: AnyGenerator, rows: tuple[int, ...], *, task: bool
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The input, the activity and the teaching signal, each `[*rows, cells]`."""
        shape = (*rows, len(self.traffic_slopes))
        activity, noise = rng.standard_normal((2, *shape))
        teaching = np.zeros(shape)
        if task:
            teaching += self.teaching_slopes * activity + rng.normal(0, self.innovation, shape)
        return teaching + self.traffic_slopes * activity + self.noise * noise, activity, teaching


class Recovery(NamedTuple):
    """How a residual relates to the teaching signal."""

    squared_cosine: np.ndarray | float
    retained: np.ndarray | float
    """The residual's projection on the teaching signal, as a share of that signal."""


def predictable_share(feedback: Feedback) -> float:
    """The share of the teaching signal's power that the cell's own activity predicts."""
    predictable = np.mean(feedback.teaching_slopes**2)
    return float(predictable / (predictable + feedback.innovation**2))


def predicted_recovery(feedback: Feedback, predictor: str, rows: float = np.inf) -> Recovery:
    """The closed form, with the error that a predictor keeps from being fitted on `rows` rows."""
    teaching, innovation = feedback.teaching_slopes, feedback.innovation**2
    slopes_left, unexplained = {
        "none": (teaching + feedback.traffic_slopes, 0.0),
        "neutral": (teaching, feedback.noise**2),
        "task": (np.zeros_like(teaching), innovation + feedback.noise**2),
    }[predictor]
    return _recovery(
        overlap=np.mean(slopes_left * teaching) + innovation,
        power=np.mean(slopes_left**2) + innovation + feedback.noise**2 + unexplained / (rows - 2),
        teaching_power=np.mean(teaching**2) + innovation,
    )


def measure_recovery(
    rng: AnyGenerator, feedback: Feedback, rows: int, trials: int
) -> dict[str, Recovery]:
    """For each trial: fit on `rows` rows, then score on as many more.

    The predictors are `none`, `neutral` (fitted with the teaching signal off) and `task` (on).
    """
    shape = (trials, rows)
    predictors = {
        "none": np.zeros(len(feedback.traffic_slopes)),
        "neutral": fit_predictor(*feedback.sample(rng, shape, task=False)[:2]),
        "task": fit_predictor(*feedback.sample(rng, shape, task=True)[:2]),
    }
    signal, activity, teaching = feedback.sample(rng, shape, task=True)
    recoveries = {}
    for name, predictor in predictors.items():
        left = residual(signal, activity, predictor)
        products = np.stack([left * teaching, left**2, teaching**2])
        recoveries[name] = _recovery(*products.mean(axis=(-2, -1)))
    return recoveries


def fit_predictor(signal: np.ndarray, activity: np.ndarray) -> np.ndarray:
    """Repeat the learning rule's step on one batch, of activities with unit power, to its end."""
    predictor = np.zeros_like(signal[..., :1, :])
    for _ in range(_FIT_STEPS):
        predictor = update_predictor(predictor, signal, activity, _FIT_RATE)
    return predictor


def _recovery(
    overlap: np.ndarray | float, power: np.ndarray | float, teaching_power: np.ndarray | float
) -> Recovery:
    return Recovery(overlap**2 / (power * teaching_power), overlap / teaching_power)
