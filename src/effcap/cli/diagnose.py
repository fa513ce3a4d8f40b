"""`effcap diagnose`: what a training log says about its model."""

import argparse
import json
import math
from pathlib import Path
from typing import Any

from effcap.cli.dialect_options import add_dialect_options, dialect_of
from effcap.cli.printing import print_fields
from effcap.errors import InputError
from effcap.measures.diagnosis import Diagnosis, diagnose
from effcap.readers.curve import Curve, Series
from effcap.readers.logs import read_logs
from effcap.readers.table import Dialect

_PLOT_SUFFIXES = (".png", ".pdf", ".svg")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="training logs")
    parser.add_argument("--json", action="store_true", help="print a list with one object a run")
    parser.add_argument("--plot", type=Path, metavar="OUT.png", help="draw the curves")
    for option, loss in (("--train", "training"), ("--val", "validation")):
        parser.add_argument(
            option,
            action="append",
            default=[],
            metavar="COLUMN",
            help=f"the {loss} loss: a column (repeat to add several up), or a FILE of one curve",
        )
    parser.add_argument("--x", metavar="COLUMN", help="the column that counts epochs or steps")
    add_dialect_options(parser)


def run(options: argparse.Namespace) -> int:
    if options.plot and options.plot.suffix.lower() not in _PLOT_SUFFIXES:
        raise InputError(f"--plot needs a name that ends in {', '.join(_PLOT_SUFFIXES)}.")
    curves = read_logs(
        options.files,
        train=options.train,
        val=options.val,
        x=options.x,
        dialect=Dialect(**dialect_of(options)),
    )
    runs = [(curve, _diagnose(curve)) for curve in curves]
    if options.json:
        print(json.dumps([_as_json(*run) for run in runs], indent=1, allow_nan=False))
    else:
        for at, (curve, diagnosis) in enumerate(runs):
            if at:
                print()
            _print(curve, diagnosis)
    if options.plot:
        from effcap.plots.diagnosis import save_curves  # matplotlib is slow to import

        save_curves(runs, options.plot)
    return 0


def _diagnose(curve: Curve) -> Diagnosis:
    train, val = curve.train, curve.val
    return diagnose(train.loss, val.loss, train_at=train.at, val_at=val.at, unit=curve.unit)


def _as_json(curve: Curve, diagnosis: Diagnosis) -> dict[str, Any]:
    best_at = diagnosis.best_at
    return {
        "run": curve.run,
        "points": len(curve.val or curve.train),
        "best_at": int(best_at) if best_at is not None and best_at.is_integer() else best_at,
        "best_val_loss": diagnosis.best_val_loss,
        "final_train_loss": _final(curve.train),
        "final_val_loss": _final(curve.val),
        "verdict": diagnosis.verdict,
        "advice": diagnosis.advice,
        "remedy": diagnosis.remedy,
        "evidence": diagnosis.evidence,
        "unit": curve.unit,
        "columns": {"x": curve.axis, "train": curve.train.columns, "val": curve.val.columns},
        "notes": curve.notes,
    }


def _final(series: Series) -> float | None:
    """JSON has no NaN, so a diverged loss is null like a missing one."""
    return float(series.loss[-1]) if series and math.isfinite(series.loss[-1]) else None


def _print(curve: Curve, diagnosis: Diagnosis) -> None:
    sides = {"training": curve.train, "validation": curve.val}
    logged = {name: series for name, series in sides.items() if series}
    best = []
    if diagnosis.best_at is not None:
        place = f"{curve.unit} {diagnosis.best_at:.12g}"
        best = [f"validation loss {diagnosis.best_val_loss:.4g} at {place}"]
    columns = [f"{name} loss: {' + '.join(series.columns)}" for name, series in logged.items()]
    columns.append(f"{curve.unit}: {curve.axis or 'counted from 1'}")
    print_fields(
        f"{curve.run}: {diagnosis.verdict}",
        [
            ("Evidence", list(diagnosis.evidence)),
            ("Best", best),
            ("Final", [", ".join(f"{name} loss {s.loss[-1]:.4g}" for name, s in logged.items())]),
            ("Advice", [diagnosis.advice]),
            ("Points", [f"{len(curve.val or curve.train):,}"]),
            ("Columns", ["; ".join(columns)]),
            ("Notes", list(curve.notes)),
        ],
    )
