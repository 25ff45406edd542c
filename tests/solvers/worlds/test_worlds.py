from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import kstest
from sklearn.svm import SVC

from vsvm_gui.errors import InputError
from vsvm_gui.solvers.fan import Fan
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.kernels import Kernel, grid_points
from vsvm_gui.solvers.svm.solve import solve_svm
from vsvm_gui.solvers.worlds.fitting import WorldsProblem, fit_worlds
from vsvm_gui.solvers.worlds.flip import query_gradient, search_flip
from vsvm_gui.solvers.worlds.literal import literal_fan, literal_vote

KERNELS = [Kernel("rbf", 2.5), Kernel("linear"), Kernel("poly")]
kernels = pytest.mark.parametrize("kernel", KERNELS, ids=lambda kernel: kernel.name)


def wave(n=24, m=2, seed=0, k=2):
    rng = np.random.default_rng(seed)
    X, radii = rng.uniform(-1, 1, (n, m)), rng.uniform(0.03, 0.25, (n, m))
    height = X[:, 1] - 0.4 * np.sin(3 * X[:, 0])
    return Boxes(X - radii, X + radii), np.argsort(np.argsort(height)) * k // n


def fitted(boxes, classes, kernel=KERNELS[0], count=19, C=10, weights=None, seed=0):
    return fit_worlds(WorldsProblem.of(boxes, classes, kernel, C, weights), count, seed)[0]


def fractions(worlds, boxes):
    return (worlds.points - boxes.lo) / (boxes.hi - boxes.lo)


def queries(n=200, m=2):
    Q = np.random.default_rng(9).uniform(-1, 1, (n, m))
    return Boxes(Q, Q)


@kernels
@pytest.mark.parametrize(("n", "m", "C"), [(24, 2, 10), (24, 5, 1), (30, 2, 300), (120, 2, 3)])
def test_the_fast_form_is_the_literal_one(kernel, n, m, C):
    boxes, classes = wave(n, m)
    worlds, Q = fitted(boxes, classes, kernel, 9, C), queries(m=m)
    literal = literal_fan(kernel, boxes.lo, boxes.hi, 2.0 * classes - 1, C, fractions(worlds, boxes))
    # Where no α is free b is not unique, and rounding can move libsvm's from the middle of its range.
    shifts = worlds.fans[0, 1].biases - literal.biases
    assert (np.abs(shifts) > 5e-3).sum() <= 1
    literal = replace(literal, biases=literal.biases + shifts)
    assert worlds.values(Q)[0, 1] == pytest.approx(literal(Q.lo), abs=5e-3, rel=5e-3)
    possible = worlds.tally(Q).possible.astype(int)
    assert (possible[:, 1] - possible[:, 0] == literal_vote(literal, Q.lo)).mean() >= 0.995


def test_weights_multiply_c_and_the_objective_is_the_svms():
    boxes, classes = wave()
    weights = np.random.default_rng(1).uniform(0.05, 3, len(classes))
    worlds, trained = fit_worlds(WorldsProblem.of(boxes, classes, KERNELS[0], 2, weights), 3)
    for w, points in enumerate(worlds.points):
        svc = SVC(C=2, gamma=2.5, tol=1e-8).fit(points, classes, sample_weight=weights)
        assert worlds.fans[0, 1][w](queries().lo) == pytest.approx(
            svc.decision_function(queries().lo), abs=1e-4
        )
        alone = solve_svm(KERNELS[0], points, 2 * classes - 1, 2, weights=weights)
        assert trained.objectives[w] == pytest.approx(alone.objective, rel=1e-4)


def test_a_linear_fan_is_the_same_far_from_the_origin():
    boxes, classes = wave()
    near, far = (fitted(Boxes(boxes.lo + by, boxes.hi + by), classes, KERNELS[1]) for by in (0, 1e6))
    assert far.fans[0, 1](queries().lo + 1e6) == pytest.approx(near.fans[0, 1](queries().lo), abs=1e-3)


