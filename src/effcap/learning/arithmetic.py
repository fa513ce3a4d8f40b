"""The global settings under which training is fast, and gives the same numbers every time."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import numpy as np
import torch
from threadpoolctl import ThreadpoolController


@contextmanager
def arithmetic(device: str, *, stacked: bool) -> Iterator[None]:
    """Set torch's and NumPy's global state for one stack, and put it back afterwards."""
    threads, flushing = torch.get_num_threads(), torch.tensor(1e-40).mul(1).item() == 0
    torch.set_num_threads(1)  # sums come out differently on more threads
    torch.set_flush_denormal(True)  # decaying moments otherwise slow every step severalfold
    deterministic, torch.backends.cudnn.deterministic = torch.backends.cudnn.deterministic, True
    devices = [torch.empty(0, device=device).device.index] if device.startswith("cuda") else []
    try:
        with (
            _numpy_threads().limit(limits=1),
            np.errstate(all="ignore"),  # a run that diverges says so in its status
            torch.random.fork_rng(devices=devices),
            torch.inference_mode(stacked),
        ):
            yield
    finally:
        torch.backends.cudnn.deterministic = deterministic
        torch.set_flush_denormal(flushing)
        torch.set_num_threads(threads)


@cache
def _numpy_threads() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")
