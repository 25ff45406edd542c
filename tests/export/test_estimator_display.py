import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR

from vsvm_gui import BoundaryDisplay, VersionSpaceSVC

X = np.array([(1, 10), (2, 12), (1.5, 17), (5, 30), (6, 26), (5.5, 35)])
Y = ["low"] * 3 + ["high"] * 3


def shown(estimator, *data, **options):
    return BoundaryDisplay.from_estimator(
        estimator, *data, grid_resolution=60, ax=Figure().subplots(), **options
    )


def covers(patch, points):
    return (
        sum(type(patch.get_path())(ring).contains_points(points) for ring in patch.get_path().to_polygons())
        % 2
        == 1
    )


def test_the_regions_are_where_a_pipeline_answers():
    table = pd.DataFrame(X, columns=["cost $", "size"])
    model = make_pipeline(StandardScaler(), VersionSpaceSVC(kernel="linear", C=100)).fit(table, Y)
    display = shown(model, table, Y)
    points = np.random.default_rng(0).uniform(X.min(axis=0), X.max(axis=0), (300, 2))
    votes = model[-1].vote(model[0].transform(pd.DataFrame(points, columns=table.columns)))
    assert set(votes) == {-1, 0, 1}
    for vote, label in ((1, "Answers low"), (-1, "Answers high"), (0, "Volume: no answer")):
        assert (covers(display.artists_[label], points) == (votes == vote)).mean() > 0.97
    assert np.asarray(display.artists_["high"].get_offsets()).tolist() == X[3:].tolist()
    assert (display.ax_.get_xlabel(), display.figure_) == (r"cost \$", display.ax_.figure)


def test_any_classifier_has_its_boundary_drawn():
    search = GridSearchCV(SVC(kernel="linear"), {"C": [1, 10]}, cv=2).fit(X, Y)
    display = shown(search, X, legend=False)
    line = display.artists_["Boundary"].get_xydata()[:-1]
    assert search.decision_function(line) == pytest.approx(0, abs=1e-6)
    assert display.ax_.get_legend() is None
    again = display.plot(Figure().subplots())
    assert "Boundary" in [text.get_text() for text in again.ax_.get_legend().get_texts()]
    three = shown(SVC().fit(X, [0, 0, 1, 1, 2, 2]), X, [0, 0, 1, 1, 2, 2])
    assert list(three.artists_)[:3] == ["0", "1", "2"]


def test_boxes_by_radius_or_by_bounds_give_one_picture():
    radius = np.full(X.shape, 0.3)
    bounds = pd.DataFrame(
        np.repeat(X, 2, axis=1) + [-0.3, 0.3] * 2, columns=["a_lo", "a_hi", "b_min", "b_max"]
    )
    first = shown(VersionSpaceSVC(kernel="linear").fit(X, Y, radius=radius), X, Y, radius=radius)
    second = shown(VersionSpaceSVC(kernel="linear", input="bounds").fit(bounds, Y), bounds, Y)
    assert second.ax_.get_xlim() == pytest.approx(first.ax_.get_xlim())
    assert (second.ax_.get_xlabel(), second.ax_.get_ylabel()) == ("a", "b")
    ends = [each.artists_["Boundary"].get_xydata()[0] for each in (first, second)]
    assert ends[0] == pytest.approx(ends[1], abs=0.05)


def test_what_cannot_be_drawn_is_refused():
    with pytest.raises(NotFittedError):
        shown(SVC(), X)
    with pytest.raises(ValueError, match="X has 3"):
        shown(SVC().fit(X[:, [0, 1, 1]], Y), X[:, [0, 1, 1]])
    with pytest.raises(ValueError, match="classifier"):
        shown(SVR().fit(X, X[:, 0]), X)
    with pytest.raises(ValueError, match="'other'"):
        shown(SVC().fit(X, Y), X, ["other"] * 6)
