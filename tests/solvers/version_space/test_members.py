import numpy as np
import pytest
from sklearn.datasets import make_blobs, make_moons

from vsvm_gui.solvers.kernels import Kernel, grid_points
from vsvm_gui.solvers.version_space.members import Area, find_members
from vsvm_gui.solvers.version_space.model import fit_version_spaces
from vsvm_gui.solvers.version_space.tolerant.model import fit_tolerant_spaces

AREA = Area(np.full(2, -1.0), np.full(2, 1.0), np.empty(0))
RBF, LINEAR, POLY = Kernel("rbf", 2.5), Kernel("linear"), Kernel("poly", 3)
xs = np.linspace(-1, 1, 41)
Q = grid_points(xs, xs)


def moons(n=40, noise=0.08):
    X, classes = make_moons(n, noise=noise, random_state=0)
    return (X - [0.5, 0.25]) / [1.8, 1.0], classes


def blobs(n=20):
    return make_blobs(n, centers=[[-0.5, -0.3], [0.5, 0.3]], cluster_std=0.17, random_state=0)


def fan_of(spaces, **options):
    return find_members(spaces, AREA, 40, **options).fans[0, 1]


def least_margins(fan, X, classes, radius):
    """Of each member and sample, on a fine lattice in the box."""
    offsets = grid_points(*[np.linspace(-radius, radius, 13 if radius else 1)] * 2)
    values = fan((X[:, None] + offsets).reshape(-1, 2)).reshape(len(fan), len(X), -1)
    return ((2 * classes - 1)[:, None] * values).min(axis=2)


def disputed(fan):
    values = fan(Q)
    return (values.min(axis=0) < 0) & (values.max(axis=0) > 0)


@pytest.mark.parametrize("radius", [0, 0.04])
@pytest.mark.parametrize(("kernel", "data"), [(RBF, moons), (LINEAR, blobs), (POLY, blobs)])
def test_the_papers_members_are_consistent_and_fill_its_volume(kernel, data, radius):
    X, classes = data()
    spaces = fit_version_spaces(X, classes, kernel, 40, radius=np.full_like(X, radius) if radius else None)
    fan, volume = fan_of(spaces), spaces.answer(Q) < 0
    assert not spaces.is_empty
    assert len(fan) == 40
    assert least_margins(fan, X, classes, radius).min() > 0
    assert disputed(fan)[volume].mean() > 0.8


@pytest.mark.parametrize("radius", [0, 0.12])
@pytest.mark.parametrize("tolerance", [0.002, 0.5])
@pytest.mark.parametrize("kernel", [RBF, LINEAR, POLY], ids=lambda kernel: kernel.name)
def test_tolerant_members_are_within_delta_and_fill_the_volume_and_no_more(kernel, tolerance, radius):
    X, classes = moons(noise=0.25)
    spaces = fit_tolerant_spaces(
        X, classes, kernel, 10, tolerance, radius=np.full_like(X, radius) if radius else None
    )
    fan, volume, base = fan_of(spaces), spaces.answer(Q) < 0, spaces.pairs[0, 1].base
    hinges = np.maximum(0, 1 - least_margins(fan, X, classes, radius)).sum(axis=1)
    objectives = np.array([fan[w].norm_squared() / 2 for w in range(len(fan))]) + 10 * hinges
    assert len(fan) == 40
    assert objectives.max() <= base.objective + max(10 * tolerance, base.gap) + 1e-6
    assert not disputed(fan)[~volume].any()
    assert tolerance < 0.1 or disputed(fan)[volume].mean() > 0.6


def test_a_small_move_of_a_sample_leaves_nearly_every_member_at_its_anchor():
    X, classes = moons(noise=0.2)
    kept, before = [], None
    for shift in np.arange(12) * 0.012:
        moved = X + np.outer(np.arange(len(X)) == 3, [shift, shift])
        anchors = {
            tuple(each)
            for each in fan_of(fit_tolerant_spaces(moved, classes, RBF, 10), quick=True).points[:, -1]
        }
        kept += [len(anchors & before)] if before else []
        before = anchors
    assert min(kept) >= 37


def test_the_fan_narrows_as_samples_are_added():
    X, classes = blobs(200)
    shares = [
        disputed(fan_of(fit_tolerant_spaces(X[:n] * 0.7, classes[:n], LINEAR, 10))).mean()
        for n in (6, 30, 200)
    ]
    assert shares[0] > shares[1] > shares[2]


def test_where_the_papers_assumption_fails_a_member_crosses_an_answer():
    X, classes = np.array([[-1.0, 0], [1, 0]]), np.arange(2)
    spaces = fit_version_spaces(X, classes, LINEAR, 2)
    members = find_members(spaces, Area(np.full(2, -3.0), np.full(2, 3.0), np.empty(0)), 40)
    assert (spaces.pairs[0, 1].vote(3 * Q) * members.crossing(3 * Q) < 0).any()
    assert (members.crossing(X) * [-1, 1] > 0).all()
    assert any(np.allclose(values, members.crossing(Q)) for values in members.fans[0, 1](Q))


def test_without_tolerance_every_member_is_the_svm():
    spaces = fit_tolerant_spaces(*moons(), RBF, 10, 0)
    assert np.abs(fan_of(spaces)(Q) - spaces.pairs[0, 1].function(Q)).max() < 1e-4


def test_each_pair_of_classes_has_as_many_members():
    X, classes = make_blobs(
        30, centers=[[-0.6, -0.4], [0.6, -0.4], [0, 0.6]], cluster_std=0.15, random_state=0
    )
    for spaces in (fit_version_spaces(X, classes, RBF, 10), fit_tolerant_spaces(X, classes, RBF, 10)):
        assert [len(fan) for fan in find_members(spaces, AREA, 40).fans.values()] == [40] * 3


@pytest.mark.parametrize("radius", [None, 0.05])
def test_with_a_tolerance_for_each_class_the_fan_still_fills_the_volume(radius):
    X, classes = moons(noise=0.2)
    spaces = fit_tolerant_spaces(X, classes, LINEAR, 10, radius=radius and np.full_like(X, radius))
    spaces = spaces.with_tolerance(np.array([0.0, 1.0]))
    assert disputed(fan_of(spaces))[spaces.answer(Q) < 0].mean() > 0.8
