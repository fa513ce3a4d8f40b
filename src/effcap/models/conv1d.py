"""Strided convolutions along a signal, under a linear layer: the CNN of the MNIST-1D benchmark."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from effcap.models import signals


class Halving(nn.Conv1d):
    """Stride 2, padding 1 and a ReLU, on signals laid out as `[channels, length, rows]`.

    At these sizes, one matrix product over gathered windows beats torch's own convolution.
    """

    taps: Tensor

    def __init__(self, depth: int, channels: int, kernel: int, length: int) -> None:
        super().__init__(depth, channels, kernel, stride=2, padding=1)
        taps = torch.arange(kernel)[:, None] + 2 * torch.arange(length)
        self.register_buffer("taps", taps, persistent=False)

    def forward(self, input: Tensor) -> Tensor:
        assert self.bias is not None
        windows = functional.pad(input, (0, 0, 1, 1)).index_select(1, self.taps.flatten())
        kernels = self.weight.flatten(1)
        sums = torch.addmm(self.bias[:, None], kernels, windows.view(kernels.shape[1], -1))
        return sums.relu_().view(len(kernels), -1, input.shape[2])


class SignalCNN(nn.Module):
    def __init__(self, layers: Sequence[Halving], head: nn.Linear) -> None:
        super().__init__()
        self.layers, self.dropout, self.head = nn.Sequential(*layers), nn.Dropout(0.0), head

    def forward(self, x: Tensor) -> Tensor:
        return self.head(self.dropout(self.layers(x.flatten(1).T[None]).flatten(0, 1).T))


def build(
    shape: Sequence[int],
    outputs: int,
    *,
    channels: int = signals.CHANNELS,
    kernels: Sequence[int] = signals.KERNELS,
) -> nn.Module:
    """A row's features are read in order, as one signal. Each layer about halves its length."""
    *layers, head = signals.conv1d(shape, outputs, channels=channels, kernels=kernels)
    halvings = [
        Halving(layer.depth, channels, kernel, len(layer.windows))
        for layer, kernel in zip(layers, kernels, strict=True)
    ]
    return SignalCNN(halvings, nn.Linear(head.fan_in, outputs))
