import numpy as np
import pytest
from sklearn.datasets import load_iris, make_circles, make_moons
from sklearn.metrics.pairwise import rbf_kernel

from vsvm_gui import TolerantSVC, VersionSpaceSVC
from vsvm_gui.errors import DegenerateFitWarning


def shares(model, X, y):
    """Answered and wrong, of all rows."""
    votes = model.vote(X)
    return np.mean(votes != 0), np.mean(votes == 1 - 2 * y)


def test_the_worked_example():
    model = TolerantSVC("linear", C=1, tolerance=0.5).fit([[1, 0], [-1, 0]], ["yes", "no"])
    Q = [[2, 0], [0.5, 0], [-3, 0]]
    assert model.flip_cost(Q) == pytest.approx([8 / 9, 7 / 18, 33 / 32])
    assert model.flip_cost([[2, 0], [0, 0]], radius=[[1, 0], [1, 0]]) == pytest.approx([5 / 8, 0])
    assert (model.vote(Q).tolist(), model.tolerance_) == ([1, 0, -1], 0.5)
    assert model.vote_grid([-3, 0.5, 2], [0]).tolist() == [[-1, 0, 1]]
    assert model.predict(Q).tolist() == ["yes", "yes", "no"]


@pytest.mark.parametrize("rare_rows", [19, 79])
def test_calibrate_keeps_each_classs_rate_whatever_its_share(rare_rows):
    """The expected shares wrong are exactly the rates, also among new rows that are half of each class."""
    X, y = make_moons(20_000, noise=0.6, random_state=0)
    rare, common = (X[100:][y[100:] == k] for k in (1, 0))
    model = TolerantSVC("linear", C=1, error_rate={0: 0.1, 1: 0.05}).fit(X[:100], y[:100])
    rng, wrong = np.random.default_rng(0), []
    for _ in range(250):
        seen = np.vstack([rng.choice(common, 99), rng.choice(rare, rare_rows)])
        model.calibrate(seen, [0] * 99 + [1] * rare_rows)
        wrong.append(
            [np.mean(model.vote(rng.choice(X, 40)) == vote) for X, vote in ((common, 1), (rare, -1))]
        )
    assert np.mean(wrong, axis=0) == pytest.approx([0.1, 0.05], abs=0.011)
    assert model.tolerance_ == model.class_tolerance_.max() > model.class_tolerance_.min()


def test_a_pooled_rate_gives_up_the_rare_class_and_the_default_does_not():
    X, y = make_moons((4000, 400), noise=0.5, random_state=0)
    pooled, by_class = (
        TolerantSVC(C=3, error_rate=0.05, per_class=p).fit(X[:900], y[:900]) for p in (False, True)
    )
    rare = X[900:][y[900:] == 1]
    assert np.mean(pooled.vote(rare) == -1) > 0.3
    assert np.mean(by_class.vote(rare) == -1) < 0.09


def test_a_class_with_too_few_rows_is_never_ruled_out_in_votes_or_maps():
    X, y = make_moons((60, 9), noise=0.1, random_state=0)
    with pytest.warns(DegenerateFitWarning, match="takes 19 of its rows, and it has 9. Its rows allow 10%"):
        model = TolerantSVC(error_rate=0.05).fit(X, y)
    axis = np.linspace(-2, 3, 41)
    votes = model.vote(np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2))
    assert (set(votes), model.tolerance_) == ({0, 1}, np.inf)
    np.testing.assert_array_equal(model.vote_grid(axis, axis).ravel(), votes)


def test_each_class_is_ruled_out_beyond_its_own_tolerance():
    X, y = make_moons(60, noise=0.3, random_state=0)
    model = TolerantSVC(C=3, tolerance={0: 0.1, 1: 1.5}, guard_far=False).fit(X, y)
    axis = np.linspace(-2, 3, 61)
    Q = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    sign = np.sign(model.decision_function(Q))
    expected = sign * (model.flip_cost(Q) > 3 * np.where(sign > 0, 0.1, 1.5))
    np.testing.assert_array_equal(model.vote(Q), expected)
    assert np.mean(model.vote_grid(axis, axis).ravel() == expected) > 0.998


