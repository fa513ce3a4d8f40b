"""The options that name a user's data set, and reading it as they say."""

import argparse
import importlib
from pathlib import Path
from typing import Any

from effcap.cli.dialect_options import add_dialect_options, dialect_of
from effcap.data import npz, table
from effcap.data.formats import format_of
from effcap.data.reading import Reading
from effcap.data.target import TASKS
from effcap.errors import InputError
from effcap.pipeline.catalog import unfit_options
from effcap.readers.any_table import read_table
from effcap.readers.table import Dialect, listed

_COLUMN_OPTIONS = {
    "drop": ("COLUMN", "leave this column out"),
    "keep": ("COLUMN", "use this column, though it looks like an identifier or free text"),
    "categorical": ("COLUMN", "read this column's numbers as categories"),
    "missing": ("VALUE", "another way in which the file writes a missing cell, such as -999"),
}


def add_data_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a table, NPZ or folder of images")
    parser.add_argument("--target", metavar="COLUMN", help="a name, or a position (-1 is the last)")
    parser.add_argument("--task", choices=TASKS, help="worked out from the target unless given")
    parser.add_argument("--size", type=int, metavar="PIXELS", help="scale a folder's images")
    group = parser.add_argument_group("a table's columns (each option can be repeated)")
    for name, (metavar, summary) in _COLUMN_OPTIONS.items():
        group.add_argument(f"--{name}", action="append", metavar=metavar, help=summary)
    add_dialect_options(parser)


def loader_arguments(options: argparse.Namespace) -> dict[str, Any]:
    """The arguments beside `path` for the `load` of the module that `format_of` names."""
    kind = format_of(options.file)
    names = ("target", "task", "size", *_COLUMN_OPTIONS)
    given = {name: value for name in names if (value := getattr(options, name)) is not None}
    given |= dialect_of(options)
    if kind == "table" and "target" not in given:
        columns = list(read_table(options.file, Dialect(**dialect_of(options))).columns)
        raise InputError(f"Name the column to predict with --target: {listed(columns)}.")
    if kind not in ("table", "npz"):  # images carry their own labels
        given.pop("target", None)
        if given.get("task") == "classification":
            del given["task"]
    if unused := unfit_options(kind, given):
        raise InputError(
            f"--{unused[0]} does not apply to {options.file}, which is read as {kind}."
        )
    return given


def read_data(path: Path, arguments: dict[str, Any]) -> Reading:
    kind = format_of(path)
    if kind == "table":
        written = {name: arguments[name] for name in arguments.keys() & vars(Dialect()).keys()}
        opened = table.open_table(path, arguments["target"], Dialect(**written))
        return table.read(opened, **{name: arguments[name] for name in arguments.keys() - written})
    if kind == "npz":
        return npz.read(path, **arguments)
    module = importlib.import_module(f"effcap.data.{kind}")
    if kind == "image_folder":
        return module.read(path, **arguments)
    return Reading(module.load(path=str(path)))
