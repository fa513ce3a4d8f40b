"""Independent random streams, all derived from one seed."""

import zlib

import numpy as np

AnyGenerator = np.random.Generator | np.random.RandomState
"""The older kind reproduces values that were published with it."""


def stream(seed: int, *purpose: str | int) -> np.random.Generator:
    """The generator that `seed` reserves for `purpose`, such as `("feedback", 2)`.

    Drawing from one stream never moves another, so compared conditions can share their data,
    initial weights and batch order while they differ in everything else.
    """
    words = [zlib.crc32(part.encode()) if isinstance(part, str) else part for part in purpose]
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=words))