def test_a_subjects_rows_do_not_vouch_for_each_other():
    rng, subjects = np.random.default_rng(0), np.repeat(np.arange(40), 5)
    X, y = rng.normal(size=(40, 6))[subjects] + rng.normal(0, 0.02, (200, 6)), subjects % 2
    model = TolerantSVC(error_rate=0.1)
    assert model.fit(X, y).tolerance_ == 0 < model.fit(X, y, groups=subjects).class_tolerance_.min()


def test_calibrate_keeps_a_pooled_rate_over_many_draws():
    """With 39 rows and distinct scores, the expected share wrong is exactly 4 / 40."""
    X, y = make_moons(20_000, noise=0.55, random_state=0)
    model = TolerantSVC("linear", C=1, per_class=False).fit(X[:60], y[:60])
    X, y, rng, wrong = X[60:], y[60:], np.random.default_rng(0), []
    assert 1 - model.score(X, y) > 0.2
    for _ in range(400):
        seen, new = np.split(rng.choice(len(X), 39 + 100, replace=False), [39])
        wrong.append(shares(model.calibrate(X[seen], y[seen], error_rate=0.1), X[new], y[new])[1])
    # Three standard errors. A rank that is one off would give 0.075 or 0.125.
    assert np.mean(wrong) == pytest.approx(0.1, abs=0.009)


def test_error_rate_trades_answers_for_fewer_errors_and_leaves_far_rows_alone():
    X, y = make_moons(2300, noise=0.4, random_state=1)
    loose, strict = (TolerantSVC(C=3, error_rate=rate).fit(X[:300], y[:300]) for rate in (0.4, 0.03))
    (answered, wrong), (fewer, rarer) = (shares(model, X[300:], y[300:]) for model in (loose, strict))
    assert answered > fewer > 0.3
    assert wrong > 0.05 > rarer
    assert loose.vote([[50, 50]]) == 0
    assert TolerantSVC(C=3, tolerance=0, guard_far=False).fit(X[:300], y[:300]).vote([[50, 50]]) != 0


def test_guarding_far_rows_costs_fewer_answers_than_a_tolerance_that_refuses_them():
    """One class surrounds the other, so the bias is large, and dear to flip far away."""
    rng = np.random.default_rng(0)
    y = np.arange(700) % 2
    X, far = rng.normal(size=(700, 10)) * np.where(y, 1, 0.4)[:, None], rng.uniform(-9, 9, (200, 10))
    guarded = TolerantSVC(C=1, error_rate=0.05).fit(X[:200], y[:200])
    floor = 1.1 * guarded.flip_cost(np.full((1, 10), 99.0))[0]
    raised = TolerantSVC(C=1, tolerance=floor, guard_far=False).fit(X[:200], y[:200])
    assert not guarded.vote(far).any() and not raised.vote(far).any()
    (answered, wrong), (fewer, _) = (shares(model, X[200:], y[200:]) for model in (guarded, raised))
    assert answered > fewer + 0.15
    assert wrong < 0.05


@pytest.mark.parametrize("tolerance", [0, 0.002, 0.05, 1])
def test_the_guard_follows_its_definition_in_votes_and_maps(tolerance):
    X, y = make_circles(60, noise=0.1, factor=0.4, random_state=0)
    plain, guarded = (
        TolerantSVC(C=3, gamma=4, tolerance=tolerance, guard_far=on).fit(X, y) for on in (False, True)
    )
    axis = np.linspace(-3, 3, 81)
    Q = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    costs, far_cost = guarded.flip_cost(Q), plain.flip_cost([[50, 50]])[0]
    is_withheld = (rbf_kernel(Q, X, gamma=4).max(axis=1) < 0.1) & (costs < 1.1 * far_cost)
    expected = np.where(is_withheld, 0, plain.vote(Q))
    assert (expected != plain.vote(Q)).any() == (3 * tolerance < far_cost)
    np.testing.assert_array_equal(guarded.vote(Q), expected)
    np.testing.assert_array_equal(guarded.vote_grid(axis, axis).ravel(), expected)


