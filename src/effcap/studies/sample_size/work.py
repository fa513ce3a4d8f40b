"""Train one model on the first rows of a seed's training set."""

from effcap.data.requirements import with_classes
from effcap.data.source import Source
from effcap.data.splits import Sizes, split
from effcap.learning.run import Run
from effcap.learning.train import train
from effcap.pipeline.store import Outputs


def fit(run: Run, source: Source, sizes: Sizes) -> Outputs:
    """Held-out rows are drawn first, so all sizes share them and the training sets are nested."""
    data = split(with_classes(source), run.seed, **sizes)
    (result,) = train([run], data)
    return {
        "runs": {"parameters": result.parameters, **result.row()},
        "curves": {name: result.curve[name] for name in ("epoch", "train_loss", "val_loss")},
    }
