"""Cells that name a category."""

import math
import unicodedata
from dataclasses import dataclass

import numpy as np

from effcap.readers.numbers import MISSING, distinct, readings
from effcap.readers.table import Table

_NO_CATEGORY = MISSING | {"NaN", "nan", "NaT"}


@dataclass(frozen=True)
class Categories:
    labels: list[str]
    """Sorted, in the file's own spelling."""
    codes: np.ndarray
    """Each row's index among the labels, or −1 where the cell is missing."""
    notes: list[str]


def spelling_key(cell: str, decimal: str | None = ".") -> str:
    """Equal for one label typed in two ways, such as `Red.` and `red`, or 5 and 5.0."""
    if (number := _number(cell, decimal)) is not None:
        return repr(number)
    return unicodedata.normalize("NFKC", cell).casefold().rstrip(".")


def read_categories(table: Table, name: str) -> Categories:
    words, codes = distinct(table.columns[name])
    counts = dict(zip(words, np.bincount(codes).tolist(), strict=True))
    commonest: dict[str, str] = {}
    label_of, notes = {}, []
    for word in sorted(counts.keys() - _NO_CATEGORY, key=lambda word: (-counts[word], word)):
        usual = commonest.setdefault(spelling_key(word, table.decimal), word)
        # `a` and `A` may be two classes, so only a rare spelling is taken for a slip.
        is_slip = 10 * counts[word] <= counts[usual] or _number(word, table.decimal) is not None
        label_of[word] = usual if is_slip else word
        if usual != word:
            outcome = "read as" if is_slip else "kept apart from"
            notes.append(f"In {name!r}, {word!r} is {outcome} {usual!r}.")

    def order(label: str) -> tuple[float, str]:
        number = _number(label, table.decimal)
        return math.inf if number is None else number, label

    labels = sorted(set(label_of.values()), key=order)
    index = {label: code for code, label in enumerate(labels)}
    recoded = np.array([index[label_of[word]] if word in label_of else -1 for word in words])
    return Categories(labels, recoded[codes], notes[:5])


def _number(cell: str, decimal: str | None) -> float | None:
    """Codes with a leading zero, and those too long for a float, are text."""
    if len(cell) > 15 or (cell[:1] == "0" and cell[1:2].isdigit()):
        return None
    marks = readings(cell)
    number = marks.get(decimal or ".", next(iter(marks.values()), math.nan))
    return number if math.isfinite(number) else None
