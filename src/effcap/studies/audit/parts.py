"""One seed's split of the audited data, and scores in that data's own units."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from effcap.data.dataset import Dataset, Scaling
from effcap.data.source import Source
from effcap.data.splits import from_rows
from effcap.data.stratified import stratified_rows
from effcap.learning.run import Run

Sampling = dict[str, Any]
_SMALLEST_PROBABILITY = 1e-12


@dataclass(frozen=True)
class Parts:
    """One seed's split. Test rows stay outside `data`, so no training can see them."""

    source: Source
    rows: dict[str, np.ndarray]
    data: Dataset
    target_scaling: Scaling | None

    @classmethod
    def of(cls, source: Source, seed: int, sampling: Sampling) -> "Parts":
        rows = stratified_rows(source, seed, **sampling)
        scaling = None if source.classes else Scaling.fit(source.y[rows["train"]])
        scaled = replace(source, y=scaling(source.y)) if scaling else source
        data = from_rows(scaled, {name: rows[name] for name in ("train", "val")})
        return cls(source, rows, data, scaling)

    def fitting(self, run: Run) -> Run:
        """A user's model is told whether one output is a quantity or two classes."""
        if run.model.kind != "custom":
            return run
        options = run.model.options | {"regression": not self.source.classes}
        return run.but(model=run.model.but(options=options))

    def stopping(self, run: Run, patience: int, rows: int) -> Run:
        """Validate about once an epoch, but at least 50 times in the budget."""
        epoch = math.ceil(rows / (run.batch_size or rows))
        every = max(1, min(max(epoch, 5), (run.steps or 0) // 50))
        return self.fitting(run).but(patience=patience, evaluate_every=every, track=("val",))

    def with_errors(self, scores: dict[str, Any]) -> dict[str, Any]:
        if self.target_scaling is None:
            return scores
        unit = float(self.target_scaling.deviation[0])
        errors = {f"{n}_error": unit * np.sqrt(scores[f"{n}_loss"]) for n in ("train", "val")}
        return scores | errors

    def judged(self, split: str, outputs: np.ndarray) -> dict[str, np.ndarray]:
        """A line for each row, from class probabilities or from targets in their own units."""
        rows = self.rows[split]
        y = self.source.y[rows]
        if self.target_scaling is None:
            likelihood = outputs[np.arange(len(y)), y].astype(float).clip(_SMALLEST_PROBABILITY)
            predicted, loss = outputs.argmax(1), -np.log(likelihood)
        else:
            y, predicted = y[:, 0].astype(float), outputs[:, 0]
            loss = ((predicted - y) / self.target_scaling.deviation[0]) ** 2
        group = rows if self.source.groups is None else self.source.groups[rows]
        return {"row": rows, "group": group, "true": y, "predicted": predicted, "loss": loss}
