"""Two hidden ReLU layers with a skip over the second: the MLP of the MNIST-1D benchmark."""

from collections.abc import Sequence

from torch import Tensor, nn

from effcap.models import signals


class Skip(nn.Sequential):
    def forward(self, input: Tensor) -> Tensor:
        return input + super().forward(input)


def build(shape: Sequence[int], outputs: int, *, width: int = signals.WIDTH) -> nn.Module:
    first, second, head = signals.skip_mlp(shape, outputs, width=width)
    return nn.Sequential(
        nn.Flatten(),
        nn.Linear(first.fan_in, first.channels),
        nn.ReLU(),
        Skip(nn.Linear(second.fan_in, second.channels), nn.ReLU()),
        nn.Dropout(0.0),
        nn.Linear(head.fan_in, outputs),
    )
