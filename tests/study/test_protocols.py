from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import make_moons
from sklearn.svm import SVC

from vsvm_gui.errors import Cancelled, InputError, LimitError
from vsvm_gui.export.study.csv import study_csv
from vsvm_gui.solvers.dealer import dealt_folds
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.version_space.leave_one_out import leave_one_out, literal_leave_one_out
from vsvm_gui.solvers.version_space.literal import literal_vote
from vsvm_gui.study.dataset import Dataset
from vsvm_gui.study.protocols import run_study
from vsvm_gui.study.result import CONFORMAL, METHODS, THRESHOLDS, TOLERANT, VSSVMS
from vsvm_gui.study.trials import Trial


def dataset_of(X, y):
    return Dataset("set", X, np.zeros(X.shape[1], bool), y, "yes", "no")


def ring(count=36):
    X = np.random.default_rng(0).uniform(-1, 1, (count, 2))
    return dataset_of(X * [1, 100], np.where(np.hypot(*X.T) < 0.75, 1.0, -1.0))


def scaled(X, by):
    return (X - by.min(axis=0)) / np.ptp(by, axis=0)


@pytest.fixture(scope="module")
def study():
    return run_study(ring())


def test_p0_and_c0_are_the_least_that_leave_every_fold_consistent(study):
    X, y = scaled(study.dataset.X, study.dataset.X), study.dataset.y
    (poly,), (rbf,) = study.outcomes[0].choices.values()

    def works(kernel, C):
        return literal_leave_one_out(X, y, kernel, C).is_consistent.all()

    for C, kernel, stiffer in (
        (poly.C, Kernel("poly", degree=poly.p), Kernel("poly", degree=poly.p - 1)),
        (rbf.C, Kernel("rbf", rbf.p), Kernel("rbf", rbf.p / 2)),
    ):
        assert works(kernel, 1.002 * C)
        assert not works(kernel, 0.98 * C)
        assert not leave_one_out(X, y, stiffer, 1e4).is_consistent.all()  # beyond libsvm


def test_leave_one_out_runs_from_c0_to_the_top_and_never_errs(study):
    for family, method in VSSVMS.items():
        curve = study.outcomes[0].curves[method]
        assert curve.settings[[0, -1]].tolist() == [study.outcomes[0].choices[family][0].C, 1e4]
        assert np.all(np.diff(curve.settings) > 0)
        assert all(side.right[0] and not side.wrong.any() for side in curve.sides)


def test_held_out_pools_the_literal_votes_at_a_multiple_of_each_folds_c0(study):
    X, y, outcome = study.dataset.X, study.dataset.y, study.outcomes[1]
    curve, votes = outcome.curves[VSSVMS["poly"]], np.zeros(len(y))
    for fold, choice in zip(
        dealt_folds((y > 0).astype(int), np.arange(len(y)), 10, 0), outcome.choices["poly"], strict=True
    ):
        features, C = scaled(X, X[~fold]), min(choice.C * curve.settings[5], 1e4)
        kernel = Kernel("poly", degree=choice.p)
        votes[fold] = literal_vote(features[~fold], y[~fold], kernel, C, features[fold])
    for side, label in zip(curve.sides, (1, -1), strict=True):
        own = votes[y == label]
        assert (side.right[5], side.wrong[5]) == (np.sum(own == label), np.sum(own == -label))


def test_on_shuffled_labels_held_out_accuracy_is_chance_while_leave_one_out_is_perfect():
    right, wrong = dict.fromkeys(METHODS, 0), dict.fromkeys(METHODS, 0)
    for seed in range(4):
        rng = np.random.default_rng(seed)
        X, y = rng.random((80, 200)), rng.permutation(np.resize([1.0, -1], 80))
        flattered, honest = run_study(dataset_of(X, y)).outcomes
        for method, curve in honest.curves.items():
            right[method] += sum(side.right[0] for side in curve.sides)
            wrong[method] += sum(side.wrong[0] for side in curve.sides)
        assert not any(side.wrong.any() for m in VSSVMS.values() for side in flattered.curves[m].sides)
    for method in METHODS:
        answered = right[method] + wrong[method]
        assert answered >= 20
        assert abs(right[method] / answered - 0.5) < 3 * 0.5 / np.sqrt(answered)