def test_draws_are_uniform_and_independent_even_for_equal_boxes():
    boxes = Boxes(np.zeros((6, 2)), np.ones((6, 2)))
    worlds = fitted(boxes, np.arange(6) % 2, count=2000, C=0.01)
    streams = np.hstack([worlds.points.reshape(2000, -1), worlds.query_points(boxes[:1])[:, 0]])
    assert min(kstest(stream, "uniform").pvalue for stream in streams.T) > 1e-3
    assert np.abs(np.corrcoef(streams.T) - np.eye(14)).max() < 0.08
    assert abs(np.corrcoef(streams[1:].ravel(), streams[:-1].ravel())[0, 1]) < 0.02


@pytest.mark.parametrize("equal_sizes", [False, True])
def test_no_draw_depends_on_the_order_of_rows_or_of_many_features(equal_sizes):
    boxes, classes = wave(m=4)
    boxes = Boxes(boxes.centres - 0.1, boxes.centres + 0.1) if equal_sizes else boxes
    rows, columns = np.random.default_rng(2).permutation(len(classes)), [2, 0, 3, 1]
    mixed = Boxes(boxes.lo[rows][:, columns], boxes.hi[rows][:, columns])
    assert np.array_equal(
        fitted(mixed, classes[rows]).points, fitted(boxes, classes).points[:, rows][..., columns]
    )


def test_a_moved_box_takes_its_points_along_and_another_seed_draws_others():
    boxes, classes = wave()
    before, shift = fractions(fitted(boxes, classes), boxes), np.zeros_like(boxes.lo)
    shift[3] = 1.3, -0.7
    moved = Boxes(boxes.lo + shift, boxes.hi + shift)
    assert fractions(fitted(moved, classes), moved) == pytest.approx(before)
    assert fractions(fitted(boxes, classes, count=40), boxes)[:19] == pytest.approx(before)
    assert np.abs(fractions(fitted(boxes, classes, seed=1), boxes) - before).mean() > 0.25


def test_a_new_box_has_its_own_point_in_each_world_whatever_the_other_rows():
    boxes, classes = wave()
    worlds, new = fitted(boxes, classes), wave(10, seed=4)[0]
    points, values = worlds.query_points(new), worlds.values(new)[0, 1]
    assert ((new.lo <= points) & (points <= new.hi)).all()
    assert values[7] == pytest.approx(worlds.fans[0, 1][7](points[7]))
    assert worlds.values(new[4:5])[0, 1] == pytest.approx(values[:, 4:5])


def test_points_make_one_world_in_which_a_new_box_still_has_many_points():
    X = np.array([[-1.0, 0], [1, 0]])
    worlds = fitted(Boxes(X, X), np.arange(2), KERNELS[1], 99)
    tally = worlds.tally(Boxes(np.array([[0.1, 0], [-0.25, 0]]), np.array([[0.1, 0], [0.75, 0]])))
    assert len(worlds.points) == 1
    assert tally.choosing[0].tolist() == [0, 99]
    assert 60 < tally.choosing[1, 1] < 90
    assert tally.possible.tolist() == [[False, True], [True, True]]


def test_with_more_classes_every_worlds_choice_is_left_open_and_the_map_agrees():
    boxes, classes = wave(40, k=4)
    worlds, xs = fitted(boxes, classes, count=7), np.linspace(-1.5, 1.5, 25)
    Q = grid_points(xs, xs)
    tally = worlds.tally(Boxes(Q, Q))
    chosen = np.array([SVC(C=10, gamma=2.5, tol=1e-8).fit(X, classes).predict(Q) for X in worlds.points])
    assert np.array_equal(tally.choosing, (chosen[..., None] == np.arange(4)).sum(axis=0))
    assert tally.possible[tally.choosing > 0].all()
    answers = tally.possible & (tally.possible.sum(axis=1) == 1)[:, None]
    assert np.array_equal(worlds.class_fields(xs, xs)[0].reshape(4, -1).T > 0, answers)
    assert (tally.choice[answers.any(axis=1)] == np.nonzero(answers)[1]).all()


