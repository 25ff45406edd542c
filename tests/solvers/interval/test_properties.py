from dataclasses import replace

import highspy
import numpy as np
import pytest
from pytest import approx

from tests.solvers.interval.oracles import (
    LINEAR,
    POLY,
    RBF,
    E,
    T,
    boxes_of,
    linf_r,
    scene,
)
from vsvm_gui.errors import Cancelled, InputError, LimitError
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.limits import search_size
from vsvm_gui.solvers.interval.linf.polytope import least_c
from vsvm_gui.solvers.interval.methods import KERNELS, METHODS
from vsvm_gui.solvers.interval.solve import check_interval, solve_interval

BY_NAME = {kernel.name: kernel for kernel in (RBF, LINEAR, POLY, T, E)}

SOLVERS = [(method, name, "ascent") for method in METHODS for name in KERNELS[method]]
LONG = [
    ("l2", "triangular", "published"),
    ("linf", "triangular", "published"),
    ("linf", "epanechnikov", "published"),
    ("linf", "triangular", "milp"),
]


def awkward_scenes():
    boxes, y = scene(0, 4)
    square = [(0, 0.5), (0, 0.5)]
    yield "duplicates with opposite labels", boxes[np.array([0, 0, 1, 2])], y
    yield "zero width", Boxes(boxes.lo, boxes.lo), y
    yield "segments", boxes_of([(0, 1), 0], [0.5, (0.2, 1)], [0, 0], [1, 1]), y
    yield "nested", boxes_of([(-1, 1), (-1, 1)], square, [0.1, 0.1], [0.2, 0.2]), y
    yield "identical", boxes_of(square, square, square, square), y
    yield "one point", boxes_of([0, 0], [0, 0], [0, 0]), y[:3]
    yield "far outside", Boxes(boxes.lo + 30, boxes.hi + 30), y
    yield "far apart", Boxes(boxes.lo * 30, boxes.hi * 30), y


def check(result, boxes, y):
    for step in (result, *result.rounds):
        owners = step.worst_boxes
        assert ((boxes.lo[owners] <= step.worst_points) & (step.worst_points <= boxes.hi[owners])).all()
        assert (step.worst_weights >= 0).all() and step.margin > 0
    lowers = [step.lower for step in result.rounds if step.lower is not None]
    uppers = [step.upper for step in result.rounds if step.upper is not None]
    assert (
        max(lowers, default=-np.inf)
        <= min(uppers, default=np.inf) + 1e-6 * max(map(abs, lowers), default=0) + 1e-9
    )
    assert np.isfinite([result.objective, result.worst_case_hinge]).all()
    assert ((boxes.lo <= result.least_points) & (result.least_points <= boxes.hi)).all()
    assert result.least_margins == approx(
        y * result.function(result.least_points) / result.margin, rel=1e-4, abs=1e-4
    )
    assert result.status != "optimal" or result.gap <= 1e-3


@pytest.mark.parametrize(("method", "name", "search"), SOLVERS + LONG)
@pytest.mark.parametrize(
    ("case", "boxes", "y"), list(awkward_scenes()), ids=lambda value: value if isinstance(value, str) else ""
)
def test_awkward_scenes(method, name, search, case, boxes, y):
    quick = case == "far apart"  # the boxes are then many kernel widths across, which takes seconds to prove
    result = solve_interval(boxes, y, method, BY_NAME[name], 1, search=search, quick=quick)
    check(result, boxes, y)
    if case == "one point" or (case == "identical" and search == "ascent"):
        assert result.is_constant


@pytest.mark.parametrize(("method", "name", "search"), SOLVERS)
def test_one_against_a_hundred(method, name, search):
    boxes, y = scene(0, 101, width=0.05)[0], np.r_[1.0, -np.ones(100)]
    check(solve_interval(boxes, y, method, BY_NAME[name], 1, quick=True), boxes, y)


@pytest.mark.parametrize(("method", "name", "search"), SOLVERS)
@pytest.mark.parametrize("C", [1e-6, 1e5])
@pytest.mark.parametrize("width", [1e-3, 1, 1e3])
def test_extreme_parameters(method, name, search, C, width):
    boxes, y = scene(1, 12)
    kernel = replace(BY_NAME[name], gamma=min(width, 10) if name == "poly" else width, sigma2=width)
    C = max(C, least_c(y)) if method == "linf" else C
    check(solve_interval(boxes, y, method, kernel, C, quick=True), boxes, y)


