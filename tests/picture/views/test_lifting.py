"""The lifted drawing agrees with the model that it shows."""

import numpy as np
import pytest

from vsvm_gui.picture.views.camera import Camera
from vsvm_gui.picture.views.chart import Area, Dots, Line
from vsvm_gui.picture.views.lifting import Solid
from vsvm_gui.scene import edits
from vsvm_gui.scene.presets import preset
from vsvm_gui.solution.solve import solve
from vsvm_gui.solution.teaching.lifting import lifted_to_f, lifted_to_squares
from vsvm_gui.solvers.monitor import unmonitored

FROM_ABOVE, FROM_THE_SIDE = Camera(0, np.pi / 2), Camera(0.7, 0)


@pytest.fixture(scope="module")
def solution():
    return solve(edits.with_model(preset("circles").scene(), method="svm"))


def boundary(parts):
    (points,) = [part.points for part in parts if isinstance(part, Line) and part.legend == "Boundary"]
    return points[np.isfinite(points).all(axis=1)]


def test_from_above_the_cut_of_the_surface_is_the_canvas_boundary(solution):
    cut = boundary(Solid(lifted_to_f(solution, None, unmonitored)).parts(FROM_ABOVE))
    assert len(cut) > 50
    assert solution.only.function(cut) == pytest.approx(0, abs=5e-3)


def test_from_above_the_cut_of_the_bowl_is_a_circle(solution):
    cut = boundary(Solid(lifted_to_squares(solution, None, unmonitored)).parts(FROM_ABOVE))
    terms, squares = np.column_stack([cut, np.ones(len(cut))]), (cut**2).sum(axis=1)
    assert terms @ np.linalg.lstsq(terms, squares)[0] == pytest.approx(squares, abs=1e-3)


def test_from_the_side_each_class_and_its_tiles_lie_on_their_own_side_of_the_plane(solution):
    solid = Solid(lifted_to_f(solution, None, unmonitored))
    coloured = [p for p in solid.parts(FROM_THE_SIDE) if isinstance(p, Area | Dots) and p.paint in (0, 1)]
    assert {part.paint for part in coloured} == {0, 1}
    assert all((part.points[:, 1] * (1 - 2 * part.paint) > -1e-9).all() for part in coloured)
    flat = [part.points[:, 1] for part in solid.parts(FROM_THE_SIDE, rise=0) if isinstance(part, Dots)]
    assert np.ptp(np.concatenate(flat)) == pytest.approx(0)
