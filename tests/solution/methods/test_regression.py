import numpy as np
import pytest
from msgspec.structs import replace

from tests.scenes import many_features
from vsvm_gui import scene_estimator
from vsvm_gui.picture.compose import compose
from vsvm_gui.picture.model import View
from vsvm_gui.scene.edits import with_model
from vsvm_gui.scene.file import parse_scene, scene_to_json
from vsvm_gui.scene.model import Sample, Scene
from vsvm_gui.scene.settings import Minimax, Regression, Tolerant
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solution.solve import solve
from vsvm_gui.solution.weights import named_weights


def noisy_curve(count, role="training", seed=0):
    random = np.random.default_rng(seed)
    xs = random.uniform(-1, 1, count)
    ys = 0.5 * np.sin(3 * xs) + random.normal(0, 0.2, count)
    return tuple(Sample(x, y, role=role) for x, y in zip(xs.tolist(), ys.tolist(), strict=True))


def roles(scene):
    return {
        s.role: s for s in compose(scene, SolutionCache().solutions(scene), View(scene.home, 40, 40)).shapes
    }


def test_the_band_covers_test_samples_that_had_no_say_in_it_as_the_estimators_does():
    scene = Scene(samples=noisy_curve(150), model=Regression())
    tested = solve(replace(scene, samples=scene.samples + noisy_curve(1000, "test", 1)))
    assert tested.report.figures["half_width"] == solve(scene).report.figures["half_width"]
    fresh = tested.problem.sample_lo[150:]
    found = tested.estimates(fresh, fresh)
    assert 0.85 < np.mean((found.low <= fresh[:, 1]) & (fresh[:, 1] <= found.high)) < 0.95
    assert scene_estimator(scene)[-1].half_width_ == pytest.approx(tested.band().half_width, rel=0.02)
    assert np.ptp(roles(scene)["band"].rings[0][[0, -2], 1]) == pytest.approx(2 * tested.band().half_width)


def test_too_few_rows_are_told_the_share_that_they_allow():
    report = solve(Scene(samples=noisy_curve(4), model=Regression())).report
    assert report.figures["coverage"] == 0.8
    assert any(
        "cover 80% of new responses: 4 rows allow no more, and 90% needs 9" in line for line in report.details
    )
    assert solve(Scene(samples=noisy_curve(1), model=Regression())).report.figures["coverage"] == 0


def test_no_coverage_is_the_tube_and_an_older_file_is_drawn_without_the_band():
    scene = Scene(samples=noisy_curve(20), model=Regression())
    tube = solve(with_model(scene, coverage=0))
    found = tube.estimates(tube.problem.lo, tube.problem.hi)
    assert found.high - found.low == pytest.approx(0.2)
    older = parse_scene(scene_to_json(scene).replace('"version": 3', '"version": 2').encode())
    assert ("band" in roles(scene), "band" in roles(older), older.model.coverage) == (True, False, 0.9)


def test_weights_are_named_for_any_linear_method():
    weights = named_weights(solve(many_features(Regression(kernel="linear"), gaps=False)))
    assert set(weights) == {"c", "a", "b", "kind=u", "kind=v"}
    assert max(weights, key=weights.get) == "a"
    for model in (Tolerant(kernel="linear"), Minimax(kernel="linear")):
        assert named_weights(solve(many_features(model)))["b"] < 0
    assert not named_weights(solve(many_features(Tolerant())))
