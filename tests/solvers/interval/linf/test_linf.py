import numpy as np
import pulp
import pytest
from pytest import approx

from tests.solvers.interval.oracles import (
    LINEAR,
    RBF,
    E,
    T,
    boxes_of,
    linf_q,
    linf_r,
    point_choices,
    scene,
    vertices_of_z,
)
from vsvm_gui.errors import Cancelled, InputError
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.limits import search_size
from vsvm_gui.solvers.interval.linf import dual as linf_dual
from vsvm_gui.solvers.interval.linf.dual import solve_linf_dual
from vsvm_gui.solvers.interval.linf.milp import build_milp, solve_linf_milp
from vsvm_gui.solvers.interval.linf.polytope import vertices
from vsvm_gui.solvers.interval.linf.primal import solve_primal
from vsvm_gui.solvers.interval.linf.published import beaumont_solver
from vsvm_gui.solvers.interval.solve import solve_interval
from vsvm_gui.solvers.kernels import Kernel

T4 = Kernel("triangular", sigma2=4)
THREE_POINTS, THREE_LABELS = boxes_of([0, 0], [1, 0], [3, 0]), np.array([1, -1, 1])


@pytest.mark.parametrize("search", ["ascent", "published", "milp"])
def test_the_posters_dual_lacks_absolute_values(search):
    result = solve_interval(THREE_POINTS, THREE_LABELS, "linf", T4, 1, search=search)
    assert result.objective == approx(-1 / 6)
    assert result.worst_weights == approx([1 / 3, 1 / 2, 1 / 6])
    assert result.published_objective == (None if search == "ascent" else approx(1 / 8))


def test_an_empty_z_names_the_least_c():
    with pytest.raises(InputError, match=r"least C that works is 0\.5 "):
        solve_interval(THREE_POINTS, THREE_LABELS, "linf", T4, 0.4)


@pytest.mark.parametrize("kernel", [T, E, RBF, LINEAR])
@pytest.mark.parametrize(("n", "nu"), [(9, 0.5), (30, 1), (30, 0.01), (260, 0.7)])
def test_primal_and_dual_agree_with_scipy(kernel, n, nu):
    (boxes, y), C = scene(n, n), 1 / (nu * n)
    expected = linf_r(kernel, boxes.lo, y, C)
    for solver in (solve_linf_dual, solve_primal) if n < 100 else (solve_linf_dual,):
        fit = solver(kernel, boxes.lo, y, C)
        assert fit.value == approx(expected, abs=1e-5)
        assert -fit.r + C * np.maximum(0, fit.r - y * fit.function(boxes.lo)).sum() == approx(
            expected, abs=1e-5
        )
        assert -np.abs(kernel(boxes.lo, boxes.lo) @ (fit.z * y)).sum() == approx(expected, abs=1e-5)


def test_beaumonts_bound_on_an_absolute_value():
    # On [−1, 3], |x| ≤ x/2 + 3/2. The third point pulls x to −1 + 2 = 1, where the chord is 2 and |x| is 1.
    boxes, y = boxes_of([(-1, 3)], [0], [1]), np.array([1.0, 1.0, -1.0])
    z = np.array([0.5, 0, 0.5])
    solution = beaumont_solver(boxes, y, Kernel("triangular", sigma2=10))(z)
    assert solution.points[0] == approx([1])
    assert solution.value == approx(1 + 0.5 * (1 - 2 / 10) - 1 - 0.5 * 0.9)


def test_beaumonts_lp_is_only_a_lower_bound():
    boxes, y = boxes_of([(0, 2), 0], [1, 0], [1, 1]), np.array([1.0, 1.0, -1.0])
    assert beaumont_solver(boxes, y, T4)(np.array([0.5, 0, 0.5])).value == approx(1 / 4)
    proved = solve_interval(boxes, y, "linf", T4, 0.5, search="milp")
    assert (proved.published_objective, proved.bound, proved.status) == (
        approx(3 / 8),
        approx(3 / 8),
        "optimal",
    )


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("C", [0.25, 0.4, 1])
def test_the_milp_equals_brute_force_on_whole_numbers(seed, C):
    # On a line, with whole ends and a whole σ², every kink and so some optimum is at whole numbers.
    lo = np.random.default_rng(seed).integers(0, 5, (5, 1)).astype(float)
    boxes, y, kernel = Boxes(lo, lo + 2), np.array([1.0, -1, 1, -1, 1]), Kernel("triangular", sigma2=3)
    Z = np.array(list(vertices_of_z(y, C)))
    least = min((Z @ (y * (kernel(X, X) @ y))).min() for X in point_choices(boxes, 3))
    proved, published = (solve_interval(boxes, y, "linf", kernel, C, search=s) for s in ("milp", "published"))
    assert (proved.published_objective, proved.bound) == approx((least, least), abs=1e-4)
    assert proved.status == "optimal"
    assert published.published_objective >= least - 1e-6
    relaxed = beaumont_solver(boxes, y, kernel)
    assert min(relaxed(z).value for z in vertices(y, C)) <= least + 1e-6


