"""Train one network with a share of its training labels redrawn."""

import numpy as np

from effcap.data.labels import redraw
from effcap.data.requirements import with_classes
from effcap.data.source import Source
from effcap.data.splits import Sizes, split
from effcap.learning.run import Run
from effcap.learning.train import train
from effcap.pipeline.store import Outputs
from effcap.streams import stream


def fit_labels(run: Run, source: Source, sizes: Sizes, share: float) -> Outputs:
    data = split(with_classes(source), run.seed, **sizes)
    used = np.unique(source.y)  # random labels must not bring in classes that true ones lack
    positions = np.searchsorted(used, data.train.y)
    labels = used[redraw(positions, share, len(used), stream(run.seed, "label noise"))]
    (result,) = train([run], data.with_labels(labels))
    facts = {
        "parameters": result.parameters,
        "classes": len(used),
        "share_changed": np.mean(labels != data.train.y),
    }
    return {"runs": facts | result.row(), "curves": result.curve}
