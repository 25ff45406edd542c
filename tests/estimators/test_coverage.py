import numpy as np
import pytest
from sklearn.svm import SVR

from vsvm_gui import IntervalSVR
from vsvm_gui.errors import DegenerateFitWarning, InputError


def curve(random, count):
    X = random.uniform(-1, 1, (count, 1))
    return X, np.sin(3 * X[:, 0]) + random.normal(0, 0.3, count)


@pytest.mark.parametrize(("coverage", "width"), [(0.9, 0.0), (0.7, 0.1)])
def test_intervals_cover_their_share_of_new_responses(coverage, width):
    random, shares = np.random.default_rng(0), []
    for _ in range(12):
        (X, y), (Q, truth) = curve(random, 50), curve(random, 200)
        model = IntervalSVR(C=1.0, coverage=coverage, box_scale=0.0).fit(X, y, width, width)
        low, high = model.predict_range(Q, width).T
        shares.append(np.mean((low <= truth - width) & (truth + width <= high)))
    assert coverage - 0.03 < np.mean(shares) < coverage + 0.06


def test_few_rows_get_the_share_that_they_allow():
    X, y = curve(np.random.default_rng(1), 7)
    with pytest.warns(
        DegenerateFitWarning, match="needs 9 independent rows. With 7, the intervals cover 0.88"
    ):
        model = IntervalSVR(gamma=1.0, coverage=0.9).fit(X, y)
    left_out = [
        SVR(C=10, gamma=1.0).fit(np.delete(X, i, 0), np.delete(y, i)).predict(X[[i]])[0] for i in range(7)
    ]
    assert (model.coverage_, model.half_width_) == (
        7 / 8,
        pytest.approx(np.abs(y - left_out).max(), abs=0.03),
    )


def test_a_subjects_rows_are_held_out_together():
    random = np.random.default_rng(2)
    subjects = np.repeat(np.arange(20), 4)
    X, y = (
        random.uniform(-1, 1, (20, 3))[subjects] + random.normal(0, 1e-3, (80, 3)),
        random.normal(0, 1, 20)[subjects],
    )
    model = IntervalSVR(gamma=5.0, coverage=0.9)
    assert model.fit(X, y).half_width_ < 0.3 < 1 < model.fit(X, y, groups=subjects).half_width_


def test_the_default_is_the_tube_and_a_share_is_below_one():
    X, y = curve(np.random.default_rng(3), 20)
    assert np.diff(IntervalSVR().fit(X, y).predict_range(X)) == pytest.approx(0.2)
    with pytest.raises(InputError, match="below 1"):
        IntervalSVR(coverage=90).fit(X, y)
