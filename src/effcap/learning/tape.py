"""Calls on fixed buffers, recorded once and then repeated.

A step of a small network costs less than allocating its tensors and working out what to call.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import numpy as np
import torch
from torch import Tensor

T = TypeVar("T")

# Up to this many multiplications, NumPy's OpenBLAS reads matrices where they lie. Torch's MKL
# first copies them, which at a batch of 32 takes up to a third of its time.
DIRECT_PRODUCT = 1_000_000
VECTOR = 16  # numbers that the processor takes at once; thinner matrices waste its width


class Tape:
    def __init__(self, *, once: bool = False) -> None:
        self.once = once
        """It will not be replayed, so preparing a faster kernel would not pay."""
        self._calls: list[Callable[[], object]] = []

    def __call__(self, function: Callable[..., T], *arguments: Any, **keywords: Any) -> T:
        """Call `function` now and on every replay. It must write to tensors that it is given."""
        call = partial(function, *arguments, **keywords)
        self._calls.append(call)
        return call()

    def replay(self) -> None:
        for call in self._calls:
            call()

    def product(self, left: Tensor, right: Tensor, out: Tensor | None = None) -> Tensor:
        """A batched matrix product, by whichever kernel is fastest for its shape."""
        runs, height, depth = left.shape
        width = right.shape[2]
        out = left.new_empty(runs, height, width) if out is None else out
        most_rows = DIRECT_PRODUCT // (depth * width)
        if depth == 1:
            self(torch.mul, left, right, out=out)
        elif self.once or not out.is_cpu or most_rows < VECTOR:
            self(torch.bmm, left, right, out=out)
        else:
            self._direct_product(left, right, out, blocks=-(-height // most_rows))
        return out

    def _direct_product(self, left: Tensor, right: Tensor, out: Tensor, *, blocks: int) -> None:
        lefts, rights, outs = left.numpy(), right.numpy(), out.numpy()
        if left.stride(2) == right.stride(1) == 1 and right.shape[2] >= VECTOR:
            # The kernel for a transposed right factor is slower than a copy and the plain one.
            transposed, rights = rights, right.new_empty(right.shape).numpy()
            self(np.copyto, rights, transposed)
        rows = -(-left.shape[1] // blocks)
        for start in range(0, left.shape[1], rows):
            self(np.matmul, lefts[:, start : start + rows], rights, outs[:, start : start + rows])
