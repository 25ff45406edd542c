from dataclasses import replace

import numpy as np
import pytest

from tests.solvers.version_space.problems import KERNELS, LAYOUTS, drawn, moons, space_of
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import unmonitored
from vsvm_gui.solvers.version_space import batches, dragging, starts
from vsvm_gui.solvers.version_space.points import Points
from vsvm_gui.solvers.version_space.starts import Starts
from vsvm_gui.solvers.version_space.tolerant.model import fit_tolerant_spaces
from vsvm_gui.solvers.version_space.tolerant.rivals import RivalFinder
from vsvm_gui.solvers.version_space.tolerant.space import TolerantSpace
from vsvm_gui.solvers.version_space.voter import Voter

AXIS = np.linspace(-1, 1, 41)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("kernel", KERNELS, ids=str)
def test_a_start_changes_no_challenger_and_no_flip_cost(layout, kernel, monkeypatch):
    monkeypatch.setattr(starts, "FEWEST_SAMPLES", 0)
    for seed in range(6):
        (X, y, Q), rng, kept = drawn(layout, seed), np.random.default_rng(seed), Starts()
        for step in range(8):
            X, C = X.copy(), (0.3, 10, 1000)[seed % 3]
            # A nudge, a jump, or on to another sample, which makes the free ones dependent.
            X[rng.integers(len(X))] = (X[0] + 0.02, rng.uniform(-1, 1, X.shape[1]), X[-1])[step % 3]
            base = space_of(X, y, kernel, C).base
            voter, finder = Voter(base, unmonitored, kept), RivalFinder(base, unmonitored, starts=kept)
            warm, cold = voter.challengers(Q), Voter(base, unmonitored).challengers(Q)
            np.testing.assert_allclose(warm.least_margins, cold.least_margins, atol=1e-4)
            costs = RivalFinder(base, unmonitored).rivals(Q).values
            np.testing.assert_allclose(finder.rivals(Q).values, costs, rtol=1e-6, atol=1e-6 * C)
            assert voter.fallbacks == finder.fallbacks == 0


@pytest.mark.parametrize("tolerance", [None, 0.3])
def test_the_maps_of_a_drag_are_nearly_the_same_for_less_work(tolerance, monkeypatch):
    work, solve_queries = [], batches.solve_queries

    def counting(ws, *rest):
        reached = solve_queries(ws, *rest)
        work.append(ws.state["work"])
        return reached

    def votes_and_work(space, **given):
        work.clear()
        return space.vote_map(AXIS, AXIS, **given)[0].votes, sum(work)

    monkeypatch.setattr(batches, "solve_queries", counting)
    (X, classes), kept = moons(400, 0.25 if tolerance else 0.05), Starts()
    for _ in range(4):
        space = space_of(X, classes, replace(KERNELS[3], gamma=8), 100)
        X = X + 0.01 * (np.arange(400) == space.base.basis.members[0])[:, None]
        space = TolerantSpace(space.base, (tolerance, tolerance)) if tolerance else space
        (cold, cold_work), (warm, warm_work) = votes_and_work(space), votes_and_work(space, starts=kept)
        assert np.mean(warm == cold) >= 0.98  # a map is rougher in a drag
    assert set(warm.ravel()) == {-1, 0, 1}
    assert warm_work < 0.7 * cold_work


def test_each_pair_and_each_model_keeps_its_own(is_remembered):
    classes, kept = np.arange(3).repeat(70), Starts()
    X = 0.5 * np.eye(3, 2)[classes] + np.random.default_rng(0).normal(0, 0.2, (210, 2))
    models = [fit_tolerant_spaces(X, classes, Kernel("rbf", g), C) for g, C in ((2, 1), (2, 9), (9, 9))]
    for spaces in models:
        spaces.answer_map(AXIS, AXIS, starts=kept)
    assert np.mean(is_remembered) < 0.01
    is_remembered.clear()
    models[0].answer_map(AXIS, AXIS, starts=kept)
    assert np.mean(is_remembered) > 0.9


@pytest.mark.parametrize("kernel", KERNELS, ids=str)
@pytest.mark.parametrize("C", [0.01, 10, 1000])
def test_an_svm_from_the_frame_before_is_the_fresh_one(kernel, C, monkeypatch):
    (X, classes), kept, rng = moons(200, 0.25), Starts(), np.random.default_rng(0)
    y = 2.0 * classes - 1
    last = dragging.train_in_drag(kept, Points.of(X, y), None, kernel, C, unmonitored)
    monkeypatch.delattr(dragging, "train_on_boxes")
    for count in (1, 1, 3, 0, 10):
        X = X.copy()
        X[rng.choice(np.flatnonzero(last.alpha), count)] += rng.normal(0, 0.2, (count, 2))
        last, fresh = (
            dragging.train_in_drag(kept, Points.of(X, y), None, kernel, C, unmonitored),
            space_of(X, y, kernel, C),
        )
        np.testing.assert_allclose(last.function(X), fresh.function(X), atol=1e-5)


def test_what_is_kept_is_bounded(monkeypatch):
    monkeypatch.setattr(starts, "_MOST_VALUES", 100_000)
    kept, y, rng = Starts(), np.resize([1.0, -1.0], 200), np.random.default_rng(0)
    sizes = [kept.of(y, (), rng.random((100, 2))).shares.size for _ in range(30)]
    assert 100_000 < max(sizes) < 250_000
    assert not len(kept.of(y, (), rng.random((300, 2))).rows)
