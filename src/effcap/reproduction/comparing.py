"""One study's rebuilt tables against its published ones."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_integer_dtype, is_numeric_dtype

from effcap.evidence.record import CLAIM_COLUMNS, read_record
from effcap.evidence.tables import read_table
from effcap.pipeline.config import plan_of, study_names
from effcap.pipeline.reuse import differences
from effcap.reproduction.tolerances import (
    BOUND_FACTOR,
    CHANGED_OUTCOMES,
    ENGINES,
    SINGLE_RUN_FACTOR,
    tolerance_of,
    why_inexact,
)


@dataclass
class Comparison:
    trained: bool
    differences: list[str] = field(default_factory=list)
    tolerated: list[str] = field(default_factory=list)
    changed_verdicts: list[str] = field(default_factory=list)
    exact: bool = False
    """Nothing in the study depends on the processor, so no number may move at all."""
    why_inexact: str = ""

    @property
    def outcome(self) -> str:
        if self.differences or self.changed_verdicts:
            return "different"
        return "within tolerance" if self.tolerated else "identical"

    def add_table(self, name: str, published: pd.DataFrame, rebuilt: pd.DataFrame) -> None:
        if missing := [column for column in published if column not in rebuilt]:
            self.differences.append(f"{name}: the rebuild has no column {missing[0]}")
        elif len(published) != len(rebuilt):
            self.differences.append(f"{name}: {len(published)} rows, rebuilt {len(rebuilt)}")
        else:
            for column in published:
                self._add_column(name, published, rebuilt[column])

    def _add_column(self, name: str, published: pd.DataFrame, new: pd.Series) -> None:
        column = str(new.name)
        old = published[column]
        moved = (old.to_numpy() != new.to_numpy()) & ~(
            old.isna().to_numpy() & new.isna().to_numpy()
        )
        if not moved.any():
            return
        single_runs = self.trained and "seed" in published
        if self.exact:
            beyond, allowed = moved, "exact"
        elif all(is_numeric_dtype(side) and not is_bool_dtype(side) for side in (old, new)):
            whole = is_integer_dtype(old) and is_integer_dtype(new)
            limit, allowed = self._limit(published, column, whole=whole, single_runs=single_runs)
            with np.errstate(invalid="ignore"):
                distance = np.abs(old.to_numpy(float) - new.to_numpy(float))
            beyond = moved & ~((distance <= limit) & np.isfinite(distance))
        elif single_runs:
            allowed = f"{CHANGED_OUTCOMES:.0%} of the runs"
            beyond = moved & (moved.mean() > CHANGED_OUTCOMES)
        else:
            beyond, allowed = moved, "exact"
        row = int((beyond if beyond.any() else moved).argmax())
        more = f" and {count - 1} more" if (count := beyond.sum()) > 1 else ""
        (self.differences if beyond.any() else self.tolerated).append(
            f"{name}: {column} in row {row + 1}{more}: published {old.iloc[row]}, "
            f"rebuilt {new.iloc[row]} (tolerance: {allowed})"
        )

    def _limit(
        self, table: pd.DataFrame, column: str, *, whole: bool, single_runs: bool
    ) -> tuple[np.ndarray, str]:
        """How far each cell may move, and that in words."""
        bound = self.trained and column.endswith(("_low", "_high"))
        factor = BOUND_FACTOR if bound else SINGLE_RUN_FACTOR if single_runs else 1
        tolerance = tolerance_of(column, trained=self.trained, whole=whole).times(factor)
        limit = tolerance.absolute + tolerance.relative * table[column].abs().to_numpy()
        half = _half_interval(table, column) if self.trained else None
        if half is None:
            return limit, str(tolerance)
        width = "the width" if bound else "half the width"
        return np.fmax(limit, factor * half), f"{tolerance}, or {width} of its interval"

    def add_claims(self, name: str, published: pd.DataFrame, rebuilt: pd.DataFrame) -> None:
        old, new = (claims.set_index("claim") for claims in (published, rebuilt))
        for claim, verdict in old.verdict.items():
            now = new.verdict.get(claim, "missing")
            if (
                now != verdict
                and (text := f"{claim}: {verdict} → {now}") not in self.changed_verdicts
            ):
                self.changed_verdicts.append(text)
        numbers = {"estimate": float, "ci_low": float, "ci_high": float, "n_seeds": float}
        names = {"ci_low": "estimate_low", "ci_high": "estimate_high"}
        sides = (side.reindex(old.index)[list(numbers)].astype(numbers) for side in (old, new))
        self.add_table(name, *(side.rename(columns=names) for side in sides))


def _half_interval(table: pd.DataFrame, column: str) -> np.ndarray | None:
    stem = re.sub("_(low|high|mean|std)$", "", column)
    if f"{stem}_low" not in table or f"{stem}_high" not in table:
        return None
    low, high = (pd.to_numeric(table[f"{stem}_{end}"], errors="coerce") for end in ("low", "high"))
    return (high - low).to_numpy() / 2


def _as_row(numbers: dict[str, Any]) -> pd.DataFrame:
    """A list's items get a column each."""
    spread = {k: dict(enumerate(v)) if isinstance(v, list) else v for k, v in numbers.items()}
    return pd.json_normalize(spread)


def compare(study: str, published: Path, rebuilt: Path) -> Comparison:
    """Both folders hold `tables/<study>/`, and the published one a `claims.csv`."""
    old_folder, new_folder = (folder / "tables" / study for folder in (published, rebuilt))
    old, new = read_record(old_folder), read_record(new_folder)
    runs = [run for record in (old, new) for run in record["provenance"]["runs"]]
    libraries = {name for run in runs for name in run["versions"]}
    own = plan_of(study).STUDY.rounding if study in study_names() else ""
    reason = why_inexact(libraries, own)
    result = Comparison(bool(libraries & ENGINES), exact=not reason, why_inexact=reason)
    for path, now, value in differences(new["settings"], old["settings"]):
        result.differences.append(f"the setting {'.'.join(path)}: published {value}, rebuilt {now}")
    for name in (f"{table}.csv" for table in old["tables"]):
        try:
            result.add_table(name, read_table(old_folder / name), read_table(new_folder / name))
        except (OSError, ValueError) as error:
            result.differences.append(f"{name} cannot be read: {error}")
    result.add_table("numbers", _as_row(old["numbers"]), _as_row(new["numbers"]))
    was, now = (pd.DataFrame(record["claims"], columns=CLAIM_COLUMNS) for record in (old, new))
    result.add_claims("claims", was, now)
    try:
        ledger = read_table(published / "claims.csv")
        result.add_claims("claims.csv", ledger[ledger["study"] == study], now)
    except (OSError, ValueError, LookupError, AttributeError) as error:
        result.differences.append(f"claims.csv cannot be read: {error}")
    return result
