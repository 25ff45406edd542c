import numpy as np
import pytest

from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.version_space.tolerant.lower_bound import least_flip_costs
from vsvm_gui.solvers.version_space.tolerant.model import fit_tolerant_spaces


@pytest.mark.parametrize("kernel", [Kernel("rbf", 1.0), Kernel("linear"), Kernel("poly", 0.5, 2)])
@pytest.mark.parametrize(("count", "radius", "weighted"), [(20, 0, False), (120, 0, True), (40, 0.1, True)])
def test_it_never_passes_the_flip_cost_and_comes_near_it(kernel, count, radius, weighted):
    random = np.random.default_rng(count)
    X, Q = random.uniform(-1, 1, (count, 3)), random.uniform(-1, 1, (30, 3))
    classes = (X[:, 0] + random.normal(0, 0.4, count) > 0).astype(int)
    weights, radii = (
        random.uniform(0.3, 3, count) if weighted else None,
        np.full(X.shape, radius) if radius else None,
    )
    space = fit_tolerant_spaces(X, classes, kernel, 1.0, radius=radii, weights=weights).pairs[0, 1]
    Q = np.vstack([Q, X[:10]])
    bounds, costs = least_flip_costs(space.base, Q), space.signed_flip_cost(Q)
    assert (bounds * costs >= 0).all()
    assert (np.abs(bounds) <= np.abs(costs)).all()
    assert np.abs(bounds).sum() > (0.9 if count == 20 else 0.05) * np.abs(costs).sum()


def test_votes_that_it_settles_are_those_of_the_exact_cost():
    random = np.random.default_rng(0)
    X, Q = random.uniform(-1, 1, (700, 4)), random.uniform(-1, 1, (150, 4))
    classes = (X[:, 0] + random.normal(0, 0.3, 700) > 0).astype(int)
    space = fit_tolerant_spaces(X, classes, Kernel("rbf", 1.0), 1.0, 2.0).pairs[0, 1]
    exact = space.signed_flip_cost(Q)
    assert 30 < np.sum(np.abs(least_flip_costs(space.base, Q)) > 2) <= np.sum(np.abs(exact) > 2) < 150
    assert space.vote(Q).tolist() == (np.sign(exact) * (np.abs(exact) > 2)).tolist()
    assert space.vote(Q[np.abs(exact) > 40][:1]).all()
