import numpy as np
import pytest

from tests.export.figure_scenes import pixels, words_in
from vsvm_gui.export.figure import prepare_chart, render_chart
from vsvm_gui.picture.theme import LIGHT
from vsvm_gui.picture.views.chart import Area, Chart, ChartAxis, Dots, HeatMap, Line, Table, Words
from vsvm_gui.scene.figure import FigureSettings
from vsvm_gui.solvers.monitor import unmonitored

SMALL = FigureSettings(width_mm=85, dpi=72)
SQUARE = np.array([(0, 0), (2, 0), (2, 1), (0, 1.0)])


def test_a_drawing_has_equal_scales_and_no_frame():
    parts = (Area(SQUARE, legend="Z"), Line(SQUARE), Dots(SQUARE, 1, legend="_b"), Words((1, 0.5), "$z$"))
    chart = Chart(parts, caption="Said")
    assert set(words_in(render_chart(chart, SMALL, "svg"))) - {""} == {"Z", "_b", "$z$", "Said"}
    (ax,) = prepare_chart(chart, SMALL, "png", unmonitored).page.axes
    assert np.ptp(ax.transData.transform(SQUARE), axis=0) @ (1, -2) == pytest.approx(0, abs=0.01)


def test_a_heat_map_has_each_value_in_its_cell():
    heat = HeatMap(
        np.array([1, 10, 100.0]), np.array([1, 2.0]), np.array([(0, 1, np.nan), (2, 3, 4)]), "Error"
    )
    chart = Chart((heat,), (ChartAxis("C", log=True), ChartAxis("degree")))
    page, image = (
        prepare_chart(chart, SMALL, "png", unmonitored).page,
        pixels(render_chart(chart, SMALL, "png")),
    )
    assert [bar.get_ylabel() for bar in page.axes[0].child_axes] == ["Error"]
    for place, colour in (((1, 1), LIGHT.shade(0)), ((10, 2), LIGHT.shade(0.75)), ((100, 1), (1, 1, 1))):
        x, y = page.axes[0].transData.transform(place).astype(int)
        assert image[-y, x] == pytest.approx(255 * np.array(colour[:3]), abs=1)


def test_a_table_counts_the_columns_that_find_no_room():
    chart = Chart((Table(tuple(f"column {n}" for n in range(12)), (tuple("abcdefghijkl"),)),))
    assert {"column 11", "l"} <= set(words_in(render_chart(chart, FigureSettings(width_mm=250), "svg")))
    said = words_in(render_chart(chart, SMALL, "svg"))
    assert f"{12 - sum(word.startswith('column') for word in said)} more columns need a wider figure." in said
