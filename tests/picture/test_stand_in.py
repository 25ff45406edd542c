import subprocess
import sys
from functools import partial

import numpy as np
import pytest

from tests.scenes import one_misfit
from tests.solvers.version_space.problems import moons
from vsvm_gui.errors import SolverError
from vsvm_gui.picture.model import View
from vsvm_gui.picture.stand_in import draft_layer
from vsvm_gui.scene.edits import with_model
from vsvm_gui.scene.presets import opening_scene
from vsvm_gui.solution.methods.version_space import VersionSpaceTraining
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import unmonitored
from vsvm_gui.solvers.version_space.draft import draft_version_spaces
from vsvm_gui.solvers.version_space.model import fit_version_spaces
from vsvm_gui.solvers.version_space.tolerant.model import fit_tolerant_spaces

AXIS = np.linspace(-1, 1, 33)


def draft(X, classes, tolerance, seconds, guard_far=False):
    tolerances = None if tolerance is None else np.full(classes.max() + 1, tolerance)
    options = {"radius": None, "misfits": "keep", "tolerances": tolerances, "seconds": seconds}
    return draft_version_spaces(X, classes, Kernel("rbf", 3), 8, **options, guard_far=guard_far).answer_map(
        AXIS, AXIS
    )


@pytest.mark.parametrize("tolerance", [None, 0.5])
def test_a_draft_answers_like_the_fast_map_from_fewer_votes_than_points(tolerance):
    X, classes = moons(20)
    problem = X, classes, Kernel("rbf", 3), 8
    fast = fit_version_spaces(*problem) if tolerance is None else fit_tolerant_spaces(*problem, tolerance)
    exact, rough = fast.answer_map(AXIS, AXIS).answers, draft(X, classes, tolerance, 600)
    assert 0.1 < np.mean(exact >= 0) < 0.9
    assert np.mean(rough.answers == exact) > 0.98
    assert rough.evaluated < 0.7 * exact.size


@pytest.mark.parametrize("method", ["tolerant", "version-space"])
def test_a_draft_of_the_opening_scene_answers_like_the_fast_map(method):
    given = VersionSpaceTraining.of(Problem.of(opening_scene()))
    problem, axis = (given.X, given.classes, given.kernel, 10), AXIS[::2]
    fit = partial(fit_tolerant_spaces, tolerance=0.5) if method == "tolerant" else fit_version_spaces
    tolerances = np.full(2, 0.5) if method == "tolerant" else None
    rough = draft_version_spaces(
        *problem, radius=given.radius, misfits="keep", tolerances=tolerances, seconds=600
    )
    exact = fit(*problem, radius=given.radius).answer_map(axis, axis).answers
    assert np.mean(rough.answer_map(axis, axis).answers == exact) > 0.97


def test_a_draft_guards_far_points_too():
    X, classes = np.array([[0.0, 0.0], [0.3, 0.0], [-0.3, 0.1]]), np.array([0, 1, 1])
    fast = fit_tolerant_spaces(X, classes, Kernel("rbf", 3), 8, 0.001, guard_far=True)
    exact = fast.answer_map(AXIS, AXIS).answers
    assert np.mean(exact != fast.with_far_guard(False).answer_map(AXIS, AXIS).answers) > 0.05
    assert np.mean(draft(X, classes, 0.001, 600, guard_far=True).answers == exact) > 0.98


def test_with_no_time_for_the_first_lattice_there_is_no_draft():
    with pytest.raises(SolverError, match="too many samples"):
        draft(*moons(20), None, -1)


def test_drafts_compile_nothing():
    script = """
from numba.core.dispatcher import Dispatcher
from vsvm_gui.picture import stand_in
from vsvm_gui.picture.model import View
from vsvm_gui.scene.model import Sample, Scene
from vsvm_gui.scene.settings import METHODS
from vsvm_gui.solution.problem import Problem
def refuse(self, *arguments, **options):
    raise AssertionError(self)
Dispatcher._compile_for_args = refuse
stand_in._VOTING_SECONDS = 600
samples = tuple(Sample((x, x + 0.2), (x, x + 0.1), label) for x, label in [(-0.7, "+1"), (0.4, "-1")])
for name, settings in METHODS.items():
    scene = Scene(samples=samples, model=settings())
    if layer := stand_in.draft_layer(scene, Problem.of(scene), View(scene.home, 9, 9), lambda _: None):
        print(name, *{shape.role for shape in layer.shapes})
"""
    lines = subprocess.run(
        [sys.executable, "-c", script], check=True, text=True, stdout=subprocess.PIPE
    ).stdout
    roles = {name: own for name, *own in map(str.split, lines.splitlines())}
    assert "volume" in roles["version-space"]
    assert all(
        "worst" in roles[name]
        for name in ("version-space", "tolerant", "minimax", "l2", "linf", "regression")
    )


@pytest.mark.parametrize(("method", "is_marked"), [("version-space", True), ("tolerant", False)])
def test_only_the_papers_draft_marks_misfits(method, is_marked):
    scene = with_model(one_misfit(), method=method)
    layer = draft_layer(scene, Problem.of(scene), View(scene.home, 9, 9), unmonitored)
    assert any(shape.role == "misfit" for shape in layer.shapes) == is_marked
