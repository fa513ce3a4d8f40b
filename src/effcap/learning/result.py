"""What a training run leaves."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from torch import Tensor, nn

from effcap.learning.networks import count_parameters, initial_network
from effcap.learning.run import Run

Status = Literal["finished", "stopped", "fitted", "diverged"]


@dataclass(frozen=True)
class Result:
    run: Run
    status: Status
    """Budget spent; patience ran out; `stop_at_*` reached; or a loss was not finite."""
    steps: int
    """Steps really taken."""
    best_step: int
    """The step that `weights` and `scores` belong to: the last one, unless patience is set."""
    steps_per_epoch: int
    scores: dict[str, float]
    """`train_loss`, `val_error` and so on, for every split, in evaluation mode."""
    curve: dict[str, np.ndarray]
    """`step`, `epoch` and the scores of the tracked splits, from step 0."""
    weights: dict[str, Tensor]
    seconds: float
    """This run's share of its stack's processor time."""
    shape: tuple[int, ...]
    outputs: int

    @property
    def parameters(self) -> int:
        return count_parameters(self.network())

    def network(self) -> nn.Module:
        """The trained network, in evaluation mode."""
        network = initial_network(self.run, self.shape, self.outputs)
        network.load_state_dict(self.weights)
        return network.eval()

    def row(self) -> dict[str, Any]:
        """The run's line in a table."""
        return {
            "status": self.status,
            "steps": self.steps,
            "epochs": self.steps / self.steps_per_epoch,
            "best_epoch": self.best_step / self.steps_per_epoch,
            **self.scores,
        }
