"""What all the estimators owe their users: scikit-learn's contract, and sense at the edges."""

import numpy as np
import pytest
from sklearn.datasets import make_moons
from sklearn.exceptions import NotFittedError
from sklearn.utils.estimator_checks import check_estimator

from vsvm_gui import IntervalSVC, IntervalSVR, TolerantSVC, VersionSpaceSVC
from vsvm_gui.errors import SolverError
from vsvm_gui.solvers.interval.methods import METHODS
from vsvm_gui.solvers.kernels import grid_points

X, y = make_moons(40, noise=0.1, random_state=0)
ESTIMATORS = [
    VersionSpaceSVC(),
    VersionSpaceSVC("linear", misfits="set-aside"),
    TolerantSVC(),
    *map(IntervalSVC, METHODS),
    IntervalSVC("worlds"),
    IntervalSVR(),
]


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)
def test_scikit_learns_contract(estimator):
    outcomes = check_estimator(estimator, on_skip=None)
    assert sum(outcome["status"] == "passed" for outcome in outcomes) > 40


@pytest.mark.parametrize("kind", [VersionSpaceSVC, TolerantSVC, IntervalSVC, IntervalSVR])
@pytest.mark.parametrize("radius", [-1, {}, 1j, "wide"])
def test_a_failed_refit_names_its_cause_and_leaves_no_model(kind, radius):
    model = kind().fit(X, y)
    with pytest.raises(ValueError, match="radius"):
        model.fit(X, y, radius=radius)
    with pytest.raises(NotFittedError):
        model.predict(X)


@pytest.mark.parametrize("C", [100, 1000])
@pytest.mark.parametrize("ys", [np.array([0.31]), np.linspace(0.2, 0.4, 256)])
def test_a_strip_shows_the_islands_of_samples_outside_it(C, ys):
    model, xs = VersionSpaceSVC(gamma=5, C=C).fit(X, y), np.linspace(-2, 3, 256 if len(ys) > 1 else 2000)
    assert np.mean(model.vote_grid(xs, ys).ravel() == model.vote(grid_points(xs, ys))) >= 0.9995


@pytest.mark.parametrize(("C", "gamma", "gap"), [(0.1, "scale", 0.1), (1, 2.5, 0.02)])
def test_boxes_that_do_not_meet_are_not_called_constant(C, gamma, gap):
    centres = [[-0.5 - gap / 2, 0], [0.5 + gap / 2, 0]]
    assert not IntervalSVC(C=C, gamma=gamma).fit(centres, [0, 1], radius=0.5).is_constant_


def test_an_unproved_objective_is_still_j_of_the_function():
    model = IntervalSVC(C=1e4, gamma=30).fit([[-0.6, 0], [0.6, 0]], [0, 1], radius=0.5)
    f, ticks = model.result_.function, np.linspace(-0.5, 0.5, 801)
    hinge = sum(max(0, 1 - (sign * f.grid(ticks + 0.6 * sign, ticks)).min()) for sign in (-1, 1))
    norm = f.coefficients @ f.kernel(f.points, f.points) @ f.coefficients
    assert model.objective_ == pytest.approx(norm / 2 + 1e4 * hinge, rel=0.05)


def test_a_linear_program_lost_in_rounding_is_no_constant_solution():
    with pytest.raises(SolverError):
        IntervalSVC("linf", "linear").fit(X + 1e5, X[:, 0] > 0.5)


def test_a_flat_regression_runs_down_the_middle_of_its_tube():
    assert IntervalSVR().fit([[0], [1]], [5, 5]).predict([[0]]) == pytest.approx([5])
