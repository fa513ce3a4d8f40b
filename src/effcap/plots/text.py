"""Showing a user's own words in a figure exactly as they were written."""

import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import matplotlib as mpl
import noto_cjk_sans_jp_regular
from matplotlib import font_manager

_ZERO_WIDTH_SPACE = "\u200b"


@cache
def fallback_family() -> str:
    """The name of a font for Chinese, Japanese and Korean, once matplotlib knows it."""
    file = Path(noto_cjk_sans_jp_regular.__file__).with_name(noto_cjk_sans_jp_regular.FONT_FILE)
    font_manager.fontManager.addfont(file)
    return font_manager.get_font(file).family_name


def literal(text: str) -> str:
    """`text` for a title, tick or legend: never mathematics, and never hidden for a leading `_`."""
    shown = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    shown = unicodedata.normalize("NFC", shown).replace("$", r"\$")
    return _ZERO_WIDTH_SPACE + shown if shown.startswith("_") else shown


@contextmanager
def any_script() -> Iterator[None]:
    """Enter after the style: figures made inside fall back on fonts with more letters."""
    families: Sequence[str] = mpl.rcParams["font.family"]
    with mpl.rc_context({"font.family": [*families, "DejaVu Sans", fallback_family()]}):
        yield
