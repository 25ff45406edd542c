import numpy as np
import pytest
from matplotlib.path import Path

from tests.scenes import many_features
from vsvm_gui.data.features import Rows
from vsvm_gui.picture.compose import compose
from vsvm_gui.picture.model import View
from vsvm_gui.scene.edits import with_model, with_overlays
from vsvm_gui.scene.geometry import new_rows_of
from vsvm_gui.scene.settings import METHODS, Regression, Tolerant, VersionSpace
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solution.gaps import answers_despite_gaps, estimates_despite_gaps

NEW = (
    (3.0, 0.0, 0.0, 5.0, "u"),
    (None, None, 0.0, None, "v"),
    (0.0, 2.5, 0.0, 0.0, "u"),
    (90.0, 90.0, 0.0, 0.0, "u"),
)


def pictured(scene):
    solutions = SolutionCache().solutions(scene)
    return compose(scene, solutions, View(scene.home, 50, 50)), solutions.main


def regions_at(picture, points):
    """The class of the region that holds each point; −1 in none, or on the boundary."""
    found = np.full(len(points), -1)
    nudged = points + np.sign(points) * (1e-12, 0)
    for shape in picture.shapes:
        if shape.role == "answered":
            found[Path(shape.rings[0]).contains_points(nudged) & (points[:, 0] != 0)] = shape.group
    return found


def model_of(method):
    own = {
        "version-space": {"misfits": "set-aside"},
        "tolerant": {"guard_far": True},
        "worlds": {"n_worlds": 9},
    }
    model = METHODS[method]().changed(multiclass="pairs", **own.get(method, {}))
    return model.changed(gamma=0.7) if model.kernel == "rbf" else model.changed(sigma2=4.0)


@pytest.mark.parametrize(("classes", "boxes"), [(2, False), (3, False), (2, True), (3, True)])
@pytest.mark.parametrize("method", [name for name in METHODS if name != "regression"])
def test_every_row_lies_in_the_region_of_its_answer(method, classes, boxes):
    scene = with_overlays(many_features(model_of(method), classes, boxes, rows=36), new_rows=NEW)
    picture, solution = pictured(scene)
    own, new, plane = solution.problem.rows, new_rows_of(scene), picture.plane
    answers = answers_despite_gaps(
        solution, Rows(np.vstack([own.lo, new.lo]), np.vstack([own.hi, new.hi]))
    ).answer
    places = np.vstack([plane.samples.centres, plane.new_rows])
    assert regions_at(picture, places).tolist() == answers.tolist()
    assert (answers >= 0).any() and (answers < 0).any()
    low, high = np.transpose([picture.extent.x, picture.extent.y])
    assert ((low < places) & (places < high)).all()


@pytest.mark.parametrize("tolerances", [(0.05, 0.8), (None, 0.3), (0.0, 1.0, 0.2), (0.3, None, 0.1)])
def test_a_tolerance_for_each_class_moves_each_edge_of_the_strip(tolerances):
    scene = many_features(Tolerant(gamma=0.5, C=1.0), len(tolerances))
    picture, solution = pictured(with_model(scene, class_tolerances=tolerances))
    answers = answers_despite_gaps(solution, solution.problem.rows).answer
    assert regions_at(picture, picture.plane.samples.centres).tolist() == answers.tolist()
    assert (answers >= 0).any()


def test_a_band_holds_one_class_and_counts_its_answers():
    picture, solution = pictured(many_features(Tolerant(gamma=0.5, C=1.0, tolerance=0.5)))
    samples, answers = picture.plane.samples, answers_despite_gaps(solution, solution.problem.rows).answer
    (headings,) = (shape for shape in picture.shapes if shape.role == "heading")
    bands = np.searchsorted(-headings.lo[:, 1], -samples.centres[:, 1]) - 1
    assert bands.tolist() == (2 * samples.groups + samples.is_test).tolist()
    right, open_, wrong = ((answers[bands == 0] == each).sum() for each in (0, -1, 1))
    assert headings.texts[0] == ("Class P", f"training: {right} right, {open_} unanswered, {wrong} wrong")


def test_the_volume_is_a_strip_that_widens_with_the_tolerance_while_the_samples_stay():
    pictures = [
        pictured(many_features(Tolerant(gamma=0.5, tolerance=each), gaps=False))[0] for each in (0.25, 1.0)
    ]
    strips = [np.vstack([s.rings[0] for s in each.shapes if s.role == "volume"])[:, 0] for each in pictures]
    assert [(strip.min(), strip.max()) for strip in strips] == [(-0.5, 0.5), (-1, 1)]
    assert pictures[0].plane.samples.centres[:, 0] == pytest.approx(pictures[1].plane.samples.centres[:, 0])


def test_an_empty_version_space_answers_nowhere_and_rings_its_misfits():
    picture, solution = pictured(many_features(VersionSpace(kernel="linear", C=0.1)))
    roles = {shape.role: shape for shape in picture.shapes}
    assert "empty" in roles and "answered" not in roles
    assert len(roles["misfit"].points) == len(solution.report.figures["misfits"])


@pytest.mark.parametrize(
    "model", [Tolerant(gamma=0.5, C=1.0, guard_far=True), VersionSpace(misfits="set-aside", C=3.0)]
)
def test_bounds_among_many_samples_change_no_answer(model):
    picture, solution = pictured(many_features(model, rows=900, spread=0.6))
    assert "at least" in picture.axis_names[0]
    expected = answers_despite_gaps(solution, solution.problem.rows).answer
    assert regions_at(picture, picture.plane.samples.centres).tolist() == expected.tolist()


def test_a_regression_is_observed_against_fitted_and_its_band_holds_what_is_covered():
    picture, solution = pictured(many_features(Regression(kernel="linear"), gaps=False))
    rows, places = solution.problem.rows, picture.plane.samples.centres
    found = estimates_despite_gaps(solution, rows)
    assert places == pytest.approx(np.c_[found.fitted, rows.lo[:, 1]])
    (band,) = (shape for shape in picture.shapes if shape.role == "band")
    is_covered = (found.low <= rows.lo[:, 1]) & (rows.lo[:, 1] <= found.high)
    assert Path(band.rings[0]).contains_points(places).tolist() == is_covered.tolist()
    assert not is_covered.all()
