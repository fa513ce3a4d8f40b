"""What a study's `summary.py` receives, and what it returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from effcap.evidence.checks import Check
from effcap.evidence.claims import Claim

Labels = Mapping[str, Any]


@dataclass(frozen=True)
class Runs:
    """The stored results of a study's tasks, by rising seed and then in the order of its plan."""

    tables: Sequence[tuple[Labels, Mapping[str, Sequence[Mapping[str, list[Any]]]]]]
    files: Sequence[tuple[Labels, Mapping[str, bytes]]] = ()

    def table(self, name: str) -> pd.DataFrame:
        """All tasks' rows of that table, after their `seed` and labels; empty if there are none."""
        columns: dict[str, list[Any]] = {}
        total = 0
        for labels, tables in self.tables:
            for block in tables.get(name, ()):
                rows = len(next(iter(block.values())))
                for column, cells in (
                    {k: [v] * rows for k, v in labels.items()} | {**block}
                ).items():
                    filled = columns.setdefault(column, [])
                    filled += [None] * (total - len(filled)) + cells
                total += rows
        return pd.DataFrame({k: v + [None] * (total - len(v)) for k, v in columns.items()})

    def file(self, name: str, **labels: Any) -> bytes:
        """That file of the one task with these labels."""
        (content,) = (
            files[name]
            for own, files in self.files
            if name in files and labels.items() <= own.items()
        )
        return content


@dataclass(frozen=True)
class Summary:
    tables: Mapping[str, pd.DataFrame]
    claims: Sequence[Claim] = ()
    numbers: Mapping[str, Any] = field(default_factory=dict)
    """Single numbers or words that the paper's text quotes."""
    checks: Sequence[Check] = ()
    files: Mapping[str, bytes] = field(default_factory=dict)
    timings: pd.DataFrame | None = None
    """Kept apart from the tables, which are compared. By default, each task's seconds."""


def run_counts(runs: pd.DataFrame) -> dict[str, int]:
    """The numbers `runs` and `diverged`, from a table with a row and a `status` for each run."""
    return {"runs": len(runs), "diverged": int((runs.status == "diverged").sum())}


def diverged_by(runs: pd.DataFrame, by: Sequence[str]) -> pd.Series:
    """The column `diverged`, to join to a table with a row for each combination of `by`."""
    return runs.assign(diverged=runs.status == "diverged").groupby(list(by)).diverged.sum()
