import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from effcap.learning.tape import Tape

SIZES = st.sampled_from([1, 2, 15, 16, 33, 257])


def matrices(runs, height, width, transposed, generator):
    shape = (runs, width, height) if transposed else (runs, height, width)
    values = torch.randn(shape, dtype=torch.float64, generator=generator)
    return values.mT if transposed else values


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.integers(1, 3), SIZES, SIZES, SIZES, st.booleans(), st.booleans())
def test_a_replayed_product_follows_its_factors(runs, height, depth, width, flip_left, flip_right):
    generator = torch.Generator().manual_seed(0)
    left = matrices(runs, height, depth, flip_left, generator)
    right = matrices(runs, depth, width, flip_right, generator)
    buffer, tape = torch.ones(runs, height + 1, width, dtype=torch.float64), Tape()
    out = tape.product(left, right, buffer[:, :-1])
    torch.testing.assert_close(out, left @ right)
    left.normal_(generator=generator)
    right.normal_(generator=generator)
    tape.replay()
    torch.testing.assert_close(buffer[:, :-1], left @ right)
    assert (buffer[:, -1] == 1).all()
