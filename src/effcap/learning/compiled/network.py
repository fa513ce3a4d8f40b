"""One network in the kernel's buffer: its weights, optimizer state and programs."""

import importlib
import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from effcap.errors import InputError
from effcap.learning.compiled.dense import Dense
from effcap.learning.compiled.instructions import CALL, LINE, Task, Update
from effcap.learning.compiled.native import kernel
from effcap.learning.engine import COMPILED_SIGNALS
from effcap.learning.run import Run

Rows = tuple[np.ndarray, np.ndarray]
"""Inputs and targets, each float32 `[rows, numbers]` in C's order."""

PROGRESS = ("position", "steps_taken", "beta1_power", "beta2_power")
SCORE_PRODUCTS = 1 << 31  # multiplications in one call, so that Ctrl-C is answered


class Network:
    def __init__(
        self, run: Run, shape: Sequence[int], outputs: int, classes: int, batch_size: int
    ) -> None:
        kind = Dense if run.model.is_dense else importlib.import_module(COMPILED_SIGNALS).Signals
        self.layout = layout = kind(run, shape, outputs, batch_size)
        self._memory = _aligned_zeros(layout.size)
        while layout.constants:
            place, values = layout.constants.pop()
            place.view(self._memory)[:] = values
        initial = layout.initial()
        self._shapes = {name: values.shape for name, values in initial.items()}
        self.load_weights(initial)
        self._record = np.zeros(1, CALL)
        self._call, self._address = self._record[0], self._record.ctypes.data
        self._set(**_optimizer_fields(run), classes=classes, batch_size=batch_size)
        self._set(memory=self._memory.ctypes.data, features=layout.inputs.rows, outputs=outputs)
        self._set(pitch=layout.pitch, chunk=layout.chunk, slot=layout.slot)
        self._set(inputs_at=layout.inputs.at, outputs_at=layout.outputs.at)
        self._set(targets_at=layout.targets.at, scratch_at=layout.scratch, strip_at=layout.strip)
        self._set(hidden_units=layout.hidden_units, dropout=run.dropout)
        self._set(beta1_power=1, beta2_power=1)

    def train(
        self,
        rows: Rows,
        order: np.ndarray,
        epoch_rows: int,
        rate_factors: np.ndarray,
        uniforms: np.ndarray | None,
    ) -> None:
        """A step for each rate factor, on the rows that `order` lists."""
        self._set(order=order.ctypes.data, rows=epoch_rows, steps=len(rate_factors))
        self._set(rate_factors=rate_factors.ctypes.data)
        self._set(uniforms=0 if uniforms is None else uniforms.ctypes.data)
        self._run(Task.TRAIN, "train", *rows)

    def score(self, rows: Rows) -> tuple[float, float]:
        """The mean loss, and the share of rows that are misclassified."""
        (x, y), size = rows, max(self.layout.chunk, SCORE_PRODUCTS // self.layout.products)
        self._set(order=0, loss=0, wrong=0)
        for start in range(0, len(x), size):
            self._set(rows=min(size, len(x) - start))
            self._run(Task.SCORE, "score", x[start:], y[start:])
        return float(self._call["loss"]) / len(x), float(self._call["wrong"]) / len(x)

    def predict(self, x: np.ndarray) -> np.ndarray:
        predictions = np.empty((len(x), self.layout.outputs.rows), np.float32)
        size = max(self.layout.chunk, SCORE_PRODUCTS // self.layout.products)
        for start in range(0, len(x), size):
            rows = min(size, len(x) - start)
            self._set(order=0, rows=rows, predictions=predictions[start:].ctypes.data)
            self._run(Task.PREDICT, "score", x[start:], None)
        return predictions

    def gradients(self, rows: Rows, *, exact: bool) -> list[np.ndarray]:
        """Of a dense network's weights on these rows: the true ones, or the rule's."""
        self._set(order=0, rows=len(rows[0]))
        self._run(Task.GRADIENT, "exact" if exact else "rule", *rows)
        slot = self._memory[3 * self.layout.slot :]
        return [weight.view(slot).astype(float, order="C") for weight in self.layout.weights]

    def weights(self) -> dict[str, np.ndarray]:
        views = self._parameters()
        return {name: views[name].copy().reshape(shape) for name, shape in self._shapes.items()}

    def load_weights(self, weights: Mapping[str, np.ndarray]) -> None:
        for name, view in self._parameters().items():
            view[:] = weights[name].reshape(view.shape)

    def state(self) -> dict[str, Any]:
        slots = range(1 + int(self._call["update"]))
        numbers = [list(self._parameters(slot).values()) for slot in slots]
        return {"slots": numbers, **{name: self._call[name].item() for name in PROGRESS}}

    def restore(self, state: dict[str, Any]) -> None:
        for slot, saved in enumerate(state["slots"]):
            for view, values in zip(self._parameters(slot).values(), saved, strict=True):
                view[:] = values
        self._set(**{name: state[name] for name in PROGRESS})

    def _parameters(self, slot: int = 0) -> dict[str, np.ndarray]:
        return self.layout.parameters(self._memory[slot * self.layout.slot :])

    def _set(self, **fields: float) -> None:
        for name, value in fields.items():
            self._call[name] = value

    def _run(self, task: Task, program: str, x: np.ndarray, y: np.ndarray | None) -> None:
        instructions = self.layout.programs[program]
        self._set(task=task, program=instructions.ctypes.data, instructions=len(instructions))
        self._set(x=x.ctypes.data, y=0 if y is None else y.ctypes.data)
        kernel()(self._address)


def as_floats(rows: np.ndarray, numbers: int) -> np.ndarray:
    """As the kernel reads them. It trusts their shape, so that is checked here."""
    if math.prod(rows.shape[1:]) != numbers:
        raise InputError(f"expected {numbers} numbers a row, got an array of shape {rows.shape}")
    with np.errstate(over="ignore"):
        return np.require(rows, np.float32, ["C", "A"]).reshape(len(rows), numbers)


def _optimizer_fields(run: Run) -> dict[str, float]:
    optimizer = run.optimizer
    decay = "decoupled_decay" if optimizer.kind == "adamw" else "added_decay"
    fields = {"rate": optimizer.rate, decay: optimizer.decay}
    if optimizer.kind == "sgd":
        update = Update.MOMENTUM if optimizer.momentum else Update.SGD
        return fields | {"update": update, "beta1": optimizer.momentum}
    beta1, beta2 = optimizer.betas or (0.9, 0.999)
    return fields | {"update": Update.ADAM, "beta1": beta1, "beta2": beta2}


def _aligned_zeros(floats: int) -> np.ndarray:
    """A vector that straddles two lines of the cache takes twice as long."""
    memory = np.zeros(floats + LINE, np.float32)
    return memory[-memory.ctypes.data % (4 * LINE) // 4 :][:floats]