def test_a_copy_of_the_row_that_set_the_tolerance_is_not_answered():
    X, y = make_moons(200, noise=0.5, random_state=0)
    model = (
        TolerantSVC("poly", C=3, per_class=False)
        .fit(X[:101], y[:101])
        .calibrate(X[101:], y[101:], error_rate=0.01)
    )
    assert shares(model, X[101:], y[101:])[1] == 0


def test_three_classes_with_a_class_of_one_row():
    X, y = load_iris(return_X_y=True)
    model = TolerantSVC(error_rate=0.05).fit(np.vstack([X, [9, 9, 9, 9]]), np.append(y, 3))
    assert model.predict_set(X)[np.arange(150), y].mean() > 0.95
    with pytest.raises(ValueError, match="needs two classes"):
        model.flip_cost(X)


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"tolerance": -1}, "tolerance must be"),
        ({"guard_far": "no"}, "guard_far must be True or False"),
        ({"error_rate": 5}, "between 0 and 1"),
        ({"error_rate": {0: 0.1}}, r"must name the classes \[0, 1\]"),
        ({"error_rate": 0}, "between 0 and 1"),
        ({"error_rate": 0.01}, "at least 99 held-out samples of a class; got 20"),
    ],
)
def test_bad_parameters_are_named(parameters, message):
    with pytest.raises(ValueError, match=message):
        TolerantSVC(**parameters).fit(*make_moons(40, random_state=0))


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize(
    ("origin", "scale"), [([1.7e9, 0], [86_400, 1]), ([5e5, 4.6e6], [100, 100])], ids=["timestamps", "map"]
)
@pytest.mark.parametrize("kind", [VersionSpaceSVC, TolerantSVC])
def test_shifting_and_reordering_change_nothing(kind, origin, scale, kernel):
    extra = {"misfits": "set-aside"} if kind is VersionSpaceSVC else {"error_rate": 0.1}
    parameters = {"gamma": 2 / scale[0] ** 2, "C": 10 if kernel == "rbf" else 10 / scale[0], **extra}
    seen = set()
    for seed in range(4):
        rng = np.random.default_rng(seed)
        # On a binary grid, so that the shift itself rounds nothing.
        points = np.round(rng.uniform(-1, 1, (130, 2)) * scale * 1024) / 1024
        X, Q, order = points[:50], points[50:], rng.permutation(50)
        y = X[:, 0] / scale[0] + rng.normal(0, 0.25, 50) > 0
        here = kind(kernel, **parameters).fit(X, y)
        there = kind(kernel, **parameters).fit(X[order] + origin, y[order])
        np.testing.assert_allclose(there.decision_function(Q + origin), here.decision_function(Q), atol=1e-4)
        np.testing.assert_array_equal(there.vote(Q + origin), here.vote(Q))
        if kind is TolerantSVC:
            assert there.tolerance_ == pytest.approx(here.tolerance_, rel=1e-4)
        seen |= set(here.vote(Q))
    assert seen == {-1, 0, 1}


@pytest.mark.parametrize("seed", range(6))
def test_among_three_classes_the_guard_is_one_higher_tolerance_out_of_every_samples_reach(seed):
    rng, y = np.random.default_rng(seed), np.arange(30) % 3
    X, Q = rng.uniform(-0.5, 0.5, (3, 2))[y] + rng.normal(0, 0.1, (30, 2)), rng.uniform(-1.5, 1.5, (600, 2))
    guarded = TolerantSVC(C=10, gamma=10, tolerance=0, guard_far=True).fit(X, y)
    far_cost = guarded.spaces_.with_far_guard(False).class_costs(np.array([[99.0, 99.0]])).max()
    near, far = (
        TolerantSVC(C=10, gamma=10, tolerance=tolerance, guard_far=False).fit(X, y).predict_set(Q)
        for tolerance in (0, 1.1 * far_cost / 10)
    )
    is_far = np.exp(-10 * np.square(Q[:, None] - X).sum(axis=2)).max(axis=1) < 0.1
    assert (near != far)[is_far].any()
    np.testing.assert_array_equal(guarded.predict_set(Q), np.where(is_far[:, None], far, near))
