"""Users' words reach a figure as they were written."""

import io
from xml.etree import ElementTree

import matplotlib as mpl
import pytest
from matplotlib.figure import Figure

from effcap.plots.text import any_script, literal


@pytest.mark.filterwarnings("error")  # matplotlib warns of each letter that no font has
@pytest.mark.parametrize("text", ["$a_b$", r"\$5 or $6", "_leading", '#import "x"', "é 中 ガ 한"])
def test_a_legend_shows_the_very_text(text):
    svg = io.BytesIO()
    with any_script(), mpl.rc_context({"svg.fonttype": "none"}):
        axes = Figure().add_subplot()
        axes.plot([0, 1], label=literal(text))
        axes.legend()
        axes.figure.savefig(io.BytesIO(), format="png", dpi=20)
        axes.figure.savefig(svg, format="svg")
    shown = ElementTree.fromstring(svg.getvalue()).itertext()
    assert text in [words.lstrip("\u200b") for words in shown]
