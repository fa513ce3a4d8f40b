"""Train students on a teacher's noisy targets."""

from effcap.data.source import Source
from effcap.data.splits import as_generated
from effcap.learning.run import Run
from effcap.learning.train import train
from effcap.pipeline.store import Outputs
from effcap.streams import stream


def learn_teacher(runs: list[Run], source: Source, rows: int, noises: list[float]) -> Outputs:
    data = as_generated(source, test=len(source.x) - rows)
    errors = stream(runs[0].seed, "label noise").standard_normal(data.train.y.shape)
    noisy = [data.with_labels(data.train.y + noise * errors) for noise in noises]
    results = train(runs * len(noises), [each for each in noisy for _ in runs])
    labels = [{"noise": noise, "draw": run.rule.draw} for noise in noises for run in runs]
    return {
        "runs": [own | result.row() for own, result in zip(labels, results, strict=True)],
        "curves": [own | result.curve for own, result in zip(labels, results, strict=True)],
    }
