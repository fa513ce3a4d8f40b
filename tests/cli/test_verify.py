"""What `effcap verify` puts down to rounding, and what it does not."""

import json
import shutil

import pandas as pd
import pytest

from effcap.reproduction.comparing import Comparison, compare
from effcap.reproduction.tolerances import why_inexact
from effcap.template import template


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


def test_an_exact_study_may_not_move_in_its_last_digit():
    comparison = Comparison(trained=True, exact=True)
    sides = (pd.DataFrame({"test_error": [value]}) for value in (0.12345678, 0.12345679))
    comparison.add_table("table.csv", *sides)
    assert comparison.outcome == "different"


@pytest.mark.parametrize(
    ("libraries", "own", "reason"),
    [
        ({"numpy", "llvmlite"}, "", ""),
        ({"numpy", "llvmlite"}, "least squares", "it computes least squares with NumPy"),
        ({"numpy", "llvmlite", "torch"}, "", "some of its tasks compute with torch"),
        ({"numpy"}, "", "it computes with NumPy's linear algebra"),
    ],
)
def test_only_compiled_runs_without_other_arithmetic_are_exact(libraries, own, reason):
    assert why_inexact(libraries, own) == reason


def test_a_changed_setting_is_named_without_the_rest_of_its_block(tmp_path):
    published = template() / "results/published/default"
    rebuilt = shutil.copytree(published / "tables/storage", tmp_path / "tables/storage")
    record = json.loads((rebuilt / "summary.json").read_text())
    rows = record["settings"]["real"]["val_rows"]
    record["settings"]["real"]["val_rows"] = 7
    (rebuilt / "summary.json").write_text(json.dumps(record))
    shutil.copy(published / "claims.csv", tmp_path)
    assert compare("storage", published, tmp_path).differences == [
        f"the setting real.val_rows: published {rows}, rebuilt 7"
    ]
