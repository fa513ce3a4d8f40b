"""The network of a dense run at chosen steps, for measures that follow training."""

import itertools
from collections.abc import Iterator, Sequence

from torch import nn

from effcap.data.dataset import Dataset
from effcap.errors import InputError
from effcap.learning.arithmetic import arithmetic
from effcap.learning.batches import Batches
from effcap.learning.losses import Loss
from effcap.learning.networks import initial_network
from effcap.learning.run import Run
from effcap.learning.stack import Stack


def snapshots(run: Run, data: Dataset, steps: Sequence[int]) -> Iterator[nn.Module]:
    """The network after each of these rising numbers of steps. It trains on the processor."""
    if run.model.kind != "mlp" or run.schedule != "constant" or list(steps) != sorted(steps):
        raise InputError("snapshots need a dense model, a constant rate and rising steps")
    stack = Stack([run], data.shape, data.outputs, Loss(data.classes), "cpu")
    batches = Batches([run], [data], "cpu")
    for previous, step in itertools.pairwise([0, *steps]):
        with arithmetic("cpu", stacked=True):
            for _ in range(step - previous):
                stack.step(*batches.next(), 1.0)
        network = initial_network(run, data.shape, data.outputs)
        network.load_state_dict(stack.weights_of(0))
        yield network.eval()
