import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.naive_bayes import CategoricalNB, GaussianNB

from vsvm_gui.study.naive_bayes import VARIANCE_FLOOR, bayes_scores

LEVELS = np.array([0, 0, 3, 3, 3])


def mixed(count, seed):
    rng = np.random.default_rng(seed)
    y = np.resize([1.0, -1, 1], count)
    category = np.where(rng.random(count) < 0.4, y + 1, rng.integers(3, size=count)).astype(int)
    return np.column_stack([rng.random((count, 2)) + 0.2 * y[:, None], np.eye(3)[category]]), y


def library_log_odds(X, y, Q):
    normal = GaussianNB(var_smoothing=0).fit(X[:, :2], y)
    normal.var_ += VARIANCE_FLOOR
    counts = CategoricalNB(fit_prior=False, min_categories=3).fit(X[:, 2:].argmax(axis=1)[:, None], y)
    joint = normal.predict_joint_log_proba(Q[:, :2])
    joint += counts.predict_joint_log_proba(Q[:, 2:].argmax(axis=1)[:, None])
    return joint[:, 1] - joint[:, 0]


def refitted_p_value(X, y, q, label):
    X, y = np.vstack([X, q]), np.append(y, label)
    scores = y * library_log_odds(X, y, X)
    return np.mean(scores <= scores[-1] + 1e-9)


@pytest.mark.parametrize("left_out", [False, True])
def test_scores_equal_those_of_refitting_scikit_learn(left_out):
    X, y = mixed(70, 0)
    Q = X if left_out else mixed(70, 1)[0]
    scores = bayes_scores(X, y, LEVELS, None if left_out else Q)
    for i in range(0, 70, 3):
        rest = np.arange(70) != i if left_out else np.ones(70, bool)
        assert_allclose(scores.log_odds[i], library_log_odds(X[rest], y[rest], Q[[i]])[0], atol=1e-8)
        assert_allclose(scores.p_values[i], [refitted_p_value(X[rest], y[rest], Q[i], s) for s in (-1, 1)])


def test_the_true_labels_p_value_is_uniform():
    (X, y), (Q, truth) = mixed(900, 2), mixed(900, 3)
    own = bayes_scores(X, y, LEVELS, Q).p_values[np.arange(900), (truth > 0).astype(int)]
    assert_allclose([np.mean(own <= level) for level in (0.1, 0.5)], [0.1, 0.5], atol=0.05)