@pytest.mark.parametrize(("method", "name", "search"), SOLVERS + LONG)
def test_order_does_not_matter_and_swapping_the_classes_negates(method, name, search):
    boxes, y = scene(5, 5 if search != "ascent" else 11)
    order, Q = np.random.default_rng(0).permutation(len(y)), scene(6, 20)[0].lo
    first = solve_interval(boxes, y, method, BY_NAME[name], 1, search=search)
    second = solve_interval(boxes[order], -y[order], method, BY_NAME[name], 1, search=search)
    assert second.function(Q) == approx(-first.function(Q), abs=1e-9)
    assert second.least_margins == approx(first.least_margins[order], abs=1e-9)
    check(second, boxes[order], -y[order])


@pytest.mark.parametrize(("method", "name", "search"), SOLVERS + LONG)
def test_cancelling(method, name, search):
    def cancel(progress):
        if search == "ascent" or progress.done > 0:
            raise Cancelled

    boxes, y = scene(0, 12 if search == "milp" else 8)
    with pytest.raises(Cancelled):
        solve_interval(boxes, y, method, BY_NAME[name], 0.25, search=search, monitor=cancel)


@pytest.mark.parametrize(("method", "name", "search"), LONG)
def test_long_searches_report_progress_and_their_best(method, name, search):
    (boxes, y), seen = scene(0, 6), []
    solve_interval(boxes, y, method, BY_NAME[name], 0.4, search=search, monitor=seen.append)
    partials = [progress.partial for progress in seen if progress.partial is not None]
    assert partials and all(partial.status == "best found" for partial in partials)
    check(partials[-1], boxes, y)
    assert [progress.done for progress in seen] == sorted(progress.done for progress in seen)
    if search == "published":
        assert seen[-1].done == seen[-1].total == search_size(boxes, y, method, search, 0.4)


@pytest.mark.parametrize(
    ("method", "search", "n", "message"),
    [
        ("l2", "published", 9, "262,144 quadratic programs: the limit is 100,000"),
        ("l2", "published", 2000, r"about 1\.3e\+1204"),
        ("linf", "published", 20, "184,855 linear programs"),
        ("linf", "milp", 100, "binary variables"),
        ("linf", "milp", 2000, "2,000 samples"),
    ],
)
def test_too_long_a_search_is_refused_with_its_size(method, search, n, message):
    with pytest.raises(LimitError, match=message):
        solve_interval(*scene(0, n), method, T, 1, search=search)


def test_too_many_features_are_named_as_the_cause():
    with pytest.raises(LimitError, match="12 boxes of 30 features"):
        check_interval(*scene(0, 12, 30), "linf", T, 1, "milp")


@pytest.mark.parametrize(
    ("method", "kernel"), [("minimax", RBF), ("minimax", LINEAR), ("l2", LINEAR), ("midpoint", POLY)]
)
def test_a_weight_of_two_counts_a_box_twice(method, kernel):
    boxes, y = scene(3, 20)
    twice = np.r_[np.arange(20), np.arange(12)]
    weighted = solve_interval(boxes, y, method, kernel, 1, weights=np.bincount(twice))
    repeated = solve_interval(boxes[twice], y[twice], method, kernel, 1)
    assert weighted.objective == approx(repeated.objective, rel=2e-3)
    assert weighted.objective > 1.05 * solve_interval(boxes, y, method, kernel, 1).objective


@pytest.mark.parametrize("n", [20, 260])
def test_weights_bound_the_multipliers_of_linf(n):
    boxes, y = scene(3, n, width=0)
    weights = np.where(y > 0, 2.0, 1.0)
    result = solve_interval(boxes, y, "linf", T, 1.5 / n, weights=weights)
    assert result.objective == approx(linf_r(T, boxes.lo, y, 1.5 / n * weights), rel=1e-5)
    with pytest.raises(InputError, match="one C for all boxes"):
        solve_interval(boxes, y, "linf", T, 1, search="milp", weights=weights)


def test_the_callers_own_highs_may_use_other_threads_before_and_after():
    def own_solve():
        highs = highspy.Highs()
        highs.silent()
        highs.setOptionValue("threads", 2)
        highs.maximize(highs.addIntegral(0, 3.5))
        return highs.getObjectiveValue()

    highspy.Highs.resetGlobalScheduler(True)
    assert own_solve() == 3
    assert solve_interval(*scene(0, 4), "linf", T, 1, search="milp").status == "optimal"
    assert own_solve() == 3
    highspy.Highs.resetGlobalScheduler(True)
