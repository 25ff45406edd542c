import numpy as np
import pytest
from PySide6.QtGui import QColor

from vsvm_gui.picture.theme import DARK, LIGHT
from vsvm_gui.picture.views.chart import Area, Chart, ChartAxis, Dots, Line, Words
from vsvm_gui.ui.chart_view import ChartView


def places_of(view, colour):
    image = view.grab().toImage()
    rows = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1)
    return np.argwhere(rows == QColor(colour).rgba())[:, ::-1].astype(float)


@pytest.fixture
def view(qtbot):
    view = ChartView("A chart")
    qtbot.addWidget(view)
    view.resize(400, 300)
    return view


@pytest.mark.parametrize(("log", "share"), [(False, 1 / 11), (True, 0.5)])
@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_a_dot_lies_where_its_axes_put_it(view, theme, log, share):
    dots = [Dots(np.array([[x, y]]), group) for group, (x, y) in enumerate([(1, 0), (10, 1), (100, 4)])]
    dots = tuple(Dots(each.points, each.paint, marker="circle") for each in dots)
    view.show_theme(theme)
    view.show_chart(Chart(dots, (ChartAxis("C", log), ChartAxis("Error"))))
    first, middle, last = (places_of(view, colour).mean(axis=0) for colour in theme.classes[:3])
    assert (middle - first) / (last - first) == pytest.approx([share, 0.25], abs=0.02)
    assert last[1] < first[1]


def test_a_line_beyond_the_span_does_not_cross_the_axes_or_the_legend(view):
    axes = ChartAxis("x", span=(0, 1)), ChartAxis("y", span=(0, 1))
    view.show_chart(Chart((Line(np.array([[0.5, -9], [0.5, 9]]), "alarm", 4),), axes))
    assert places_of(view, LIGHT.alarm)[:, 1].max() < 300 - 2 * view.fontMetrics().height()


def test_a_legend_shows_a_part_that_has_no_points(view):
    parts = Line(np.full((2, 2), np.nan), "alarm", 3, legend="Gaps"), Dots(np.empty((0, 2)), legend="None")
    parts += Area(np.eye(3)[:, :2], legend="A triangle"), Words((0.5, 0.5), "<b>plain</b>")
    view.show_chart(Chart(parts, (ChartAxis(""), ChartAxis(""))))
    assert places_of(view, LIGHT.alarm)[:, 1].min() > 300 - 2 * view.fontMetrics().height()
