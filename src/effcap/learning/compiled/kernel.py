"""The one compiled function: it takes rows through a program, to train on them or to score them.

A program is a list of `instructions`, so one compilation serves every shape and learning rule.
"""

from typing import Any, NamedTuple

from numba import float32, float64, int64

from effcap.learning.compiled.functions import tanh
from effcap.learning.compiled.instructions import OPERANDS, Ending, Op, Task
from effcap.learning.compiled.losses import loss_and_mistakes, store_error
from effcap.learning.compiled.products import panel, product, strip_height, transpose
from effcap.learning.compiled.updates import Strip, drop_tiny, update
from effcap.learning.compiled.vectors import (
    LANES,
    Floats,
    compiled,
    fma,
    full,
    load,
    load_first,
    pointer,
    sqrt,
    store,
    where,
)

DROP_TINY_EVERY = 32  # steps


class Chunk(NamedTuple):
    """The rows of a batch that are in the network now."""

    start: int
    rows: int
    batch_rows: int
    rows_before: int
    """In the earlier batches of this call."""
    rate: float


def kernel(call: Any) -> None:
    """`call` is a record of `instructions.CALL`."""
    memory = pointer(call.memory, float32)
    if call.task != Task.TRAIN.value:
        _run_batch(memory, call, call.rows, 0, 0.0)
        return
    served = 0
    for step in range(call.steps):
        rows = min(call.batch_size, call.rows - call.position)
        call.beta1_power *= call.beta1
        call.beta2_power *= call.beta2
        rate = call.rate * pointer(call.rate_factors, float64)[step]
        _run_batch(memory, call, rows, served, rate)
        served += rows
        call.position = 0 if call.position + rows == call.rows else call.position + rows
        call.steps_taken += 1
        if call.steps_taken % DROP_TINY_EVERY == 0:
            drop_tiny(memory, call)


@compiled
def _run_batch(memory: Floats, call: Any, rows: int, rows_before: int, rate: float) -> None:
    start = 0
    while start < rows:
        chunk = Chunk(start, min(call.chunk, rows - start), rows, rows_before, rate)
        _gather(memory, call, chunk)
        for number in range(call.instructions):
            _execute(memory, call, chunk, pointer(call.program + 8 * OPERANDS * number, int64))
        if call.task == Task.SCORE.value:
            _add_scores(memory, call, chunk)
        elif call.task == Task.PREDICT.value:
            _copy_outputs(memory, call, chunk)
        start += chunk.rows


@compiled
def _gather(memory: Floats, call: Any, chunk: Chunk) -> None:
    x, y, order = pointer(call.x, float32), pointer(call.y, float32), pointer(call.order, int64)
    features, scratch, ordered = call.features, call.scratch_at, call.order != 0
    targets = 0 if call.y == 0 else 1 if call.classes else call.outputs
    targets_at, pitch, width = call.targets_at, call.pitch, _whole_vectors(features)
    for lane in range(chunk.rows):
        row = order[chunk.rows_before + chunk.start + lane] if ordered else chunk.start + lane
        for column in range(0, features, LANES):
            part = load_first(x, row * features + column, features - column)
            store(memory, scratch + lane * width + column, part)
        for unit in range(targets):
            memory[targets_at + unit * pitch + lane] = y[row * targets + unit]
    transpose(memory, (call.inputs_at, pitch), (scratch, width), chunk.rows, features)
    for lane in range(chunk.rows):  # the transposition has wiped the input of the biases
        memory[call.inputs_at + features * pitch + lane] = 1


@compiled
def _execute(memory: Floats, call: Any, chunk: Chunk, words: Any) -> None:
    op, out, pitch = words[0], words[1], call.pitch
    if op == Op.PRODUCT.value:
        matrix, activity = (words[2], words[3], words[4]), (words[7], pitch)
        sizes = (words[5], words[6], chunk.rows)
        product(memory, (out, pitch), matrix, activity, sizes, words[8], words[9])
    elif op == Op.GRADIENT.value:
        _learn(memory, call, chunk, words)
    elif op == Op.ERROR.value:
        for lane in range(0, chunk.rows, LANES):
            store_error(memory, call, out, words[2], lane, chunk.batch_rows)
    elif op == Op.DROPOUT.value:
        _draw_dropout(memory, call, chunk, out, words[2], words[3])
    elif op == Op.SIGNS.value:
        weights, size = words[3], 1 / sqrt(full(words[4]))
        for at in range(0, words[2], LANES):
            weight = load(memory, weights + at)
            store(memory, out + at, where(weight > 0, size, where(weight < 0, -size, weight)))
    else:
        _elementwise(memory, op, out, words[2] * pitch, words[3], words[4])


