"""The programs of the networks in `models.signals`, under backpropagation.

A signal lies position after position, each with all its channels. So a convolution is a dense layer
that is used once for each window, and its gradient is the sum over those uses.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from effcap.learning.compiled.buffer import Buffer, Matrix
from effcap.learning.compiled.instructions import Ending, Op
from effcap.learning.run import Run
from effcap.models import signals
from effcap.models.signals import Layer
from effcap.streams import stream


class Pass(NamedTuple):
    """What the way forward through a layer leaves for the way back."""

    windows: list[Matrix]
    activity: Matrix
    """Before a skip is added."""


class Signals(Buffer):
    def __init__(self, run: Run, shape: Sequence[int], outputs: int, batch_size: int) -> None:
        self._seed = run.seed
        layers: list[Layer] = getattr(signals, run.model.kind)(shape, outputs, **run.model.options)
        blocks = [(layer.fan_in + 1, layer.channels) for layer in layers]
        super().__init__(math.prod(shape), blocks, outputs, batch_size)
        self._layers = list(zip(layers, self.blocks, strict=True))
        self.products = sum(len(each.windows) * each.fan_in * each.channels for each in layers)
        passes = self._forward()
        forward = list(self._instructions)
        self._finish("score")
        self._instructions = forward
        self._backward(passes)
        self._finish("train")

    def initial(self) -> dict[str, np.ndarray]:
        seed = int(stream(self._seed, "module").integers(2**63))
        return signals.initial([layer for layer, _ in self._layers], seed)

    def parameters(self, memory: np.ndarray) -> dict[str, np.ndarray]:
        views = {}
        for layer, block in self._layers:
            numbers = block.view(memory)
            by_position = numbers[:, :-1].reshape(layer.channels, -1, layer.depth)
            views[f"{layer.name}.weight"] = by_position.swapaxes(1, 2)
            views[f"{layer.name}.bias"] = numbers[:, -1]
        return views

    def _forward(self) -> list[Pass]:
        signal, passes = self.inputs, []
        for layer, block in self._layers:
            last, windows = block is self.blocks[-1], self._windows(layer, signal)
            out = self.outputs if last else self._layer_input(len(windows) * layer.channels)
            for window, sums in zip(windows, _positions(out, layer), strict=True):
                self.product(block, window, sums, Ending.STORE if last else Ending.RELU)
            passes.append(Pass(windows, out))
            if layer.skip:
                branch, out = out, self._layer_input(out.rows)
                self._emit(Op.SUM, out.at, out.rows, signal.at, branch.at)
            signal = out
        return passes

    def _windows(self, layer: Layer, signal: Matrix) -> list[Matrix]:
        """Copies, since each needs the biases' input after it. Their padding stays zero."""
        if layer.kernel is None:
            return [signal]
        windows = []
        for of_window, of_signal, units in _overlaps(layer):
            windows.append(self._layer_input(layer.fan_in))
            source = signal.part(of_signal, units)
            self._emit(Op.COPY, windows[-1].part(of_window, units).at, units, source.at)
        return windows

    def _backward(self, passes: list[Pass]) -> None:
        signal = self._error()
        for (layer, block), (windows, activity) in zip(
            reversed(self._layers), reversed(passes), strict=True
        ):
            below = None if block is self.blocks[0] else self._activity(layer.length * layer.depth)
            if below:
                self._emit(Op.COPY if layer.skip else Op.CLEAR, below.at, below.rows, signal.at)
            if block is not self.blocks[-1]:
                self._emit(Op.RELU_BACKWARD, signal.at, signal.rows, activity.at)
            deltas = _positions(signal, layer)
            if below:
                for delta, (of_window, of_signal, units) in zip(
                    deltas, _overlaps(layer), strict=True
                ):
                    taps = block.mT.part(of_window, units)
                    self.product(taps, delta, below.part(of_signal, units), Ending.ADD)
                signal = below
            self._learn(block, list(zip(windows, deltas, strict=True)))


def _positions(activity: Matrix, layer: Layer) -> list[Matrix]:
    starts = range(0, activity.rows, layer.channels)
    return [activity.part(start, layer.channels) for start in starts]


def _overlaps(layer: Layer) -> list[tuple[int, int, int]]:
    """What each window has of the signal: its first unit in each of them, and how many units."""
    depth, found = layer.depth, []
    for window in layer.windows:
        start, end = max(window.start, 0), min(window.stop, layer.length)
        found.append((depth * (start - window.start), depth * start, depth * (end - start)))
    return found
