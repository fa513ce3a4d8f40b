"""Label noise."""

import numpy as np

from effcap.data.dataset import Dataset
from effcap.streams import stream


def redraw(y: np.ndarray, share: float, classes: int, rng: np.random.Generator) -> np.ndarray:
    """Redraw `share` of the labels uniformly, so that some land on their old class.

    From the same generator state, a larger share redraws the same rows and more.
    """
    chosen = rng.permutation(len(y)) < round(share * len(y))
    return np.where(chosen, rng.integers(classes, size=len(y)), y)


def with_label_noise(data: Dataset, share: float, seed: int) -> Dataset:
    """The data with that share of its training labels redrawn."""
    return data.with_labels(redraw(data.train.y, share, data.classes, stream(seed, "label noise")))
