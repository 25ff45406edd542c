import numpy as np
import pytest
from sklearn.datasets import load_iris, make_moons

from vsvm_gui import VersionSpaceSVC, extend_volume
from vsvm_gui.errors import Cancelled, InputError
from vsvm_gui.solvers.dealer import dealt_folds
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.version_space.literal import literal_vote


def literal_counts(X, y, kernel, C):
    """Wrong answers and rejections of 5-fold validation, by the paper's Figure 1."""
    signs, votes = 2.0 * y - 1, np.zeros(len(y))
    for fold in dealt_folds(y, np.arange(len(y)), 5, 0):
        votes[fold] = literal_vote(X[~fold], signs[~fold], kernel, C, X[fold])
    return np.sum(votes == -signs), np.sum(votes == 0)


def noisy_set(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(40, 8))
    return X, (X[:, 0] + rng.normal(size=40) > 0).astype(int)


def test_folds_hold_out_each_sample_once_and_share_out_each_class():
    classes = np.repeat([0, 1, 2], [23, 10, 2])
    folds = np.array(dealt_folds(classes, np.arange(len(classes)), 5, 1))
    assert (folds.sum(axis=0) == 1).all()
    assert all(np.ptp(folds[:, classes == c].sum(axis=1)) <= 1 for c in range(3))
    assert np.array_equal(folds, dealt_folds(classes, np.arange(len(classes)), 5, 1))
    assert not np.array_equal(folds, dealt_folds(classes, np.arange(len(classes)), 5, 2))


@pytest.mark.parametrize("seed", [0, 1])
def test_the_c_found_blocks_the_errors_that_the_literal_vote_makes_just_below_it(seed):
    X, y = noisy_set(seed)
    found, kernel = extend_volume(X, y, gamma=0.1), Kernel("rbf", 0.1)
    assert found.start.wrong == literal_counts(X, y, kernel, found.start.C)[0] > 0
    assert float(f"{found.C:.3g}") == found.C > found.start.C
    assert literal_counts(X, y, kernel, found.C * 1.001)[0] == 0
    assert abs(literal_counts(X, y, kernel, found.C)[1] - found.end.rejected) <= 1
    assert literal_counts(X, y, kernel, found.C * 0.98)[0] > 0
    assert not VersionSpaceSVC(gamma=0.1, C=found.C).fit(X, y).is_empty_
    assert f"C = {found.C:g}" in found.summary
    assert f"{found.end.rejection:.1%}" in found.summary
    assert "no guarantee on new data" in found.summary


def test_headroom_keeps_c_away_from_the_least_consistent_one():
    X, y = make_moons(40, noise=0.05, random_state=0)
    tight, roomy = extend_volume(X, y, gamma=2), extend_volume(X, y, gamma=2, headroom=3)
    assert roomy.start == tight.start
    assert tight.C < 3 * tight.start.C <= roomy.C
    assert roomy.end.rejected > tight.end.rejected


def test_an_empty_version_space_does_not_count_as_reliable():
    X = [[1, 1], [-1, -1], [1, -1], [-1, 1]] * 2
    found = extend_volume(X, list("aabb") * 2, kernel="linear")
    assert (found.C, found.start) == (None, None)
    assert "No C up to 10,000" in found.summary
    assert "Set the misfits aside" in found.summary


def test_a_mislabelled_sample_that_is_set_aside_stays_a_wrong_answer():
    X = np.r_[np.linspace(-2, -1, 10), np.linspace(1, 2, 10), -1.5][:, None]
    found = extend_volume(X, [0] * 10 + [1] * 11, kernel="linear", misfits="set-aside")
    assert found.C is None
    assert (found.end.C, found.end.wrong, found.end.set_aside) == (1e4, 1, 1)
    assert "blocks every wrong answer" in found.summary


def test_setting_misfits_aside_does_not_slip_under_the_headroom():
    X, y = noisy_set(0)
    kept, aside = (extend_volume(X, y, gamma=0.1, headroom=1.5, misfits=how) for how in ("keep", "set-aside"))
    assert aside.end == kept.end
    assert f"Misfits set aside at C = {aside.C:g}: none." in aside.summary


def test_a_misfit_that_is_set_aside_is_counted_as_wrong():
    X, y = make_moons(40, noise=0.05, random_state=0)
    X, y = np.vstack([X, X[:1]]), np.append(y, 1 - y[0])
    found = extend_volume(X, y, gamma=300, misfits="set-aside")
    assert found.C is None
    assert found.end.wrong >= found.end.set_aside >= 1
    assert "counted as wrong" in found.summary


def test_three_classes_with_any_labels():
    X, y = load_iris(return_X_y=True)
    X, y = X[::3], y[::3]
    found = extend_volume(X, np.array(["a", "b", "c"])[y], gamma=0.5)
    for fold in dealt_folds(y, np.arange(len(y)), 5, 0):
        left = VersionSpaceSVC(gamma=0.5, C=found.C).fit(X[~fold], y[~fold]).predict_set(X[fold])
        answered = left.sum(axis=1) == 1
        assert np.array_equal(left[answered].argmax(axis=1), y[fold][answered])
    assert found.end.rejection < 1


def test_boxes_are_left_out_whole():
    # So narrow a kernel answers only next to training points, as corners left behind would be.
    X, y = make_moons(12, noise=0.05, random_state=0)
    found = extend_volume(X, y, gamma=2000, radius=1e-4)
    assert found.end.samples == found.end.rejected == 12
    assert "answers nothing" in found.summary


@pytest.mark.parametrize(
    ("labels", "options", "cause"),
    [
        ("aaab", {}, '"b" has only one sample'),
        ("aaaa", {}, "two classes"),
        ("aabb", {"kernel": "triangular"}, "kernel must be"),
        ("aabb", {"misfits": "drop"}, "misfits must be"),
        ("aabb", {"headroom": 0.5}, "headroom must be"),
        ("aabb", {"random_state": -1}, "seed must be"),
    ],
)
def test_bad_input_names_its_cause(labels, options, cause):
    with pytest.raises(InputError, match=cause):
        extend_volume([[0], [1], [2], [3]], list(labels), **options)


def test_it_can_be_cancelled():
    def cancel(progress):
        raise Cancelled

    with pytest.raises(Cancelled):
        extend_volume(*noisy_set(0), monitor=cancel)
