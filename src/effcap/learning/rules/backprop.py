"""Backpropagation: errors return through the transposed weights."""

from torch import Tensor

from effcap.learning.stack import Stack, Trace

TAPED = True


def deltas(stack: Stack, trace: Trace) -> list[Tensor | None]:
    return stack.chain(stack.transposed[1:], trace)
