import numpy as np
import pytest
from PySide6.QtTest import QTest

from tests.evaluation.scenes import noisy_moons, scene_of
from tests.ui.driver import LEFT, NO_KEYS, wait_until
from vsvm_gui.errors import InputError
from vsvm_gui.picture.views.chart import HeatMap, Line
from vsvm_gui.scene.settings import Midpoint


@pytest.fixture
def view(lab):
    lab.open(scene_of(*noisy_moons(40), Midpoint(C=0.02, gamma=0.07)))
    lab.menu("Errors and Tuning")
    return lab.window.side_view.views["errors"]


def filled(view):
    wait_until(view.tune_button.isEnabled, 120)
    return view.grid


def test_a_click_sets_the_sliders_and_tune_takes_the_star(lab, view):
    grid, table = filled(view), view.held_out
    QTest.mouseClick(table.viewport(), LEFT, NO_KEYS, table.visualItemRect(table.item(0, 4)).center())
    assert (lab.scene.model.C, lab.scene.model.gamma) == (1000, 100)
    assert view.training.item(0, 4).text() == "0%" != table.item(0, 4).text()
    lab.settle()
    assert view.grid is grid
    QTest.mouseClick(view.tune_button, LEFT)
    column, row = grid.cell_of(lab.scene.model)
    assert table.item(6 - row, column).text() == f"★{grid.losses('error')[column, row]:.0%}"
    heat = next(part for part in view.chart().parts if isinstance(part, HeatMap))
    assert heat.values[row, column] == grid.losses("error")[column, row] < np.median(heat.values)
    lab.click((500, 0.3))
    assert view.grid is None
    assert not view.tune_button.isEnabled()


def test_it_can_be_cancelled_and_can_show_one_parameter(lab, view):
    QTest.mouseClick(view.stop_button, LEFT)
    lab.settle()
    assert view.status.text() == "Cancelled."
    with pytest.raises(InputError):
        view.chart()
    view.up.choose(None)
    view.up.activated.emit(view.up.currentIndex())
    assert list(filled(view).ladders) == ["C"]
    assert (view.curves.isVisible(), view.held_out.isVisible()) == (True, False)


def test_the_curves_show_overfitting_and_the_mark_follows_the_slider(lab):
    lab.open(scene_of(*noisy_moons(40), Midpoint(C=100, gamma=1)))
    lab.menu("Error Curves")
    view = lab.window.side_view.views["curves"]
    grid = filled(view)
    lab.type_value("gamma", "7")
    lab.settle()
    now, training, held_out = (part for part in view.curves.chart.parts if isinstance(part, Line))
    assert view.grid is grid
    assert (now.legend, set(now.points[:, 0])) == ("γ = 7 now", {7})
    assert training.points[-1, 1] == 0 < held_out.points[:, 1].min() < held_out.points[-1, 1]
