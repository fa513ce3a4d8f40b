"""Lays a dense network out in one buffer, and writes the programs that the kernel runs on it.

A learning rule is not written a second time for this engine. Its own `deltas` is called once, with
a `Program` in place of the stack, and what it asks for becomes instructions.
"""

import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from effcap.learning.compiled.instructions import LINE, OPERANDS, Ending, Op

CHUNK_ROWS = 128  # a larger batch goes through in parts, so that its activity stays in the cache
STRIP_ROWS = 8  # the most that the kernel updates at a time


@dataclass(frozen=True)
class Matrix:
    """A place in the buffer."""

    at: int
    rows: int
    columns: int
    row_stride: int
    column_stride: int = 1

    @property
    def mT(self) -> "Matrix":
        return Matrix(self.at, self.columns, self.rows, self.column_stride, self.row_stride)

    def view(self, memory: np.ndarray) -> np.ndarray:
        strides = (4 * self.row_stride, 4 * self.column_stride)
        return np.ndarray((self.rows, self.columns), np.float32, memory, 4 * self.at, strides)


class Trace(NamedTuple):
    """What a rule may use of `stack.Trace`."""

    inputs: list[Matrix]
    hidden: list[Matrix]
    masks: list[Matrix]
    error: Matrix
    tape: "Program"


Deltas = Callable[[Any, Any], Sequence[Matrix | None]]


