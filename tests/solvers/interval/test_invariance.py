"""Shifting the features, or reordering the rows, changes no result beyond its gap."""

import numpy as np
import pytest
from pytest import approx

from vsvm_gui import IntervalSVC, IntervalSVR

# The spread of each feature, and where it lies.
UNITS = {"a timestamp": ([86_400, 1], [1.7e9, 0]), "map coordinates": ([100, 100], [5e5, 4.6e6])}
CLASSIFIERS = [
    ("minimax", "linear"),
    ("minimax", "rbf"),
    ("midpoint", "linear"),
    ("midpoint", "rbf"),
    ("endpoints", "rbf"),
    ("hausdorff", "rbf"),
    ("l2", "linear"),
    ("l2", "rbf"),
    ("linf", "rbf"),
]


def table(seed, units):
    """Centred rows, the same rows shifted and shuffled, their order, radii, and a trend to predict."""
    random, (spread, shift) = np.random.default_rng(seed), np.array(UNITS[units], dtype=float)
    unit = random.uniform(-1, 1, (30, 2))
    # Multiples of a power of two, so that the shift itself rounds nothing.
    X, radii = (
        np.round(values * spread * 1024) / 1024 for values in (unit, random.uniform(0, 0.05, (30, 2)))
    )
    order = random.permutation(30)
    return X, (X + shift)[order], order, radii, unit @ [2, 0.5] + random.normal(0, 0.2, 30)


@pytest.mark.parametrize(("method", "kernel"), CLASSIFIERS)
@pytest.mark.parametrize("units", UNITS)
@pytest.mark.parametrize("seed", range(2))
def test_a_classifier(method, kernel, units, seed):
    X, moved, order, radii, trend = table(seed, units)
    settings = {"method": method, "kernel": kernel, "gamma": 2 / X.var(axis=0).sum()}
    settings["C"] = 0.1 if method == "linf" else 10
    first = IntervalSVC(**settings).fit(X, trend > 0, radius=radii)
    second = IntervalSVC(**settings).fit(moved, trend[order] > 0, radius=radii[order])
    assert second.objective_ == approx(first.objective_, rel=2e-3)
    assert second.decision_function(moved) == approx(first.decision_function(X)[order], rel=0.02, abs=0.02)
    assert second.status_ == ("optimal" if method in ("minimax", "midpoint", "endpoints") else "best found")
    assert second.score(moved, trend[order] > 0) > 0.8


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("units", UNITS)
@pytest.mark.parametrize("level", [0, 1.7e9])
def test_a_regression(kernel, units, level):
    X, moved, order, radii, trend = table(2, units)
    settings = {"kernel": kernel, "gamma": 0.5 / X.var(axis=0).sum()}
    first = IntervalSVR(**settings).fit(X, trend, radius=radii)
    second = IntervalSVR(**settings).fit(moved, trend[order] + level, radius=radii[order])
    assert (second.objective_, second.status_) == (approx(first.objective_, rel=2e-3), "optimal")
    assert second.predict(moved) - level == approx(first.predict(X)[order], abs=0.03)
    assert second.score(moved, trend[order] + level) > 0.85
