import json

import numpy as np
import pytest
from msgspec.structs import replace
from sklearn.inspection import permutation_importance
from sklearn.svm import SVC

from tests.scenes import many_features
from vsvm_gui.cli import main
from vsvm_gui.evaluation.importance import importance
from vsvm_gui.scene.file import save_scene
from vsvm_gui.scene.settings import Regression, Svm, Tolerant
from vsvm_gui.solution.problem import Problem


def test_it_agrees_with_scikit_learn_on_the_test_samples():
    scene = many_features(Svm(gamma=0.5, C=1.0), gaps=False, rows=500)
    problem = Problem.of(scene)
    model, tests = SVC(gamma=0.5).fit(problem.lo, problem.arrays.groups), problem.samples.is_test
    expected = permutation_importance(
        model,
        problem.sample_lo[tests],
        problem.samples.groups[tests],
        scoring="balanced_accuracy",
        n_repeats=20,
        random_state=0,
    ).importances_mean
    shares = {share.feature: share for share in importance(scene).shares}
    assert [shares[name].rise for name in "cdab"] == pytest.approx(expected[:4], abs=0.025)
    assert (shares["b"].is_clear, shares["c"].is_clear, shares["kind"].is_clear) == (True, False, False)


def test_noise_that_the_model_has_learnt_by_heart_does_not_matter():
    scene = many_features(Svm(gamma=10.0, C=100.0), rows=150)
    labels = np.random.default_rng(0).permutation([sample.label for sample in scene.samples]).tolist()
    samples = tuple(
        replace(s, label=label, role="training") for s, label in zip(scene.samples, labels, strict=True)
    )
    found = importance(replace(scene, samples=samples))
    assert max(abs(share.rise) for share in found.shares) < 0.1
    assert 0.35 < found.loss < 0.65
    assert "5-fold cross-validation" in found.basis


def test_a_regression_is_in_the_responses_units_and_leaves_it_out():
    first, *others = importance(many_features(Regression(kernel="linear"), gaps=False, rows=200)).shares
    assert (first.feature, {share.feature for share in others}) == ("a", {"b", "c", "kind"})
    assert 2 < first.rise < 3.5 and max(share.rise for share in others) < 0.1


def test_the_commands_name_the_features(tmp_path, capsys):
    save_scene(many_features(Tolerant(kernel="linear")), scene := tmp_path / "s.vsvm")
    assert not main(["evaluate", str(scene), "--importance", "--figure", str(tmp_path / "i.svg")])
    printed = capsys.readouterr().out
    assert printed.splitlines()[1].startswith("d ") and "Largest weights: " in printed
    assert (tmp_path / "i.svg").stat().st_size
    assert not main(["evaluate", str(scene), "--importance", "--json", "--csv", str(tmp_path / "i.csv")])
    assert json.loads(capsys.readouterr().out)["importance"][0]["feature"] == "d"
    assert (tmp_path / "i.csv").read_text(encoding="utf-8-sig").splitlines()[1].startswith("d,")
    assert not main(["solve", str(scene), "--json"])
    solved = json.loads(capsys.readouterr().out)
    assert dict(zip(solved["w_names"], solved["w"], strict=True))["b"] < 0
