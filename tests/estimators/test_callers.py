import numpy as np
import pytest
from sklearn import config_context
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score, cross_validate
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from vsvm_gui import IntervalSVC, IntervalSVR, TolerantSVC, VersionSpaceSVC
from vsvm_gui.metrics import answer_score, share_wholly_right

y = np.arange(12) % 2
X = np.random.default_rng(0).normal(0, 0.2, (12, 2)) + 2 * y[:, None]
R = np.full_like(X, 0.1)
WAY_OUT = 'input="bounds"'


@pytest.mark.parametrize("kind", [IntervalSVC, IntervalSVR, TolerantSVC, VersionSpaceSVC])
def test_a_radius_behind_a_scaler_is_refused_in_a_fit_and_in_a_query(kind):
    pipeline = Pipeline([("scaler", StandardScaler()), ("model", kind(kernel="linear"))])
    with pytest.raises(ValueError, match=WAY_OUT):
        pipeline.fit(X, y, model__radius=R)
    with pytest.raises(ValueError, match="step 'scaler'"):
        pipeline.fit(X, y).predict(X, radius=0.1)


def test_a_search_or_a_subclass_between_the_scaler_and_the_fit_changes_nothing():
    class Own(IntervalSVC):
        def fit(self, X, y, radius=None):
            return super().fit(X, y, radius)

    for last in (Own(), GridSearchCV(IntervalSVC(), {"C": [1]}, cv=2), make_pipeline(IntervalSVC())):
        name = "last__intervalsvc__radius" if isinstance(last, Pipeline) else "last__radius"
        with pytest.raises(ValueError, match=WAY_OUT):
            Pipeline([("scaler", StandardScaler()), ("last", last)]).fit(X, y, **{name: R})


def test_a_pipeline_that_transforms_nothing_takes_a_radius():
    pipeline = Pipeline([("scaler", "passthrough"), ("model", IntervalSVC())]).fit(X, y, model__radius=R)
    assert pipeline[-1].objective_ == IntervalSVC().fit(X, y, radius=R).objective_


@pytest.mark.parametrize(
    ("method", "scoring"),
    [("minimax", share_wholly_right), ("minimax", {"a": "accuracy", "b": answer_score}), ("hausdorff", None)],
)
def test_a_scorer_that_would_take_boxes_for_points_is_refused(method, scoring):
    with pytest.raises(ValueError, match=WAY_OUT):
        cross_validate(IntervalSVC(method), X, y, params={"radius": R}, scoring=scoring, cv=2)


def test_predictions_that_depend_on_the_widths_are_refused():
    with pytest.raises(ValueError, match=WAY_OUT):
        cross_val_predict(IntervalSVC("hausdorff"), X, y, params={"radius": R}, cv=2)
    assert (cross_val_predict(IntervalSVC(), X, y, params={"radius": R}, cv=2) == y).all()


@pytest.mark.parametrize("scoring", [None, "balanced_accuracy"])
def test_a_scorer_of_the_choice_at_the_centres_loses_nothing(scoring):
    assert cross_val_score(IntervalSVC(), X, y, params={"radius": R}, scoring=scoring, cv=2).min() == 1


def test_a_radius_that_is_routed_to_the_scorer_is_taken():
    with config_context(enable_metadata_routing=True):
        model = IntervalSVC("hausdorff").set_fit_request(radius=True).set_score_request(radius=True)
        assert cross_val_score(model, X, y, params={"radius": R}, cv=2).min() == 1


def test_ones_own_scorer_may_ask_about_boxes():
    def wholly_on_a_side(model, X, y):
        return np.abs(model.vote(X, radius=0.1)).mean()

    assert cross_val_score(IntervalSVC(), X, y, scoring=wholly_on_a_side, cv=2).min() == 1
