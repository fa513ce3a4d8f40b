"""Train one candidate. Its held-out scores go to a table that the selection does not read."""

import numpy as np

from effcap.data.interaction import probability
from effcap.data.source import Source
from effcap.data.splits import Sizes, split
from effcap.learning.predictor import Predictor
from effcap.learning.run import Run
from effcap.learning.train import train
from effcap.pipeline.store import Outputs


def train_candidate(run: Run, source: Source, sizes: Sizes, fresh: Source) -> Outputs:
    data = split(source, None, **sizes)
    (result,) = train([run], data)
    model, row = Predictor.of(result, source, data.scaling), result.row()
    return {
        "curves": {name: result.curve[name] for name in ("epoch", "train_loss", "val_loss")},
        "runs": {
            "status": row["status"],
            "best_epoch": round(row["best_epoch"]),
            "epochs_run": round(row["epochs"]),
            "val_loss": row["val_loss"],
            "val_accuracy": 1 - row["val_error"],
        },
        "held_out": {
            "test_loss": row["test_loss"],
            "test_accuracy": 1 - row["test_error"],
            "fresh_loss": _log_loss(model(fresh.x)[:, 1], fresh.y),
            "bayes_loss": _log_loss(probability(fresh.x), fresh.y),
        },
        "model": model.to_bytes(),
    }


def _log_loss(positive: np.ndarray, y: np.ndarray) -> float:
    likelihood = np.where(y == 1, positive, 1 - positive).astype(float)
    return float(-np.log(likelihood.clip(1e-12)).mean())
