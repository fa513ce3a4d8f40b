"""Train each run twice: on true labels, to test it, and on random ones, to see what it can fit."""

from effcap.data.images import scattered
from effcap.data.labels import with_label_noise
from effcap.data.requirements import with_classes
from effcap.data.source import Source
from effcap.data.splits import Sizes, split
from effcap.learning.run import Run
from effcap.learning.train import train
from effcap.pipeline.store import Outputs


def fit_both(runs: list[Run], source: Source, sizes: Sizes, canvas: float | None = None) -> Outputs:
    seed = runs[0].seed
    data = split(with_classes(source), seed, **sizes)
    if canvas:
        data = scattered(data, seed, canvas=canvas)
    noise = with_label_noise(data, 1, seed)
    results = train(runs + runs, [data] * len(runs) + [noise] * len(runs))
    return {
        "runs": [
            {
                "dropout": true.run.dropout,
                "parameters": true.parameters,
                "diverged": [true.status, random.status].count("diverged"),
                **true.scores,
                "random_accuracy": 1 - random.scores["train_error"],
            }
            for true, random in zip(results[: len(runs)], results[len(runs) :], strict=True)
        ]
    }