def test_rows_held_out_do_not_shape_the_features():
    X = np.array([[0.0, 0], [4, 1], [np.nan, 1], [2, np.nan], [40, 2], [np.nan, np.nan]])
    dataset = replace(dataset_of(X, np.resize([1.0, -1], 6)), is_nominal=np.array([False, True]))
    trial = Trial.of(dataset, np.arange(6) >= 4)
    assert_allclose(trial.X, [[0, 1, 0], [1, 0, 1], [0.5, 0, 1], [0.5, 0, 1]])
    assert_allclose(trial.Q, [[10, 0, 0], [0.5, 0, 1]])
    assert_array_equal(trial.levels, [0, 2, 2])


def test_the_seed_decides_the_result(study):
    assert study_csv(run_study(ring())) == study_csv(study) != study_csv(run_study(ring(), seed=1))


def contradictory():
    """Each cluster holds one row of the other class, and the two lie in different folds."""
    X = np.repeat([[0.0], [1.0]], 11, axis=0)
    return dataset_of(X, np.r_[np.ones(10), -1, -np.ones(10), 1])


def test_a_set_with_no_consistent_svm_is_reported_and_keeps_its_rivals():
    study = run_study(contradictory())
    assert list(study.outcomes[0].curves) == [method for method in METHODS if method not in VSSVMS.values()]
    assert study.outcomes[0].summary(VSSVMS["rbf"])[0] == "none"
    assert "no consistent SVM up to C = 10,000." in study.notes[0]


@pytest.fixture(scope="module")
def noisy():
    X, classes = make_moons(240, noise=0.35, random_state=1)
    return run_study(dataset_of(X, 2.0 * classes - 1))


def test_on_noisy_moons_the_methods_that_need_no_consistency_answer_like_their_svm(noisy):
    X, y, outcome = noisy.dataset.X, noisy.dataset.y, noisy.outcomes[1]
    assert VSSVMS["rbf"] not in outcome.curves
    assert outcome.summary(THRESHOLDS["rbf"])[1] == "3"
    wrong = 0
    for fold in dealt_folds((y > 0).astype(int), np.arange(len(y)), 10, 0):
        features = scaled(X, X[~fold])
        wrong += np.sum(SVC(C=3, tol=1e-6).fit(features[~fold], y[~fold]).predict(features[fold]) != y[fold])
    for method in (THRESHOLDS["rbf"], TOLERANT, CONFORMAL):
        assert sum(side.wrong[0] for side in outcome.curves[method].sides) == wrong
        assert not any(side.rejection[0] for side in outcome.curves[method].sides)


def test_the_conformal_threshold_errs_about_as_often_as_its_setting(noisy):
    for outcome in noisy.outcomes:
        curve = outcome.curves[CONFORMAL]
        place = np.argmax(curve.settings <= 0.05)
        assert 0.025 < sum(side.wrong[place] for side in curve.sides) / 240 < 0.075


def test_misfits_set_aside_are_counted_and_still_tested():
    study = run_study(contradictory(), set_aside=True)
    assert study.outcomes[0].choices["rbf"][0].set_aside == 2
    assert "misfits set aside: 2" in study.notes[0]
    for outcome in study.outcomes:
        for side in outcome.curves[VSSVMS["rbf"]].sides:
            assert (side.right[-1], side.wrong[-1], side.least_rejection) == (10, 1, None)


def test_a_fold_with_no_consistent_svm_answers_nothing():
    X = np.repeat([[0.0], [1.0]], 10, axis=0)
    study = run_study(dataset_of(X, np.r_[np.ones(11), -np.ones(9)]))
    assert any("in 9 of 10 folds" in note for note in study.notes)
    assert sum(s.right[-1] + s.wrong[-1] for s in study.outcomes[1].curves[VSSVMS["rbf"]].sides) == 2


def test_sets_too_small_or_too_large_are_refused():
    with pytest.raises(InputError, match="at least 3 samples of each class, and no has 2"):
        run_study(dataset_of(np.eye(5), np.array([1.0, 1, 1, -1, -1])))
    with pytest.raises(LimitError, match="5,000"):
        run_study(ring(5001))
    assert len(run_study(dataset_of(np.eye(6), np.resize([1.0, -1], 6))).outcomes[1].choices["rbf"]) == 6


def test_cancelling_stops_the_study():
    def cancel(progress):
        if progress.done:
            raise Cancelled

    with pytest.raises(Cancelled):
        run_study(ring(), monitor=cancel)