@compiled
def _elementwise(memory: Floats, op: int, out: int, floats: int, first: int, second: int) -> None:
    places = range(0, floats, LANES)
    if op == Op.RELU_BACKWARD.value:
        for at in places:
            store(memory, out + at, where(load(memory, first + at) > 0, load(memory, out + at), 0))
    elif op == Op.TANH.value:
        for at in places:
            store(memory, out + at, tanh(load(memory, out + at)))
    elif op == Op.TANH_BACKWARD.value:
        for at in places:
            activity = load(memory, first + at)
            store(memory, out + at, load(memory, out + at) * fma(-activity, activity, 1))
    elif op == Op.MULTIPLY.value:
        for at in places:
            store(memory, out + at, load(memory, first + at) * load(memory, second + at))
    elif op == Op.SUM.value:
        for at in places:
            store(memory, out + at, load(memory, first + at) + load(memory, second + at))
    elif op == Op.COPY.value:
        for at in places:
            store(memory, out + at, load(memory, first + at))
    elif op == Op.CLEAR.value:
        for at in places:
            store(memory, out + at, full(0))


@compiled
def _draw_dropout(
    memory: Floats, call: Any, chunk: Chunk, factors: int, units: int, units_before: int
) -> None:
    """Each batch has its uniform numbers as `[hidden units, rows]`."""
    uniforms, share = pointer(call.uniforms, float32), call.dropout
    batch = chunk.rows_before * call.hidden_units + chunk.start
    for unit in range(units):
        start = batch + (units_before + unit) * chunk.batch_rows
        for lane in range(0, chunk.rows, LANES):
            dropped = load_first(uniforms, start + lane, chunk.rows - lane) < share
            store(memory, factors + unit * call.pitch + lane, where(dropped, 0, 1 / (1 - share)))


@compiled
def _learn(memory: Floats, call: Any, chunk: Chunk, words: Any) -> None:
    """Add the chunk to a layer's gradient; after a batch's last term, update the weights."""
    weights, height, pitch = words[1], words[2], words[3]
    of_rows, of_columns, width, use, uses = words[4], words[5], words[6], words[7], words[8]
    training = call.task == Task.TRAIN.value
    first = chunk.start == 0 and use == 0
    last = chunk.start + chunk.rows == chunk.batch_rows and use + 1 == uses
    ending, flipped = Ending.STORE.value if first else Ending.ADD.value, (call.scratch_at, pitch)
    column = 0
    while column < width:
        columns, row = panel(width - column), 0
        source = (of_columns + column * call.pitch, call.pitch)
        transpose(memory, flipped, source, columns, chunk.rows)
        while row < height:
            rows, at = strip_height(height - row), weights + row * pitch + column
            # A gradient that is used at once stays in the cache, in one strip that is written over.
            strip = call.strip_at if training and first and last else 3 * call.slot + at
            factors = (of_rows + row * call.pitch, call.pitch, 1)
            sizes = (rows, chunk.rows, columns)
            product(memory, (strip, pitch), factors, flipped, sizes, ending, 0)
            if training and last:
                update(memory, call, Strip(at, strip, rows, pitch, columns), chunk.rate)
            row += rows
        column += columns


@compiled
def _add_scores(memory: Floats, call: Any, chunk: Chunk) -> None:
    losses, mistakes = call.scratch_at, call.scratch_at + call.chunk
    for lane in range(0, chunk.rows, LANES):
        loss, wrong = loss_and_mistakes(memory, call, lane)
        store(memory, losses + lane, loss)
        store(memory, mistakes + lane, wrong)
    total, count = call.loss, call.wrong
    for lane in range(chunk.rows):
        total += memory[losses + lane]
        count += memory[mistakes + lane]
    call.loss, call.wrong = total, count


@compiled
def _copy_outputs(memory: Floats, call: Any, chunk: Chunk) -> None:
    predictions = pointer(call.predictions, float32)
    for lane in range(chunk.rows):
        for unit in range(call.outputs):
            output = memory[call.outputs_at + unit * call.pitch + lane]
            predictions[(chunk.start + lane) * call.outputs + unit] = output


@compiled
def _whole_vectors(floats: int) -> int:
    return (floats + LANES - 1) // LANES * LANES
