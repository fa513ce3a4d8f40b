"""What `effcap verify` puts down to rounding, and what it does not."""

import pandas as pd
import pytest

from effcap.reproduction.comparing import Comparison


@pytest.mark.parametrize(
    ("column", "published", "rebuilt", "trained", "outcome"),
    [
        ("fitted", 1, 1, True, "identical"),
        ("fitted", 1, 2, True, "within tolerance"),
        ("fitted", 1, 5, True, "different"),
        ("limited", 0, 1, True, "within tolerance"),
        ("fitted_share", 0.2, 0.4, True, "different"),
        ("parameters", 100, 101, True, "different"),
        ("fitted", 1, 2, False, "different"),
        ("test_error", 0.10, 0.12, True, "within tolerance"),
        ("test_error", 0.10, 0.12, False, "different"),
        ("test_error", 0.10, float("nan"), True, "different"),
    ],
)
def test_a_move_is_judged_by_its_quantity(column, published, rebuilt, trained, outcome):
    comparison = Comparison(trained)
    sides = (pd.DataFrame({column: [value]}) for value in (published, rebuilt))
    comparison.add_table("table.csv", *sides)
    assert comparison.outcome == outcome
