import numpy as np
from numpy.testing import assert_allclose

from vsvm_gui.study.curves import threshold_curve, typicalness_curve, vote_curve

Y = np.array([1.0, 1, 1, 1, -1, -1])


def test_rates_count_each_class_apart():
    votes = np.array([[1, 1, -1, 0, 1, -1], [1, 0, 0, 0, 1, 0], [0, 0, 0, 0, 0, 0]])
    curve = vote_curve(Y, np.array([1.0, 2, 3]), votes)
    assert_allclose(curve.positives.rejection, [1 / 4, 3 / 4, 1])
    assert_allclose(curve.positives.accuracy, [2 / 3, 1, np.nan])
    assert_allclose(curve.negatives.rejection, [0, 1 / 2, 1])
    assert_allclose(curve.negatives.accuracy, [1 / 2, 0, np.nan])
    assert curve.positives.least_rejection == 3 / 4
    assert curve.negatives.least_rejection is None  # answering nothing is not being right


def test_a_threshold_answers_strictly_above_it():
    curve = threshold_curve(Y, np.array([3.0, 1, -1, 0, -2, -0.5]))
    assert curve.settings.tolist() == [0, 0.5, 1, 2, 3]
    assert curve.positives.right.tolist() == [2, 2, 1, 1, 0]
    assert curve.positives.wrong.tolist() == [1, 1, 0, 0, 0]
    assert curve.negatives.right.tolist() == [2, 1, 1, 0, 0]


def test_typicalness_answers_when_the_other_p_value_is_below_the_threshold():
    p_values = np.array([[0.1, 0.9], [0.3, 0.4], [0.5, 0.3], [0.3, 0.3], [0.8, 0.1], [0.9, 0.5]])
    curve = typicalness_curve(Y, p_values)
    assert curve.settings.tolist() == [1, 0.5, 0.3, 0.1]
    assert curve.positives.right.tolist() == [2, 2, 1, 0]
    assert curve.positives.wrong.tolist() == [1, 1, 0, 0]
    assert curve.negatives.right.tolist() == [2, 1, 1, 0]