@pytest.mark.parametrize(("kernel", "search"), [(T, "published"), (E, "published"), (T, "milp")])
def test_r_and_q_are_those_of_the_points_returned(kernel, search):
    boxes, y = scene(1, 6)
    result = solve_interval(boxes, y, "linf", kernel, 0.4, search=search)
    assert result.objective == approx(linf_r(kernel, result.worst_points, y, 0.4), abs=1e-6)
    assert result.published_objective == approx(linf_q(kernel, result.worst_points, y, 0.4))
    assert result.published_objective < linf_q(kernel, boxes.centres, y, 0.4)


def test_the_node_limit_gives_a_bound_and_no_claim():
    result = solve_linf_milp(*scene(0, 12), T, 1 / 6, max_nodes=2)
    assert result.status == "best found"
    assert result.bound < result.published_objective - 0.01


@pytest.mark.parametrize("C", [0.25, 0.3])
def test_the_announced_size_is_the_milps(C):
    boxes, y = scene(0, 10, width=0.3)
    variables = build_milp(boxes, y, 0.7, C).problem.variables()
    assert search_size(boxes, y, "linf", "milp", C, 0.7) == sum(v.cat == pulp.LpInteger for v in variables)


@pytest.mark.parametrize("kernel", [T, E, RBF])
def test_the_ascent_beats_every_corner_choice_of_a_small_scene(kernel):
    boxes, y = scene(2, 3, width=0.3)
    result = solve_interval(boxes, y, "linf", kernel, 1)
    assert result.objective == approx(linf_r(kernel, result.worst_points, y, 1), abs=1e-6)
    assert result.objective >= max(linf_r(kernel, X, y, 1) for X in point_choices(boxes, 2)) - 1e-6


def test_overlapping_boxes_give_a_constant():
    result = solve_interval(boxes_of([(0, 2), (0, 2)], [(1, 3), (1, 3)]), np.array([1, -1]), "linf", T4, 1)
    assert (result.objective, result.is_constant) == (approx(0, abs=1e-9), True)


@pytest.mark.parametrize("seed", range(3))
def test_a_smooth_kernel_on_mixed_classes_is_solved(seed):
    X, y = np.random.default_rng(seed).normal(0, 0.12, (170, 3)), np.resize([1.0, -1.0], 170)
    primal, dual = (solver(RBF, X, y, 2 / 170) for solver in (solve_primal, solve_linf_dual))
    assert primal.value == approx(dual.value, abs=1e-5)


def test_the_interior_point_takes_over_from_the_simplex_and_can_be_cancelled(monkeypatch):
    run, (boxes, y), calls = linf_dual.run_simplex, scene(0, 30), []
    monkeypatch.setattr(linf_dual, "run_simplex", lambda highs, _, __, monitor: run(highs, 1, 0, monitor))
    fit, expected = solve_linf_dual(T, boxes.lo, y, 0.1, monitor=calls.append), linf_r(T, boxes.lo, y, 0.1)
    assert fit.value == approx(expected, abs=1e-5)
    assert -fit.r + 0.1 * np.maximum(0, fit.r - y * fit.function(boxes.lo)).sum() == approx(
        expected, abs=1e-5
    )

    def cancel_midway(progress):
        del calls[-2:]
        if not calls:
            raise Cancelled

    assert len(calls) > 10
    with pytest.raises(Cancelled):
        solve_linf_dual(T, boxes.lo, y, 0.1, monitor=cancel_midway)
