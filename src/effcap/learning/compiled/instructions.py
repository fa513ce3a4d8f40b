"""What Python and the kernel agree on: the instructions of a program, and the record of a call.

Operands are positions in a network's one buffer of floats, or sizes. Activity lies there as
`[units, pitch]`, with one row of the batch in each column.
"""

from enum import IntEnum

import numpy as np

LINE = 16  # floats in a line of the cache; all that lies in the buffer is padded to whole lines
OPERANDS = 10


class Op(IntEnum):
    PRODUCT = 0
    """out, matrix, its row stride, its column stride, height, depth, activity, ending, gate"""
    TANH = 1
    """activity, units"""
    RELU_BACKWARD = 2
    """signal, units, activity"""
    TANH_BACKWARD = 3
    """signal, units, activity"""
    MULTIPLY = 4
    """out, units, activity, factors"""
    DROPOUT = 5
    """factors, units, the number of hidden units before these"""
    SIGNS = 6
    """out, floats, weights, fan-in"""
    ERROR = 7
    """error, outputs"""
    GRADIENT = 8
    """weights, their rows, their pitch, the factor of the rows, that of the columns, columns,
    the number of this use of the weights, the number of uses"""
    SUM = 9
    """out, units, activity, other activity"""
    COPY = 10
    """out, units, activity"""
    CLEAR = 11
    """out, units"""


class Ending(IntEnum):
    """What a product does with its sums while they are still in registers."""

    STORE = 0
    ADD = 1
    RELU = 2
    GATE = 3
    """ReLU's derivative: zero, where the gate's activity is not positive."""


class Task(IntEnum):
    TRAIN = 0
    GRADIENT = 1
    """Leave the gradient of all given rows, and change no weight."""
    SCORE = 2
    PREDICT = 3


class Update(IntEnum):
    """Its value is the number of moments that it keeps."""

    SGD = 0
    MOMENTUM = 1
    ADAM = 2


_ADDRESSES = ["memory", "program", "x", "y", "order", "uniforms", "rate_factors", "predictions"]
_SIZES = ["instructions", "features", "outputs", "classes", "hidden_units", "pitch", "chunk"]
_PLACES = ["inputs_at", "outputs_at", "targets_at", "scratch_at", "strip_at", "slot"]
_PROGRESS = ["task", "update", "rows", "batch_size", "position", "steps", "steps_taken"]
_SETTINGS = ["rate", "beta1", "beta2", "added_decay", "decoupled_decay", "dropout"]
_RESULTS = ["beta1_power", "beta2_power", "loss", "wrong"]

CALL = np.dtype(
    [(name, np.int64) for name in _ADDRESSES + _SIZES + _PLACES + _PROGRESS]
    + [(name, np.float64) for name in _SETTINGS + _RESULTS]
)
"""The buffer starts with four slots of `slot` floats: weights, two moments, and gradients.

`chunk` rows pass through the network at a time. `rows` is the length of an epoch, `position` the
place in it, and `order` lists the rows to take. With no `order`, they are taken as they lie.
"""