@kernels
def test_a_fans_grids_are_its_members_values(kernel):
    fan = fitted(*wave(m=3), kernel).fans[0, 1]
    xs, ys = np.linspace(-1, 1, 7), np.linspace(-1, 2, 5)
    values = fan(grid_points(xs, ys, [0.3])).reshape(-1, 5, 7)
    assert Fan.of([fan[w] for w in range(len(fan))]).grids(xs, ys, [0.3]) == pytest.approx(values)
    assert np.array(fan.spread(xs, ys, [0.3])) == pytest.approx(
        np.array([values.min(0), values.mean(0), values.max(0)])
    )
    assert fan.mean.grid(xs, ys, [0.3]) == pytest.approx(values.mean(axis=0))


def test_the_exact_data_contradict_at_most_one_answer_in_n_plus_one():
    contradicted = []
    for seed in range(40):
        boxes, classes = wave(16, seed=seed)
        truth = np.random.default_rng(seed + 100).uniform(boxes.lo, boxes.hi)
        exact = SVC(C=10, gamma=2.5).fit(truth, classes).predict(queries().lo)
        possible = fitted(boxes, classes, count=9).tally(queries()).possible
        contradicted.append(1 - possible[np.arange(len(exact)), exact].mean())
    assert 0 < np.mean(contradicted) <= 1 / 10


@kernels
def test_the_gradient_is_that_of_training_again(kernel):
    boxes, classes = wave()
    X, y, q = boxes.centres, 2 * classes - 1, np.array([0.2, 0.1])
    svm = solve_svm(kernel, X, y, 10)
    support, direction = svm.alpha > 0, np.random.default_rng(3).normal(size=X.shape)
    gradient = query_gradient(svm.function, np.full(support.sum(), 10.0), q)
    up, down = (solve_svm(kernel, X + h * direction, y, 10).function(q[None])[0] for h in (1e-4, -1e-4))
    assert (gradient * direction[support]).sum() == pytest.approx((up - down) / 2e-4, rel=0.01)


@kernels
@pytest.mark.parametrize("k", [2, 3])
def test_a_flip_that_the_search_finds_is_a_real_world(kernel, k):
    boxes, classes = wave(k=k)
    problem, Q = WorldsProblem.of(boxes, classes, kernel, 10), queries(25)
    worlds = fit_worlds(problem, 19)[0]
    tally, found = worlds.tally(Q), 0
    for row in np.flatnonzero(tally.possible.sum(axis=1) == 1):
        witness = search_flip(problem, worlds, Q[row : row + 1], tally.choice[row], 30)
        assert ((boxes.lo <= witness.points) & (witness.points <= boxes.hi)).all()
        if witness.lead < -1e-3:
            own = np.isin(classes, witness.pair)
            svc = SVC(C=10, kernel=kernel.name, gamma=kernel.gamma, coef0=1, tol=1e-8)
            assert svc.fit(witness.points[own], classes[own]).predict(Q.lo[[row]]) != tally.choice[row]
            found += 1
    assert found


def test_the_search_reaches_the_worst_world_of_two_intervals():
    """The boundary lies halfway between the two points, so at 0.5 at most."""
    boxes = Boxes(np.array([[-2.0], [1]]), np.array([[-1.0], [2]]))
    problem = WorldsProblem.of(boxes, np.arange(2), KERNELS[1], 100)
    worlds = fit_worlds(problem)[0]
    inside, outside = (search_flip(problem, worlds, Boxes([[x]], [[x]]), 1, 20) for x in (0.49, 0.51))
    assert inside.lead < 0 < outside.lead
    assert not inside.was_drawn
    assert inside.points.tolist() == [[-1], [2]]


@pytest.mark.parametrize("count", [0, 2.5, "many"])
def test_a_bad_number_of_worlds_is_named(count):
    with pytest.raises(InputError, match="n_worlds"):
        fitted(*wave(), count=count)


def test_tiny_boxes_of_one_size_are_ordered_by_their_places_too():
    boxes, classes = wave()
    boxes, rows = Boxes(1e-9 * (boxes.centres - 0.1), 1e-9 * (boxes.centres + 0.1)), np.arange(24)[::-1]
    assert np.array_equal(fitted(boxes[rows], classes[rows]).points, fitted(boxes, classes).points[:, rows])
