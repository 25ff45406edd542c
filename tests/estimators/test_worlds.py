import numpy as np
import pytest
from sklearn.datasets import make_blobs, make_moons
from sklearn.svm import SVC

from vsvm_gui import IntervalSVC
from vsvm_gui.errors import InputError
from vsvm_gui.solvers.kernels import grid_points

X, y = make_moons(30, noise=0.15, random_state=0)
R = np.random.default_rng(0).uniform(0.05, 0.3, X.shape)
xs, ys = np.linspace(-1.5, 2.5, 23), np.linspace(-1, 1.5, 17)
Q = grid_points(xs, ys)


@pytest.mark.parametrize("kernel", ["rbf", "poly", "linear"])
def test_it_answers_where_the_svcs_of_its_worlds_agree_and_chooses_by_their_mean(kernel):
    settings = {"kernel": kernel, "C": 3, "gamma": 1.0, "coef0": 1, "class_weight": {0: 2, 1: 1}}
    model = IntervalSVC("worlds", n_worlds=11, **settings).fit(X, y, radius=R)
    assert model.worlds_.shape == (11, 30, 2)
    assert (np.abs(model.worlds_ - X) <= R).all()
    f = np.array([SVC(tol=1e-8, **settings).fit(world, y).decision_function(Q) for world in model.worlds_])
    votes = (f > 0).all(axis=0).astype(int) - (f < 0).all(axis=0)
    assert set(votes) == {-1, 0, 1}
    assert np.array_equal(model.vote(Q), votes)
    assert np.array_equal(model.vote_grid(xs, ys), votes.reshape(17, 23))
    assert np.array_equal(model.predict(Q), f.mean(axis=0) > 0)
    assert model.decision_range(Q) == pytest.approx(np.column_stack([f.min(0), f.max(0)]), abs=2e-3)
    assert model.status_ == "optimal"


def test_without_boxes_it_is_the_ordinary_svm_on_any_number_of_classes():
    points, labels = make_blobs(60, centers=3, cluster_std=2, random_state=1)
    model = IntervalSVC("worlds").fit(points, labels)
    assert np.array_equal(model.predict(points), SVC(C=10).fit(points, labels).predict(points))
    assert model.predict_set_grid(xs, ys).shape == (17, 23, 3)


def test_a_new_box_astride_the_boundary_is_not_answered():
    model = IntervalSVC("worlds", "linear").fit([[-2, 0], [2, 0]], ["no", "yes"], radius=0.2)
    assert model.vote([[1, 0]] * 2, radius=[[0.3, 0.3], [2, 0.3]]).tolist() == [1, 0]
    assert model.coef_[0] == pytest.approx([0.5, 0], abs=0.02)


def test_the_seed_and_not_the_order_of_the_rows_decides_the_worlds():
    def f(rows, seed):
        return (
            IntervalSVC("worlds", random_state=seed)
            .fit(X[rows], y[rows], radius=R[rows])
            .decision_function(Q)
        )

    assert f(slice(None, None, -1), 0) == pytest.approx(f(slice(None), 0), abs=1e-4)
    assert f(slice(None), 1) != pytest.approx(f(slice(None), 0), abs=1e-2)


def test_a_grid_is_for_two_features_under_every_method():
    model = IntervalSVC().fit(X, y, radius=R / 3)
    assert np.array_equal(model.vote_grid(xs, ys).ravel(), model.vote(Q))
    with pytest.raises(InputError, match="two features"):
        IntervalSVC("worlds").fit(np.hstack([X, X]), y).vote_grid(xs, ys)


@pytest.mark.parametrize("radius", [R, 0.2])
def test_growing_the_boxes_keeps_every_draw(radius):
    small, large = (IntervalSVC("worlds", n_worlds=3, box_scale=s).fit(X, y, radius=radius) for s in (1, 2.7))
    assert large.worlds_ - X == pytest.approx(2.7 * (small.worlds_ - X))
