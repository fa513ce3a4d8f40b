"""The options that say how a user's file is written."""

import argparse
from typing import Any


def add_dialect_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("how the file is written (worked out unless given)")
    group.add_argument("--encoding", metavar="NAME", help="such as cp1251 or shift_jis")
    group.add_argument("--delimiter", metavar="CHARACTER", help=r"such as ';', or '\t' for a tab")
    group.add_argument("--decimal", choices=[".", ","], metavar="MARK", help="'.' or ','")
    group.add_argument(
        "--header", action=argparse.BooleanOptionalAction, help="whether the columns have names"
    )
    group.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")


def dialect_of(options: argparse.Namespace) -> dict[str, Any]:
    """The options that were given, as arguments of `Dialect` and of `data.table.load`."""
    names = ("encoding", "delimiter", "decimal", "header", "sheet")
    given = {name: value for name in names if (value := getattr(options, name)) is not None}
    if given.get("delimiter") == r"\t":
        given["delimiter"] = "\t"
    return given
