"""Float32 runs on the compiled kernel. Each trains alone, so none can affect another."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from effcap import portable
from effcap.data.dataset import Dataset
from effcap.learning.compiled import checkpoints as checkpoints
from effcap.learning.compiled.network import Network, Rows, as_floats
from effcap.learning.compiled.order import Order, shifted
from effcap.learning.engine import ANGLE_ROWS
from effcap.learning.run import Run

PRODUCTS_A_SECOND = 10**10  # of forward passes in training, roughly; it only paces the reports
CALL_SECONDS = 0.05  # Ctrl-C is answered between calls
CALL_NUMBERS = 1 << 18  # row numbers, dropout's draws or shifted pixels prepared for one call


class Member:
    """A run, with its data as the kernel reads it."""

    def __init__(self, run: Run, data: Dataset, splits: dict[str, Rows]) -> None:
        self.run, self.shape, self.splits = run, data.shape, splits
        self.order = order = Order(run, len(data.train.x))
        self.network = Network(run, data.shape, data.outputs, data.classes, order.batch_size)
        self.step_seconds = (
            order.batch_size * (self.network.layout.products + 500) / PRODUCTS_A_SECOND
        )
        prepared = 1 + bool(run.dropout) * self.network.layout.hidden_units
        prepared += bool(run.shift) * math.prod(data.shape)
        most = min(CALL_SECONDS / self.step_seconds, CALL_NUMBERS / (prepared * order.batch_size))
        self._steps_a_call = max(1, int(most))

    def advance(self, rate_factors: np.ndarray) -> None:
        for start in range(0, len(rate_factors), self._steps_a_call):
            factors = rate_factors[start : start + self._steps_a_call]
            (x, y), (rows, moves) = self.splits["train"], self.order.take(len(factors))
            if self.run.shift:
                images = shifted(x[rows].reshape(-1, *self.shape), moves, self.run.shift)
                x, y, rows = as_floats(images, x.shape[1]), y[rows], np.arange(len(rows))
            uniforms = None
            if self.run.dropout:
                count = len(rows) * self.network.layout.hidden_units
                uniforms = self.order.streams["dropout"].random(count, np.float32)
            self.network.train((x, y), rows, self.order.epoch_rows, factors, uniforms)

    def angles(self) -> dict[str, float]:
        x, y = self.splits["train"]
        rows = x[:ANGLE_ROWS], y[:ANGLE_ROWS]
        ours, exact = (self.network.gradients(rows, exact=exact) for exact in (False, True))
        products = {
            f"angle_{layer + 1}": np.array([(a * b).sum(), (a * a).sum(), (b * b).sum()])
            for layer, (a, b) in enumerate(zip(ours[:-1], exact[:-1], strict=True))
            if self.network.layout.learns[layer]
        }
        if not products:
            return {}
        both, first, second = np.array([*products.values(), sum(products.values())]).T
        cosines = np.clip(both / (np.sqrt(first) * np.sqrt(second)), -1, 1)
        degrees = portable.arccos(cosines) * (180 / math.pi)
        return dict(zip([*products, "angle"], degrees.tolist(), strict=True))


class Compiled:
    def __init__(self, runs: Sequence[Run], datasets: Sequence[Dataset]) -> None:
        self._classes = datasets[0].classes
        features = math.prod(datasets[0].shape)
        targets = 1 if self._classes else datasets[0].outputs
        converted: dict[tuple[int, int], np.ndarray] = {}  # runs share the arrays they share

        def floats(array: np.ndarray, numbers: int) -> np.ndarray:
            if (id(array), numbers) not in converted:
                converted[id(array), numbers] = as_floats(array, numbers)
            return converted[id(array), numbers]

        def splits(data: Dataset) -> dict[str, Rows]:
            return {
                k: (floats(x, features), floats(y, targets)) for k, (x, y) in data.splits.items()
            }

        self._members = [Member(r, d, splits(d)) for r, d in zip(runs, datasets, strict=True)]

    def steps_within(self, seconds: float) -> int:
        return int(seconds / sum(member.step_seconds for member in self._members))

    def advance(self, rate_factors: np.ndarray) -> None:
        for member in self._members:
            member.advance(np.ascontiguousarray(rate_factors, float))

    def scores(self, splits: Sequence[str]) -> dict[str, list[float]]:
        scores = {}
        for split in splits:
            found = [member.network.score(member.splits[split]) for member in self._members]
            scores[f"{split}_loss"] = [loss for loss, _ in found]
            if self._classes:
                scores[f"{split}_error"] = [error for _, error in found]
        return scores

    def angles(self) -> dict[str, list[float]]:
        found = [member.angles() for member in self._members]
        return {name: [own[name] for own in found] for name in found[0]}

    def weights_of(self, position: int) -> dict[str, np.ndarray]:
        return self._members[position].network.weights()

    def load_weights(self, position: int, weights: Mapping[str, np.ndarray]) -> None:
        self._members[position].network.load_weights(weights)

    def keep(self, positions: list[int]) -> None:
        self._members = [self._members[position] for position in positions]

    def state(self) -> dict[str, Any]:
        return {"members": [(m.network.state(), m.order.state()) for m in self._members]}

    def restore(self, state: dict[str, Any]) -> None:
        for member, (network, order) in zip(self._members, state["members"], strict=True):
            member.network.restore(network)
            member.order.restore(order)


def start(runs: Sequence[Run], datasets: Sequence[Dataset], device: str) -> Compiled:
    return Compiled(runs, datasets)


@contextmanager
def running(device: str) -> Iterator[None]:
    with np.errstate(all="ignore"):  # a run that diverges says so in its status
        yield


def predict(
    run: Run, weights: Mapping[str, np.ndarray], shape: Sequence[int], outputs: int, x: np.ndarray
) -> np.ndarray:
    network = Network(run, shape, outputs, classes=0, batch_size=len(x))
    network.load_weights(weights)
    return network.predict(as_floats(x, math.prod(shape)))
