import numpy as np
import pytest
from matplotlib.transforms import Bbox

from vsvm_gui.export.hatching import hatch_lines
from vsvm_gui.export.lettering import printable, text_width, wrapped
from vsvm_gui.export.ticks import tick_choices


def test_ticks_are_round_with_equal_decimals():
    assert tick_choices((-1, 1))[0].labels == ("−1.0", "−0.5", "0.0", "0.5", "1.0")
    assert tick_choices((0, 2.5e9))[0].labels[:3] == ("0", "5e8", "1e9")


def test_every_span_has_ticks_that_read_as_their_values():
    random = np.random.default_rng(0)
    for _ in range(500):
        low = random.normal() * 10.0 ** random.integers(-80, 80)
        high = low + abs(low) * 10 ** random.uniform(-11.5, 2)
        choices = tick_choices((low, high))
        assert choices
        for ticks in choices:
            assert tuple(float(label.replace("−", "-")) for label in ticks.labels) == ticks.values
            assert low <= ticks.values[0] < ticks.values[-1] <= high


@pytest.mark.parametrize("degrees", [0, 45, 90, 135])
def test_hatch_lines_fill_their_box_at_the_spacing_asked(degrees):
    lines = hatch_lines(Bbox.from_bounds(10, 20, 300, 100), degrees, 2.0)
    steps = lines[:, 1] - lines[:, 0]
    assert np.degrees(np.arctan2(steps[:, 1], steps[:, 0])) == pytest.approx(degrees)
    assert np.hypot(*steps.T).sum() * 2.0 == pytest.approx(300 * 100, rel=0.01)
    assert (np.abs(lines - (160, 70)) <= (150.001, 50.001)).all()


def test_text_wraps_at_spaces_and_marks_what_it_leaves_out():
    assert wrapped("one two three", 10, text_width("one two", 10) + 1) == "one two\nthree"
    cut = wrapped("x" * 500, 10, 60, most_lines=2)
    assert cut.count("\n") == 1
    assert cut.endswith("…")
    assert text_width(cut, 10) <= 60


def test_letters_that_no_font_has_are_marked():
    assert printable("γ\t\U0010fffd") == "γ \N{REPLACEMENT CHARACTER}"
