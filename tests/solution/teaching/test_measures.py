import numpy as np
import pytest
from sklearn.svm import SVC

from vsvm_gui.scene.edits import changed, with_model, with_overlays
from vsvm_gui.scene.generators import generate
from vsvm_gui.scene.goals import MEASURES
from vsvm_gui.scene.model import Origin, Scene
from vsvm_gui.scene.presets import preset
from vsvm_gui.scene.settings import METHODS
from vsvm_gui.solution.solve import solve
from vsvm_gui.solution.teaching.measures import Measures


def measured(scene, *names):
    measures = Measures(scene, solve(scene))
    return [measures.value(name) for name in names]


@pytest.mark.parametrize("method", ["svm", "midpoint"])
def test_the_measures_agree_with_scikit_learn(method):
    scene = generate(Origin(generator="blobs", size=60, noise=0.35, seed=3))
    samples = tuple(changed(s, role="test") if i % 3 == 0 else s for i, s in enumerate(scene.samples))
    scene = with_model(changed(scene, samples=samples), method=method, kernel="linear", C=2)
    X, y = np.array([(s.x, s.y) for s in samples]), np.array([int(s.label) for s in samples])
    train = np.arange(60) % 3 > 0
    svc = SVC(kernel="linear", C=2, tol=1e-9).fit(X[train], y[train])
    margins = y * svc.decision_function(X)
    slack = np.maximum(0, 1 - margins[train])
    expected = {
        "samples": 40,
        "training_errors": (margins[train] < 0).sum(),
        "test_errors": (margins[~train] < 0).sum(),
        "support": len(svc.support_),
        "margin_width": 2 / np.linalg.norm(svc.coef_),
        "inside_margin": (slack > 1e-3).sum(),
        "total_slack": slack.sum(),
        "objective": (svc.coef_**2).sum() / 2 + 2 * slack.sum(),
    }
    assert expected["training_errors"] and expected["test_errors"]
    assert measured(scene, *expected) == pytest.approx(list(expected.values()), rel=2e-3)


def test_a_model_that_is_the_truth_reversed_is_wrong_where_it_was_right():
    scene = with_model(preset("linear").scene(), method="svm", kernel="linear")
    flipped = changed(scene, samples=tuple(changed(s, label=f"{-int(s.label):+}") for s in scene.samples))
    (ours,), (theirs,) = measured(scene, "wrong_share"), measured(flipped, "wrong_share")
    assert ours < 0.1 and ours + theirs == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("method", METHODS)
def test_every_measure_gives_a_value_or_none_under_every_method(method):
    scene = with_model(generate(Origin(generator="blobs", size=8)), method=method)
    values = dict(zip(MEASURES, measured(with_overlays(scene, probe=(0.1, 0.2)), *MEASURES), strict=True))
    for name, value in values.items():
        assert value is None or isinstance(value, str if MEASURES[name].words else float)
    assert values["method"] == method and values["test_errors"] is None
    # Each world has support vectors of its own.
    assert values["support"] is None if method == "worlds" else values["support"] >= 2


def test_without_a_model_nothing_counts_as_free_of_errors():
    assert measured(Scene(), "training_errors", "support", "misfits", "samples") == [None, None, None, 0]
