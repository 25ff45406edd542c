import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from vsvm_gui.export.drawing.axes import set_ticks
from vsvm_gui.export.drawing.hatching import hatch_lines
from vsvm_gui.export.drawing.plot import PlotAxis
from vsvm_gui.export.house_style import house_style
from vsvm_gui.export.text.style import TextStyle


def ticks(plan, ax=None, length=200):
    ax = ax or Figure().subplots()
    ax.set(xscale="log" if plan.log else "linear", xlim=plan.span)
    with house_style():
        set_ticks(ax.xaxis, plan, length, TextStyle(7))
        places = [place for place in ax.get_xticks() if plan.span[0] <= place <= plan.span[1]]
        return dict(zip(ax.xaxis.get_major_formatter().format_ticks(places), places, strict=True))


def test_ticks_are_round_with_equal_decimals():
    assert list(ticks(PlotAxis("", (-1, 1)))) == ["−1.0", "−0.5", "0.0", "0.5", "1.0"]
    assert list(ticks(PlotAxis("", (0, 2.5e9))))[:3] == ["0", "5e8", "1e9"]


def test_logarithmic_and_date_axes():
    assert list(ticks(PlotAxis("", (0.008, 150), log=True))) == ["0.01", "0.1", "1", "10", "100"]
    assert list(ticks(PlotAxis("", (0.9, 25), log=True))) == ["1", "2", "5", "10", "20"]
    assert ticks(PlotAxis("", (18200, 19800), dates=True))["2021"] == 18628


def test_every_span_has_ticks_that_read_as_their_values():
    random, ax = np.random.default_rng(0), Figure().subplots()
    for _ in range(60):
        low = random.normal() * 10.0 ** random.choice([random.integers(-80, 80), random.integers(-4, 7)])
        width = abs(low) * 10 ** random.uniform(-11.5, 2)
        found = ticks(PlotAxis("", (low, low + width)), ax)
        assert len(found) >= 2
        for label, place in found.items():
            assert abs(float(label.replace("−", "-")) - place) < width / 50


@pytest.mark.parametrize("degrees", [0, 45, 90, 135])
def test_hatch_lines_fill_their_box_at_the_spacing_asked(degrees):
    lines = hatch_lines(Bbox.from_bounds(10, 20, 300, 100), degrees, 2.0)
    steps = lines[:, 1] - lines[:, 0]
    assert np.degrees(np.arctan2(steps[:, 1], steps[:, 0])) == pytest.approx(degrees)
    assert np.hypot(*steps.T).sum() * 2.0 == pytest.approx(300 * 100, rel=0.01)
    assert (np.abs(lines - (160, 70)) <= (150.001, 50.001)).all()
