"""Printing results that hold users' text."""

import re
import sys

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def print_fields(title: str, fields: list[tuple[str, list[str]]]) -> None:
    """A title, then labelled lines. Users' text can neither steer nor crash the terminal."""
    width = max(len(label) for label, _ in fields)
    lines = [title]
    for label, values in fields:
        lines += [f"  {'' if at else label:{width}}  {value}" for at, value in enumerate(values)]
    text = "\n".join(_CONTROL.sub(lambda match: repr(match[0])[1:-1], line) for line in lines)
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding))
