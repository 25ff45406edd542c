from functools import partial

import numpy as np
import pytest
from pytest import approx
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from tests.estimators.samples import clusters
from vsvm_gui import BoxScaler, IntervalSVC, VersionSpaceSVC
from vsvm_gui.errors import DegenerateFitWarning
from vsvm_gui.metrics import answer_score, share_answered, share_wholly_right, share_wrong

TRAINING, LABELS = [[0, 10], [90, 100]], ["low", "high"]
# Right, right, astride the boundary at 50, and wrong.
NEW, TRUTH = [[5, 20], [60, 70], [40, 55], [70, 80]], ["low", "high", "low", "low"]


def test_the_scorers_count_boxes_through_a_pipeline():
    model = make_pipeline(BoxScaler(), IntervalSVC(kernel="linear", input="bounds")).fit(TRAINING, LABELS)
    assert model.score(NEW, TRUTH) == 0.75
    assert share_answered(model, NEW, TRUTH) == 0.75
    assert share_wrong(model, NEW, TRUTH) == 0.25
    assert share_wholly_right(model, NEW, TRUTH) == 0.5
    assert answer_score(model, NEW, TRUTH) == approx(-0.25)
    assert partial(answer_score, cost=1)(model, NEW, TRUTH) == approx(0.25)


def test_a_classifier_that_cannot_abstain_answers_every_row():
    model = SVC(kernel="linear").fit(TRAINING, LABELS)
    assert (share_answered(model, NEW, TRUTH), share_wrong(model, NEW, TRUTH)) == (1, 0.25)


def test_a_label_that_training_never_saw_is_a_wrong_answer():
    model = IntervalSVC(kernel="linear", input="bounds").fit(TRAINING, LABELS)
    assert share_wrong(model, NEW[:2], ["low", "middle"]) == 0.5
    assert share_wholly_right(model, NEW[:2], ["low", "middle"]) == 0.5


def test_a_search_by_accuracy_picks_an_empty_version_space_and_one_by_answers_does_not():
    X, _, y = clusters(2, size=20)
    y[0] = 1 - y[0]
    grid = [{"C": [1], "gamma": [0.1]}, {"C": [1], "gamma": [0.1], "misfits": ["set-aside"]}]
    with pytest.warns(DegenerateFitWarning, match="answers nothing"):
        by_accuracy = GridSearchCV(VersionSpaceSVC(), grid, cv=3).fit(X, y)
    assert answer_score(by_accuracy, X, y) == share_answered(by_accuracy, X, y) == 0
    by_answers = GridSearchCV(VersionSpaceSVC(), grid, cv=3, scoring=answer_score).fit(X, y)
    assert share_answered(by_answers, X, y) > 0.9
    assert np.size(by_answers.best_estimator_.set_aside_) == 1
