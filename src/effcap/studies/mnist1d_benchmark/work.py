"""Train one model on the published split."""

from dataclasses import replace

from effcap.data.source import Source
from effcap.data.splits import as_generated
from effcap.learning.run import Run
from effcap.learning.train import train
from effcap.pipeline.store import Outputs
from effcap.streams import stream


def classify(run: Run, source: Source, shuffled: bool) -> Outputs:
    features = source.x.shape[1]
    if shuffled:
        source = replace(source, x=source.x[:, stream(run.seed, "features").permutation(features)])
    (result,) = train([run], as_generated(source, test=source.held_out))
    return {"runs": {"parameters": result.parameters, **result.row()}}
