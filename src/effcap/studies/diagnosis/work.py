"""Train runs as they are and with each remedy. No rule is applied here, so none retrains them."""

import numpy as np

from effcap.data.dataset import Dataset
from effcap.data.source import Source
from effcap.data.splits import Sizes, split
from effcap.learning.run import AT_THE_ENDS, Run, dense
from effcap.learning.train import train
from effcap.pipeline.store import Outputs


def try_remedies(
    runs: list[Run], source: Source, sizes: Sizes, factor: int, decay: float
) -> Outputs:
    """The runs share a seed, a dense model and a number of steps."""
    seed, steps, hidden = runs[0].seed, runs[0].steps or 0, runs[0].model.options["hidden"]
    larger: Sizes = {**sizes, "train": factor * sizes["train"]}
    data, more = split(source, seed, **sizes), split(source, seed, **larger)

    def test_losses(changed: list[Run], data: Dataset) -> list[float]:
        unwatched = [run.but(evaluate_every=AT_THE_ENDS, track=("val",)) for run in changed]
        return [result.scores["test_loss"] for result in train(unwatched, data)]

    results = train(runs, data)
    wider = dense(*(factor * width for width in hidden))
    decayed = [run.but(optimizer=run.optimizer.but(decay=decay)) for run in runs]
    curves = [result.curve for result in results]
    best_points = [np.nan_to_num(curve["val_loss"], nan=np.inf).argmin() for curve in curves]
    rates = [run.optimizer.rate for run in runs]
    return {
        "trials": {
            "rate": rates,
            "status": [result.status for result in results],
            "unchanged_loss": [result.scores["test_loss"] for result in results],
            "wider_loss": test_losses([run.but(model=wider) for run in runs], data),
            "longer_loss": test_losses([run.but(steps=factor * steps) for run in runs], data),
            "more_data_loss": test_losses(runs, more),
            "decayed_loss": test_losses(decayed, data),
            "stopped_loss": [c["test_loss"][at] for c, at in zip(curves, best_points, strict=True)],
        },
        "curves": [
            {"rate": rate, **{name: curve[name] for name in ("step", "train_loss", "val_loss")}}
            for rate, curve in zip(rates, curves, strict=True)
        ],
    }
