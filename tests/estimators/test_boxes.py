"""Boxes as bounds or as radii, through scalers, splits and queries."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

from tests.estimators.samples import bounds_of, clusters
from vsvm_gui import BoxScaler, IntervalSVC, IntervalSVR, VersionSpaceSVC

X, R, y = clusters(2)
B = bounds_of(X, R)
KINDS = [VersionSpaceSVC, IntervalSVC, IntervalSVR]


def values(model, *query):
    return (model.predict if isinstance(model, IntervalSVR) else model.decision_function)(*query)


@pytest.mark.parametrize("kind", KINDS)
def test_bounds_radii_and_scaled_radii_are_the_same_boxes(kind):
    expected = values(kind().fit(X, y, radius=R), X)
    assert values(kind(input="bounds").fit(B, y), B) == approx(expected, abs=1e-2)
    assert values(kind(box_scale=0.5).fit(X, y, radius=2 * R), X) == approx(expected)
    assert values(kind().fit(X, y), X) != approx(expected, abs=1e-2)


@pytest.mark.parametrize("kind", KINDS)
def test_bad_bounds_name_their_cause(kind):
    with pytest.raises(ValueError, match="must be even"):
        kind(input="bounds").fit(B[:, :3], y)
    with pytest.raises(ValueError, match="radius must be left out"):
        kind(input="bounds").fit(B, y, radius=R)
    with pytest.raises(ValueError, match="input must be"):
        kind(input="boxes").fit(B, y)
    with pytest.raises(ValueError, match="box_scale must be"):
        kind(box_scale=-1).fit(X, y)
    with pytest.raises(ValueError, match=r"In row 0, the lower bound .* is above"):
        kind(input="bounds").fit(B, y).predict(B[:, ::-1])


@pytest.mark.parametrize("model", [BoxScaler(), IntervalSVC(input="bounds")], ids=repr)
def test_names_give_away_bounds_in_another_order(model):
    apart = pd.DataFrame(np.c_[X - R, X + R] + [0, 50, 0, 50], columns=["a_lo", "b_lo", "a_hi", "b_hi"])
    with pytest.raises(ValueError, match="'a_lo' and 'a_hi' are columns 0 and 2"):
        model.fit(apart, y)
    assert model.fit(pd.DataFrame(B, columns=["min_lo", "min_hi", "max_lo", "max_hi"]), y).n_features_in_ == 4


def test_box_scale_leaves_queries_whole():
    model = IntervalSVC(kernel="linear", input="bounds", box_scale=0).fit(B, y)
    assert np.ptp(model.decision_range(B), axis=1) == approx(2 * R @ np.abs(model.coef_[0]), abs=1e-6)


def test_the_scaler_maps_each_pair_by_one_scale():
    bounds = pd.DataFrame([[0, 4, 7, 7], [2, 10, 7, 7]], columns=["a_lo", "a_hi", "b_lo", "b_hi"])
    scaler = BoxScaler().set_output(transform="pandas").fit(bounds)
    scaled = scaler.transform(bounds)
    assert list(scaled) == list(bounds)
    assert scaled.to_numpy() == approx(np.array([[-1, -0.2, 0, 0], [-0.6, 1, 0, 0]]))
    assert scaler.inverse_transform(scaled) == approx(bounds.to_numpy())
    with pytest.raises(ValueError, match="same order"):
        scaler.transform(bounds[["b_lo", "b_hi", "a_lo", "a_hi"]])
    with pytest.raises(ValueError, match="is above the upper"):
        BoxScaler().fit([[2, 1]])


def test_a_pipeline_scales_bounds():
    grams = np.array([1000, 500])
    pipeline = make_pipeline(BoxScaler(), IntervalSVC(kernel="linear", input="bounds"))
    assert cross_val_score(pipeline, bounds_of(X * grams, R * grams), y, cv=3).min() == 1


def test_validation_shows_hausdorff_the_widths_of_held_out_boxes():
    rng = np.random.default_rng(0)
    is_wide = np.arange(30) % 2
    bounds = bounds_of(rng.normal(0, 0.05, (30, 2)), np.outer(0.2 + is_wide, [1, 1]))
    assert cross_val_score(IntervalSVC("hausdorff", gamma=1, input="bounds"), bounds, is_wide).min() == 1


@pytest.mark.parametrize("kind", KINDS)
def test_radii_are_matched_by_name_or_given_per_feature(kind):
    frame, widths = pd.DataFrame(X, columns=["a", "b"]), np.array([0.3, 0.01])
    expected = values(kind().fit(X, y, radius=np.tile(widths, (len(X), 1))), X)
    backwards = pd.DataFrame({"b": np.full(len(X), 0.01), "a": 0.3})
    dressed = backwards.add_prefix("±"), backwards.add_suffix("_radius")
    unrelated = backwards[["a", "b"]].set_axis(["p", "q"], axis=1)
    for radius in (backwards, backwards.iloc[0], list(widths), *dressed, unrelated):
        assert values(kind().fit(frame, y, radius=radius), frame) == approx(expected)
    with pytest.raises(ValueError, match="radius must name the features"):
        kind().fit(frame, y, radius=backwards.rename(columns={"a": "c"}))


def test_the_range_of_f_holds_every_point_of_its_box_and_decides_the_vote():
    model = IntervalSVC(gamma=1).fit(X, y, radius=R)
    rng = np.random.default_rng(1)
    Q, S = rng.uniform(-2, 2, (25, 2)), rng.uniform(0, 0.6, (25, 2))
    offsets = np.stack(np.meshgrid(*[np.linspace(-1, 1, 41)] * 2), axis=-1).reshape(-1, 2)
    seen = np.array([model.decision_function(q + s * offsets) for q, s in zip(Q, S, strict=True)])
    low, high = model.decision_range(Q, radius=S).T
    assert (low <= seen.min(axis=1) + 1e-12).all() and (high >= seen.max(axis=1) - 1e-12).all()
    assert high - low == approx(np.ptp(seen, axis=1), abs=0.01)
    votes = model.vote(Q, radius=S)
    assert votes.tolist() == ((seen > 0).all(axis=1).astype(int) - (seen < 0).all(axis=1)).tolist()
    assert set(votes) == {-1, 0, 1}
    assert (model.predict(Q, radius=S) == model.predict(Q)).all()


def test_a_predicted_interval_is_the_range_of_f_widened_by_epsilon():
    model = IntervalSVR("linear", epsilon=1).fit([[0.5], [2.5]], [0.5, 2.5], radius=0.5, y_radius=0.5)
    assert (model.coef_[0, 0], model.intercept_[0]) == approx((1, 0), abs=1e-2)
    assert model.predict_range([[1], [5]], radius=[[0], [2]]) == approx(np.array([[0, 2], [2, 8]]), abs=0.05)


def test_a_version_space_answers_a_box_when_its_centre_and_its_worst_point_agree():
    model = VersionSpaceSVC("linear", C=1).fit([[1, 0], [-1, 0]], [1, 0])
    centres, radii = [[1.25, 0], [1.1, 0], [-2, 0]], [[0.75, 0], [0.9, 0], [1, 0]]
    assert model.vote(centres).tolist() == [1, 1, -1]
    assert model.vote(centres, radius=radii).tolist() == [1, 0, -1]
