"""Fit noisy targets with a linear model, and noisy MNIST-1D labels with a network."""

from effcap.data.labels import with_label_noise
from effcap.data.source import Source
from effcap.data.splits import as_generated
from effcap.learning.run import Run
from effcap.learning.train import train
from effcap.pipeline.store import Outputs
from effcap.streams import stream
from effcap.theory.double_descent import sampled_risks


def regress(
    seed: int, rows: int, features: int, signal: float, noise: float, draws: int
) -> Outputs:
    rng = stream(seed, "regression", features)
    shortest, ridge = sampled_risks(rng, rows, features, signal=signal, noise=noise, draws=draws)
    return {"risks": {"minimum_norm_loss": shortest, "ridge_loss": ridge}}


def classify(run: Run, source: Source, noise: float) -> Outputs:
    data = as_generated(source, test=source.held_out)
    noisy = with_label_noise(data, noise, run.seed)
    (result,) = train([run], noisy)
    return {"runs": {"changed_share": (noisy.train.y != data.train.y).mean(), **result.row()}}
