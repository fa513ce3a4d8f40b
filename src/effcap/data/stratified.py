"""Splitting a user's data so that every part has its share of each class."""

import numpy as np

from effcap.data.chronological import cut_in_time
from effcap.data.source import Source
from effcap.errors import InputError
from effcap.streams import stream

FEWEST_ROWS = 20
FEWEST_GROUPS = 5
TARGET_BANDS = 4  # a numeric target is stratified by its quartiles


def stratified_rows(
    source: Source,
    seed: int,
    *,
    test_seed: int,
    val_share: float,
    test_share: float,
    most_rows: int,
    most_values: int,
) -> dict[str, np.ndarray]:
    """The rows of `train`, `val` and `test`. The test rows depend on `test_seed` alone.

    Groups stay together, and the data's own test set is used if it has one. A class goes to
    training first, then to validation, then to testing. The first rows of a part are stratified
    too, so the caps on training rows and on their numbers keep the balance; the other two parts
    get a quarter of that cap. Rows with times are cut by them, alike for every seed.
    """
    _check_size(source)
    if source.times is None:
        parts = _drawn(source, seed, test_seed, val_share, test_share)
    else:
        shares = {"train": 1 - val_share - test_share, "val": val_share, "test": test_share}
        parts = _in_time(source, seed, test_seed, shares)
    most = max(FEWEST_ROWS, min(most_rows, most_values // source.x[0].size))
    capped = {}
    for name, rows in parts.items():
        cap = most if name == "train" else most // 4
        if source.group_column:  # the first rows would come from few of the groups
            rows = rows[np.linspace(0, len(rows), min(cap, len(rows)), endpoint=False).astype(int)]
        capped[name] = rows[:cap]
    column = source.time_column or source.group_column
    if column and source.classes and np.ptp(source.y[capped["train"]]) == 0:
        raise InputError(
            f"Split by {column!r}, all training rows have the "
            f"class {source.classes[source.y[capped['train'][0]]]!r}. Expected two or more."
        )
    return capped


def _check_size(source: Source) -> None:
    rows = len(source.y)
    groups = (
        rows if source.groups is None else 1 + np.count_nonzero(np.diff(np.sort(source.groups)))
    )
    if source.group_column and (groups < FEWEST_GROUPS or rows < FEWEST_ROWS):
        raise InputError(
            f"{source.group_column!r} makes {groups} groups of {rows:,} rows. Expected at least "
            f"{FEWEST_GROUPS} groups and {FEWEST_ROWS} rows, so that some can be held out."
        )
    if not source.group_column and groups < FEWEST_ROWS:
        raise InputError(
            f"The data has {groups} rows with different features. Expected at least "
            f"{FEWEST_ROWS}, so that some can be held out."
        )


def _in_time(
    source: Source, seed: int, test_seed: int, shares: dict[str, float]
) -> dict[str, np.ndarray]:
    """Within a part the rows are shuffled, so that its first ones span its whole period."""
    rows = stream(test_seed, "test rows").permutation(len(source.y))
    parts = cut_in_time(source, rows, shares)
    train = stream(seed, "training rows").permutation(parts["train"])
    return parts | {"train": _interleaved(train, _strata(source))}


def _drawn(
    source: Source, seed: int, test_seed: int, val_share: float, test_share: float
) -> dict[str, np.ndarray]:
    rows = np.arange(len(source.y))
    groups = rows if source.groups is None else source.groups
    _, first, group_of = np.unique(groups, return_index=True, return_inverse=True)
    strata, pool = _strata(source)[first], np.arange(len(first))
    if source.group_column:
        strata = _strata_of_groups(source, group_of, strata)
    official = rows >= len(rows) - source.held_out
    if source.held_out:
        test = stream(test_seed, "test rows").permutation(np.unique(group_of[official]))
        pool = np.setdiff1d(pool, test)
    else:
        test, pool = _take(pool, strata, test_share, stream(test_seed, "test rows"), leave=2)
    share = val_share / (1 - test_share)
    val, train = _take(pool, strata, share, stream(seed, "validation rows"), leave=1)
    if not len(test) or not len(val):
        raise InputError(
            "No class has enough different rows to train, validate and test on. Expected at least "
            "3 in a class. If the target is a quantity, set the task to regression."
        )

    def rows_of(chosen: np.ndarray, allowed: np.ndarray) -> np.ndarray:
        place = np.full(len(first), -1)
        place[_interleaved(chosen, strata)] = np.arange(len(chosen))
        found = rows[(place[group_of] >= 0) & allowed]
        return found[np.argsort(place[group_of[found]], kind="stable")]

    return {
        "train": rows_of(train, ~official),
        "val": rows_of(val, ~official),
        "test": rows_of(test, official if source.held_out else ~official),
    }


def _strata_of_groups(source: Source, group_of: np.ndarray, first_rows: np.ndarray) -> np.ndarray:
    """A group counts for its rarest class. A few groups cannot be stratified."""
    if len(first_rows) < FEWEST_ROWS:
        return np.zeros_like(first_rows)
    if not source.classes:
        return first_rows
    rarity = np.argsort(np.argsort(-np.bincount(source.y), kind="stable"))
    rarest = np.zeros_like(first_rows)
    np.maximum.at(rarest, group_of, rarity[source.y])
    return rarest


def _strata(source: Source) -> np.ndarray:
    if source.classes:
        return source.y
    ranks = np.argsort(np.argsort(source.y[:, 0], kind="stable"))
    return ranks * TARGET_BANDS // len(ranks)


def _ranks(strata: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each item's place within its stratum, and the size of that stratum."""
    sizes, order = np.bincount(strata), np.argsort(strata, kind="stable")
    ranks = np.empty(len(strata), np.int64)
    ranks[order] = np.arange(len(strata)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    return ranks, sizes[strata]


def _take(
    pool: np.ndarray, strata: np.ndarray, share: float, rng: np.random.Generator, *, leave: int
) -> tuple[np.ndarray, np.ndarray]:
    """That share of each stratum, at least one if `leave` would be left; and the rest."""
    shuffled = rng.permutation(pool)
    ranks, sizes = _ranks(strata[shuffled])
    taken = ranks < np.minimum(np.maximum(np.round(share * sizes), 1), sizes - leave)
    return shuffled[taken], shuffled[~taken]


def _interleaved(chosen: np.ndarray, strata: np.ndarray) -> np.ndarray:
    ranks, sizes = _ranks(strata[chosen])
    return chosen[np.argsort(ranks / sizes, kind="stable")]
