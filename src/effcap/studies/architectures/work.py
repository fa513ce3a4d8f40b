"""Train one architecture on images, and measure its weights before and after."""

from effcap.data.images import permuted, scattered
from effcap.data.requirements import with_classes
from effcap.data.source import Source
from effcap.data.splits import Sizes, split
from effcap.learning.networks import count_parameters, initial_network
from effcap.learning.run import Run
from effcap.learning.train import train
from effcap.measures.weights import weight_statistics
from effcap.pipeline.store import Outputs


def fit(
    run: Run, source: Source, sizes: Sizes, canvas: float = 1, permute: bool = False
) -> Outputs:
    data = split(with_classes(source), run.seed, **sizes)
    data = scattered(data, run.seed, canvas=canvas)
    if permute:
        data = permuted(data, run.seed)
    (result,) = train([run], data)
    before, after = initial_network(run, data.shape, data.outputs), result.network()
    return {
        "runs": {"parameters": count_parameters(after), **result.row()},
        "weights": [
            {"trained": False, **weight_statistics(before)},
            {"trained": True, **weight_statistics(after)},
        ],
    }
