import numpy as np
import pytest
from pytest import approx

from tests.solvers.interval.oracles import (
    vertices_of_z,
)
from vsvm_gui.solvers.interval.linf.polytope import (
    VertexCounts,
    cheapest_vertex,
    least_c,
    vertex_counts,
    vertices,
)


@pytest.mark.parametrize(
    ("n_minus", "n_plus", "C", "count"),
    [
        (1, 1, 0.5, 1),
        (1, 2, 1, 4),
        (1, 2, 0.5, 2),
        (1, 2, 0.4, 0),
        (2, 2, 0.25, 1),
        (2, 2, 0.3, 5),
        (2, 3, 1, 15),
        (3, 3, 0.25, 10),
        (4, 4, 0.2, 161),
    ],
)
def test_proposition_1_against_brute_force(n_minus, n_plus, C, count):
    y = np.array([-1.0] * n_minus + [1.0] * n_plus)
    listed = list(vertices(y, C))
    assert vertex_counts(n_minus, n_plus, C).total == len(listed) == count
    assert {tuple(z.round(8)) for z in listed} == vertices_of_z(y, C)
    for costs in np.random.default_rng(0).normal(size=(5 if count else 0, len(y))):
        assert costs @ cheapest_vertex(costs, y, C) == approx(min(costs @ z for z in listed))


def test_q_that_is_whole_up_to_rounding():
    for half in range(1, 120):
        n, y = 3 * half, np.repeat([-1, 1, 1], half)
        counts = vertex_counts(half, 2 * half, 1 / (2 * half / n * n))
        assert counts == vertex_counts(half, 2 * half, least_c(y))
        assert counts.n1 > 0 and counts.n2 == 0
    assert vertex_counts(3, 3, (1 - 1e-12) / 6) == VertexCounts(1, 0)
