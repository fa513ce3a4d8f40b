"""Capacities by procedure, the check against Cover's theorem, and the claims."""

import numpy as np
import pandas as pd

from effcap.evidence.checks import Check
from effcap.evidence.claims import Claim, everywhere, judge
from effcap.evidence.intervals import over_seeds
from effcap.evidence.summary import Runs, Summary, diverged_by
from effcap.studies.effective_capacity.plan import Settings
from effcap.studies.effective_capacity.prediction import (
    CONDITION,
    WIDTHS,
    prediction_claims,
    predictions,
)
from effcap.studies.effective_capacity.scale import (
    capacity_table,
    geometric,
    log_capacities,
    same_network,
)

POINT = ["knob", "setting", "width", "parameters"]
COVER_TOLERANCE = 0.1


def summarize(runs: Runs, settings: Settings) -> Summary:
    found, cover, labels = (runs.table(name) for name in ("searches", "cover", "labels"))
    searches, tuned = found[found.tuned.isna()].astype({"width": int}), found[found.tuned.notna()]
    capacity = capacity_table(searches, POINT)
    sweeps = runs.table("sweeps")
    predicted = predictions(sweeps, searches, settings)
    peaks = geometric(predicted, ["held_out", *CONDITION], WIDTHS)
    curve = [*CONDITION, "width"]
    width = settings.reference.width
    tested = peaks[peaks.held_out]
    equals = same_network(capacity, width)
    return Summary(
        tables={
            "searches": searches[[*POINT, "seed", "capacity", "limit"]].sort_values(
                [*POINT, "seed"]
            ),
            "capacity": capacity,
            "tuned": capacity_table(tuned, ["tuned"]),
            "sweeps": over_seeds(sweeps, curve, ["train_error", "test_error"]).join(
                diverged_by(sweeps, curve), on=curve
            ),
            "peaks": peaks,
            "published": beside_cover(cover),
        },
        claims=[
            *capacity_claims(same_network(searches, width), tuned, labels, settings),
            *prediction_claims(predicted, settings.peak.tolerance),
        ],
        checks=cover_checks(cover),
        numbers={
            "parameters": settings.reference.parameters(width),
            "reference_capacity": equals.capacity[equals.knob == "none"].item(),
            "procedures": len(equals),
            "lowest_capacity": equals.capacity.min(),
            "highest_capacity": equals.capacity.max(),
            "spread": equals.capacity.max() / equals.capacity.min(),
            **{
                f"{name}_miss": np.exp(
                    np.log(tested[f"{name}_width"] / tested.peak_width).abs().max(skipna=False)
                )
                for name in ("capacity", "parameters")
            },
            "searches": len(found) + len(labels),
            "limited": (pd.concat([found.limit, labels.limit]) != "none").sum(),
            "capacity_per_row": np.exp(np.log(predicted.capacity_per_row).mean(skipna=False)),
        },
    )


def capacity_claims(
    equals: pd.DataFrame, tuned: pd.DataFrame, labels: pd.DataFrame, settings: Settings
) -> list[Claim]:
    procedures = log_capacities(equals, ["knob", "setting"])
    changes = procedures.sub(procedures.pop(("none", "reference")), axis=0)
    rules, tasks = log_capacities(tuned, "tuned"), log_capacities(labels, "labels")
    reach = np.log2(settings.tolerance)
    return [
        everywhere(
            "parameters_determine_capacity",
            f"One network has the same capacity, to a factor {settings.tolerance:g}, however it is "
            f"trained (log₂ of capacity over the reference's within ±{reach:.2g})",
            changes,
            above=-reach,
            below=reach,
        ),
        judge(
            "feedback_alignment_costs_capacity",
            "Feedback alignment fits fewer random labels than backpropagation, each at its best "
            "rate (log₂ of FA's capacity over BP's < 0)",
            rules.fa - rules.bp,
            below=0,
        ),
        judge(
            "real_labels_are_easier",
            "A procedure fits more rows with noisy real labels than with random ones "
            "(log₂ of the two capacities' ratio > 0)",
            tasks["real"] - tasks["random"],
            above=0,
        ),
    ]


def cover_checks(cover: pd.DataFrame) -> list[Check]:
    """The most separable rows have mean and variance 2d, so a few labelings get more room."""
    return [
        Check(
            f"cover_{dimension}",
            f"a linear classifier in {dimension} dimensions fits {2 * dimension} rows on average",
            abs(rows.capacity.mean() / (2 * dimension) - 1),
            max(COVER_TOLERANCE, 4 / np.sqrt(2 * dimension * len(rows))),
        )
        for dimension, rows in cover.groupby("dimension")
    ]


def beside_cover(cover: pd.DataFrame) -> pd.DataFrame:
    means = over_seeds(cover, ["dimension"], ["capacity"])
    return pd.DataFrame(
        {
            "quantity": [f"Capacity of a linear classifier, d = {d}" for d in means.dimension],
            "ours": means.capacity,
            "ci_low": means.capacity_low,
            "ci_high": means.capacity_high,
            "published": 2 * means.dimension,
            "source": "cover1965",
        }
    )
