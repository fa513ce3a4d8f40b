"""Places in a network's one buffer of floats, and the instructions that work on them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace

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

    def part(self, start: int, rows: int) -> "Matrix":
        return replace(self, at=self.at + start * self.row_stride, rows=rows)

    def view(self, memory: np.ndarray) -> np.ndarray:
        strides = (4 * self.row_stride, 4 * self.column_stride)
        return np.ndarray((self.rows, self.columns), np.float32, memory, 4 * self.at, strides)


class Buffer(ABC):
    """A subclass lays out one kind of network, and writes its `programs`."""

    products: int
    """About how many multiplications one row's forward pass takes."""
    hidden_units = 0
    """Those that dropout draws for."""

    def __init__(
        self, features: int, layers: Sequence[tuple[int, int]], outputs: int, batch_size: int
    ) -> None:
        """`layers` has the inputs, with that of the biases, and the outputs of each."""
        self.chunk = min(CHUNK_ROWS, max(2 * LINE, _whole_lines(batch_size)))
        self.pitch = _pitch(self.chunk)
        self.size = 0
        self.programs: dict[str, np.ndarray] = {}
        self.constants: list[tuple[Matrix, np.ndarray | float]] = []
        self._instructions: list[list[int]] = []
        self.blocks = [self._block(*layer) for layer in layers]
        """Each layer as `[outputs, inputs]`, with its biases as a last column."""
        self.slot, self.size = self.size, 4 * self.size
        widest = max(max(block.row_stride, block.column_stride) for block in self.blocks)
        self.scratch = self._reserve(self.chunk * max(widest, _whole_lines(features)))
        self.strip = self._reserve(STRIP_ROWS * widest)
        self.inputs = self._activity(features)  # the kernel adds the biases' input with each batch
        self.outputs, self.targets = self._activity(outputs), self._activity(outputs)

    @abstractmethod
    def initial(self) -> dict[str, np.ndarray]:
        """The parameters before training, named and shaped as in the torch module."""

    @abstractmethod
    def parameters(self, memory: np.ndarray) -> dict[str, np.ndarray]:
        """Views of them, in the same order, but possibly with more axes."""

    def product(
        self,
        matrix: Matrix,
        activity: Matrix,
        out: Matrix | None = None,
        ending: Ending = Ending.STORE,
    ) -> Matrix:
        out = out or self._activity(matrix.rows)
        left = (matrix.at, matrix.row_stride, matrix.column_stride, matrix.rows, matrix.columns)
        self._emit(Op.PRODUCT, out.at, *left, activity.at, ending)
        return out

    def _error(self) -> Matrix:
        error = self._activity(self.outputs.rows)
        self._emit(Op.ERROR, error.at, self.outputs.at)
        return error

    def _learn(self, block: Matrix, uses: Sequence[tuple[Matrix, Matrix]]) -> None:
        """Update a block from the inputs and the delta of each place where it was used."""
        for number, (inputs, delta) in enumerate(uses):
            if block.column_stride == 1:
                stored, factors = block, (delta.at, inputs.at)
            else:
                stored, factors = block.mT, (inputs.at, delta.at)
            place = (stored.at, stored.rows, stored.row_stride)
            self._emit(Op.GRADIENT, *place, *factors, stored.columns, number, len(uses))

    def _block(self, inputs: int, outputs: int) -> Matrix:
        """Stored with that side along the vectors which wastes less. The bits are the same."""

        def cost(rows: int, columns: int) -> int:
            return (rows + 4) * _whole_lines(columns)  # transposing costs about four rows

        if cost(outputs, inputs) < cost(inputs, outputs):
            return Matrix(self._reserve(outputs * _pitch(inputs)), outputs, inputs, _pitch(inputs))
        return Matrix(self._reserve(inputs * _pitch(outputs)), inputs, outputs, _pitch(outputs)).mT

    def _activity(self, units: int) -> Matrix:
        """With room for the biases' input, and for the whole squares of a transposition."""
        return Matrix(self._reserve((units + LINE) * self.pitch), units, self.chunk, self.pitch)

    def _layer_input(self, units: int) -> Matrix:
        """Activity with a row of ones after it, which the biases multiply."""
        activity = self._activity(units)
        self.constants.append((activity.part(units, 1), 1))
        return activity

    def _reserve(self, floats: int) -> int:
        at, self.size = self.size, self.size + _whole_lines(floats)
        return at

    def _emit(self, op: Op, *operands: int) -> None:
        self._instructions.append([op, *operands, *[0] * (OPERANDS - 1 - len(operands))])

    def _finish(self, program: str) -> None:
        self.programs[program], self._instructions = np.array(self._instructions, np.int64), []


def _whole_lines(floats: int) -> int:
    return -(-floats // LINE) * LINE


def _pitch(floats: int) -> int:
    """Rows that lie a multiple of 128 floats apart would compete for the same sets of the cache."""
    pitch = _whole_lines(floats)
    return pitch + LINE * (pitch % 128 == 0)
