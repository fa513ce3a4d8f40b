"""Count separable labelings, and train classifiers on true and on random labels."""

from dataclasses import replace

import numpy as np

from effcap.data import halfspace
from effcap.data.splits import as_generated
from effcap.learning.run import Run
from effcap.learning.train import train
from effcap.pipeline.store import Outputs
from effcap.streams import stream
from effcap.theory.shattering import all_labelings, separable, with_bias


def shatter(seed: int, dimension: int) -> Outputs:
    points = with_bias(
        stream(seed, "points", dimension).standard_normal((dimension + 2, dimension))
    )
    sizes = np.array([dimension + 1, dimension + 2])
    shares = [separable(points[:rows], all_labelings(rows)).mean() for rows in sizes]
    return {"shattering": {"rows": sizes, "separable_share": shares}}


def separate(seed: int, dimension: int, rows: int, labelings: int) -> Outputs:
    rng = stream(seed, "labelings", dimension, rows)
    points = rng.standard_normal((labelings, rows, dimension))
    found = separable(points, rng.choice([-1, 1], (labelings, rows)))
    return {"cover": {"labelings": labelings, "separable": found.sum()}}


def fit(run: Run, features: int, rows: int, test_rows: int) -> Outputs:
    """The test rows come first, so all sizes share them, and the training sets are nested."""
    true = halfspace.load(seed=run.seed, rows=test_rows + rows, features=features)
    random = replace(true, y=stream(run.seed, "random labels").integers(2, size=len(true.y)))
    data = [as_generated(source, test=test_rows) for source in (true, random)]
    results = zip(("teacher", "random"), train([run, run], data), strict=True)
    return {"runs": [{"labels": labels, **result.row()} for labels, result in results]}
