"""The audit's measurements. An error is a share of wrong labels, or a root mean squared error."""

import json
from dataclasses import replace
from typing import Any

import numpy as np

from effcap.data.dataset import Split
from effcap.data.source import Source
from effcap.learning.predictor import Predictor
from effcap.learning.result import Result
from effcap.learning.run import Run
from effcap.learning.train import train
from effcap.measures.capacity import Search, effective_capacity
from effcap.measures.dimension import Spectrum, two_nn
from effcap.pipeline.store import Block, Outputs
from effcap.streams import stream
from effcap.studies.audit.parts import Parts, Sampling

CURVE_POINTS = 30
CURVE_ROWS = 2_000  # the most on which true and shuffled labels are compared
DIMENSION_ROWS = 2_000
VARIANCE_SHARE = 0.95


def describe(source: Source, seed: int, sampling: Sampling) -> Outputs:
    parts = Parts.of(source, seed, sampling)
    points = parts.data.train.x[:DIMENSION_ROWS]
    spectrum = Spectrum.of(points)
    total = len(source.y)
    data = {
        "task": "classification" if source.classes else "regression",
        "rows": total,
        **{f"{name}_rows": len(rows) for name, rows in parts.rows.items()},
        "duplicates": 0 if source.groups is None else total - len(np.unique(source.groups)),
        "own_test_set": source.held_out > 0,
        "shape": " × ".join(map(str, parts.data.shape)),
        "features": spectrum.features,
        "dimension_rows": len(points),
        "variance_share": VARIANCE_SHARE,
        "pca_dimension": spectrum.pca_dimension(VARIANCE_SHARE),
        "participation_ratio": spectrum.participation_ratio(),
        "two_nn_dimension": two_nn(points),
    }
    held = np.cumsum(spectrum.variances) / spectrum.variances.sum()
    names = {"target": json.loads(source.encoding or "{}").get("target"), "classes": source.classes}
    counts = np.bincount(source.y, minlength=len(source.classes)) if source.classes else np.empty(0)
    return {
        "data": data,
        "spectrum": {"axes": np.arange(1, len(held) + 1), "variance_share": held},
        "classes": {"rows": counts},
        "names": json.dumps(names).encode(),
    }


def constant(source: Source, seed: int, sampling: Sampling) -> Outputs:
    """Predict the training rows' class frequencies, or their mean."""
    parts = Parts.of(source, seed, sampling)
    y = source.y[parts.rows["train"]]
    guess = (
        np.bincount(y, minlength=len(source.classes)) / len(y)
        if source.classes
        else y.mean(0, dtype=float)
    )
    judged = {n: parts.judged(n, np.tile(guess, (len(r), 1))) for n, r in parts.rows.items()}
    scores = {}
    for name in ("train", "val"):
        scores[f"{name}_loss"] = judged[name]["loss"].mean()
        scores[f"{name}_error"] = np.mean(judged[name]["true"] != judged[name]["predicted"])
    own = {"family": "constant", "variant": 0}
    return {"candidates": own | parts.with_errors(scores), "held_out": own | judged["test"]}


def candidates(
    runs: list[Run], source: Source, sampling: Sampling, patience: int, final: bool
) -> Outputs:
    """The `final` ones are saved and scored on test rows, in a table that no selection reads."""
    parts = Parts.of(source, runs[0].seed, sampling)
    rows = len(parts.data.train.y)
    results = train([parts.stopping(run, patience, rows) for run in runs], parts.data)
    lines: list[Block] = []
    held_out: list[Block] = []
    files = {}
    for variant, result in enumerate(results):
        lines.append({"variant": variant, **_described(result), **parts.with_errors(result.scores)})
        if final:
            model = Predictor.of(result, source, parts.data.scaling, parts.target_scaling)
            outputs = model(source.x[parts.rows["test"]])
            held_out.append({"variant": variant, **parts.judged("test", outputs)})
            files[f"model{variant}"] = _without_file(model).to_bytes()
    return {"candidates": lines, "held_out": held_out, **files}


def _described(result: Result) -> dict[str, Any]:
    return {
        "rate": result.run.optimizer.rate,
        "decay": result.run.optimizer.decay,
        "dropout": result.run.dropout,
        "parameters": result.parameters,
        "best_step": result.best_step,
        "diverged": result.status == "diverged",
    }


def _without_file(saved: Predictor) -> Predictor:
    """Whoever loads a user's network names its Python file; the checkpoint never does."""
    model = saved.run.model
    options = {name: value for name, value in model.options.items() if name != "file"}
    return replace(saved, run=saved.run.but(model=model.but(options=options)))


def learning_point(
    run: Run, share: float, source: Source, sampling: Sampling, patience: int
) -> Outputs:
    parts = Parts.of(source, run.seed, sampling)
    rows = max(2, round(share * len(parts.data.train.y)))
    (result,) = train([parts.stopping(run, patience, rows)], parts.data.first(rows))
    return {"learning_curve": {"rows": rows, **parts.with_errors(result.scores)}}


def random_labels(run: Run, source: Source, sampling: Sampling) -> Outputs:
    """The whole budget on the true targets, and on the same targets shuffled among the rows."""
    parts = Parts.of(source, run.seed, sampling)
    assert parts.data.val is not None
    val = Split(*(array[:CURVE_ROWS] for array in parts.data.val))
    true = replace(parts.data.first(CURVE_ROWS), val=val)
    shuffled = true.with_labels(stream(run.seed, "labels").permutation(true.train.y))
    run = parts.fitting(run).but(evaluate_every=max(1, (run.steps or 0) // CURVE_POINTS))
    results = train([run, run], [true, shuffled])
    return {
        "random_labels": [
            {"labels": labels, "rows": len(true.train.y), **parts.with_errors(result.curve)}
            for labels, result in zip(("true labels", "shuffled labels"), results, strict=True)
        ]
    }


def capacity(
    run: Run, error: float, resolution: float, source: Source, sampling: Sampling
) -> Outputs:
    """A model of a quantity has one output, which is given two random classes."""
    parts = Parts.of(source, run.seed, sampling)
    found = effective_capacity(
        parts.fitting(run),
        parts.data.train.x,
        classes=len(source.classes) or 2,
        search=Search(error=error, resolution=resolution),
    )
    return {
        "capacity": found.row(),
        "capacity_probes": {"rows": list(found.errors), "train_error": list(found.errors.values())},
    }
