"""A user's table (CSV, TSV, JSON, xlsx or Parquet) as features and a target."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from effcap.data import encoding as encoder
from effcap.data.features import Dropped, Feature, read_feature
from effcap.data.reading import Reading, duplicate_groups
from effcap.data.source import Source
from effcap.data.target import read_target
from effcap.errors import InputError
from effcap.readers.any_table import read_table
from effcap.readers.table import Dialect, Table, listed


def load(
    *,
    path: str,
    target: str | int,
    task: str | None = None,
    drop: Sequence[str] = (),
    keep: Sequence[str] = (),
    categorical: Sequence[str] = (),
    missing: Sequence[str] = (),
    encoding: str | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    sheet: str | None = None,
) -> Source:
    """Categories become indicators and missing numbers NaN; nothing is imputed or scaled.

    The arguments are the options of `effcap inspect`. `data.encoding.encode` repeats the
    reading on new rows.
    """
    dialect = Dialect(
        encoding=encoding, delimiter=delimiter, decimal=decimal, header=header, sheet=sheet
    )
    table = open_table(Path(path).expanduser(), target, dialect)
    return read(
        table,
        target=target,
        task=task,
        drop=drop,
        keep=keep,
        categorical=categorical,
        missing=missing,
    ).source


def open_table(path: Path, target: str | int, dialect: Dialect) -> Table:
    """Columns named by numbers, such as wavelengths, look like data until the target is named."""
    table = read_table(path, dialect)
    if table.has_header or dialect.header is False or str(target).lstrip("-").isdigit():
        return table
    for cells in table.columns.values():
        if cells[0].casefold() == str(target).casefold() and (cells == cells[0]).sum() == 1:
            return read_table(path, replace(dialect, header=True))
    return table


def read(
    table: Table,
    *,
    target: str | int,
    task: str | None = None,
    drop: Sequence[str] = (),
    keep: Sequence[str] = (),
    categorical: Sequence[str] = (),
    missing: Sequence[str] = (),
) -> Reading:
    target = table.find(target)
    unwanted, kept, named = ({table.find(n) for n in names} for names in (drop, keep, categorical))
    table = encoder.without_values(table, missing)
    labels = read_target(table, target, task)
    if not labels.known.all():
        columns = {name: cells[labels.known] for name, cells in table.columns.items()}
        table = replace(table, columns=columns, lines=table.lines[labels.known])

    features: dict[str, Feature] = {}
    dropped: dict[str, str] = {}
    for name in table.columns:
        if name in unwanted and name != target:
            dropped[name] = "as asked"
        elif name != target:
            match read_feature(table, name, keep=name in kept, categorical=name in named):
                case Dropped(reason):
                    dropped[name] = reason
                case feature:
                    features[name] = feature
    if not features:
        reasons = listed([f"{name}: {reason}" for name, reason in dropped.items()])
        raise InputError(
            f"{table.origin} has no usable column beside the target {target!r}."
            + (f" Dropped were {reasons}; --keep overrides that." if dropped else "")
        )

    x = encoder.stack(table.origin, features)
    source = Source(
        x=x,
        y=labels.y,
        classes=labels.classes,
        features=encoder.names_of(features),
        groups=duplicate_groups(x),
        encoding=encoder.describe(table, target, features, missing),
    )
    notes = (*table.notes, *labels.notes, *(note for f in features.values() for note in f.notes))
    used = {name: _kind_of(feature) for name, feature in features.items()}
    return Reading(source, target, used, dropped, notes)


def _kind_of(feature: Feature) -> str:
    if feature.categories is None:
        kind, missing = "numbers", np.isnan(feature.values).sum()
    else:
        kind = f"{len(feature.categories):,} categories ({listed(feature.categories, most=4)})"
        missing = (feature.values < 0).sum()
    return f"{kind}, {missing:,} missing" if missing else kind