class Program:
    def __init__(
        self,
        sizes: Sequence[int],
        activation: str,
        bias: bool,
        batch_size: int,
        rule_shapes: Mapping[str, tuple[int, ...]],
    ) -> None:
        self.sizes, self.activation, self.bias = list(sizes), activation, bias
        self.chunk = min(CHUNK_ROWS, max(2 * LINE, _whole_lines(batch_size)))
        self.pitch = _pitch(self.chunk)
        self.size = 0
        self._instructions: list[list[int]] = []
        self.blocks = [self._block(a + bias, b) for a, b in itertools.pairwise(sizes)]
        """Each layer as `[outputs, inputs]`, with its biases as a last column."""
        self.slot, self.size = self.size, 4 * self.size
        self.weights = [replace(b, columns=n) for b, n in zip(self.blocks, sizes, strict=False)]
        self.transposed = [weight.mT for weight in self.weights]
        self.rule_state = {
            name: Matrix(self._reserve(rows * columns), rows, columns, columns)
            for name, (rows, columns) in rule_shapes.items()
        }
        widest = max(max(block.row_stride, block.column_stride) for block in self.blocks)
        self.scratch = self._reserve(self.chunk * max(widest, _whole_lines(sizes[0])))
        self.strip = self._reserve(STRIP_ROWS * widest)
        self.activity = [self._activity(units) for units in sizes]
        self.targets = self._activity(sizes[-1])

    def scoring(self) -> np.ndarray:
        self._forward(dropout=False)
        return self._finished()

    def training(self, deltas: Deltas, *, dropout: bool, decays: bool = False) -> np.ndarray:
        hidden, masks = self._forward(dropout=dropout)
        error = self._activity(self.sizes[-1])
        self._emit(Op.ERROR, error.at, self.activity[-1].at)
        told = deltas(self, Trace(self.activity[:-1], hidden, masks, error, self))
        self.learns = [delta is not None for delta in told]
        for block, inputs, delta in zip(self.blocks, self.activity[:-1], told, strict=True):
            if delta is None and not decays:
                continue
            delta = delta or self._activity(block.rows)  # zeros, so that only the decay acts
            if block.column_stride == 1:
                stored, factors = block, (delta.at, inputs.at)
            else:
                stored, factors = block.mT, (inputs.at, delta.at)
            place = (stored.at, stored.rows, stored.row_stride)
            self._emit(Op.GRADIENT, *place, *factors, stored.columns)
        return self._finished()

    def product(self, matrix: Matrix, activity: Matrix, out: Matrix | None = None) -> Matrix:
        out = out or self._activity(matrix.rows)
        left = (matrix.at, matrix.row_stride, matrix.column_stride, matrix.rows, matrix.columns)
        self._emit(Op.PRODUCT, out.at, *left, activity.at)
        return out

    def through(self, layer: int, signal: Matrix, trace: Trace) -> Matrix:
        if trace.masks:
            self._emit(Op.MULTIPLY, signal.at, signal.rows, signal.at, trace.masks[layer].at)
        activity, last = trace.hidden[layer].at, self._instructions[-1]
        if self.activation == "relu" and last[:2] == [Op.PRODUCT, signal.at] and not last[-2]:
            last[-2:] = Ending.GATE, activity
        elif self.activation != "linear":
            self._emit(Op[f"{self.activation.upper()}_BACKWARD"], signal.at, signal.rows, activity)
        return signal

    def chain(self, matrices: Sequence[Matrix], trace: Trace) -> list[Matrix | None]:
        deltas = [trace.error]
        for layer in reversed(range(len(matrices))):
            deltas.append(self.through(layer, self.product(matrices[layer], deltas[-1]), trace))
        return [*reversed(deltas)]

    def signs(self, weight: Matrix, trace: Trace) -> Matrix:
        floats = max(weight.rows * weight.row_stride, weight.columns * weight.column_stride)
        out = replace(weight, at=self._reserve(floats))
        self._emit(Op.SIGNS, out.at, floats, weight.at, weight.columns)
        return out

    def _forward(self, *, dropout: bool) -> tuple[list[Matrix], list[Matrix]]:
        hidden, masks = [], []
        for layer, block in enumerate(self.blocks[:-1]):
            passed_on = self.activity[layer + 1]
            sums = self.product(block, self.activity[layer], None if dropout else passed_on)
            if self.activation == "relu":
                self._instructions[-1][-2] = Ending.RELU
            elif self.activation != "linear":
                self._emit(Op[self.activation.upper()], sums.at, sums.rows)
            hidden.append(sums)
            if dropout:
                masks.append(self._activity(sums.rows))
                self._emit(Op.DROPOUT, masks[-1].at, sums.rows, sum(self.sizes[1 : layer + 1]))
                self._emit(Op.MULTIPLY, passed_on.at, sums.rows, sums.at, masks[-1].at)
        self.product(self.blocks[-1], self.activity[-2], self.activity[-1])
        return hidden, masks

    def _block(self, inputs: int, outputs: int) -> Matrix:
        """Stored with that side along the vectors which wastes less. The bits are the same."""

        def cost(rows: int, columns: int) -> int:
            return (rows + 4) * _whole_lines(columns)  # transposing costs about four rows

        if cost(outputs, inputs) < cost(inputs, outputs):
            return Matrix(self._reserve(outputs * _pitch(inputs)), outputs, inputs, _pitch(inputs))
        return Matrix(self._reserve(inputs * _pitch(outputs)), inputs, outputs, _pitch(outputs)).mT

    def _activity(self, units: int) -> Matrix:
        """With room for the biases' input, and for whole blocks of a transposition."""
        at = self._reserve(_whole_lines(units + 1) * self.pitch)
        return Matrix(at, units, self.chunk, self.pitch)

    def _reserve(self, floats: int) -> int:
        at, self.size = self.size, self.size + _whole_lines(floats)
        return at

    def _emit(self, op: Op, *operands: int) -> None:
        self._instructions.append([op, *operands, *[0] * (OPERANDS - 1 - len(operands))])

    def _finished(self) -> np.ndarray:
        instructions, self._instructions = self._instructions, []
        return np.array(instructions, np.int64)


def _whole_lines(floats: int) -> int:
    return -(-floats // LINE) * LINE


def _pitch(floats: int) -> int:
    """Rows that lie a multiple of 128 floats apart would compete for the same sets of the cache."""
    pitch = _whole_lines(floats)
    return pitch + LINE * (pitch % 128 == 0)
