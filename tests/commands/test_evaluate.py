import csv
import json
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from tests.evaluation.scenes import noisy_moons, scene_of
from vsvm_gui.cli import main
from vsvm_gui.scene.edits import with_class_names
from vsvm_gui.scene.file import load_scene, save_scene
from vsvm_gui.scene.settings import Midpoint, VersionSpace


@pytest.fixture(autouse=True)
def moons(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scene = scene_of(*noisy_moons(40), VersionSpace(C=1, gamma=1), tests=range(28, 40))
    save_scene(with_class_names(scene, ["=50%_$", "b"]), "moons.vsvm")


def test_the_json_has_a_result_per_method_and_the_best_is_saved(capsys):
    methods = ["--method", "version-space", "--method", "midpoint"]
    assert main(["evaluate", "moons.vsvm", *methods, "--json", "-o", "best.vsvm"]) == 0
    found = json.loads(capsys.readouterr().out)
    empty, svm = found["results"]
    assert (empty["method"], empty["answered"], empty["wrong"]) == ("version-space", 0, 0)
    assert (svm["settings"]["gamma"], svm["answered"], svm["accuracy"]) == (1, 1, empty["accuracy"])
    assert sum(own["samples"] * own["wrong"] for own in svm["by_class"].values()) == approx(12 * svm["wrong"])
    assert list(svm["by_class"]) == ["=50%_$", "b"]
    assert found["baseline"]["accuracy"] < svm["accuracy"]
    best = load_scene("best.vsvm")
    assert (best.model.method, best.samples) == ("midpoint", load_scene("moons.vsvm").samples)


def test_the_test_samples_have_no_say_in_the_method_that_is_saved(capsys):
    X, labels = noisy_moons(60)
    starred, saved = set(), set()
    for tested in (labels[30:], np.where(labels[30:] == "a", "b", "a")):
        save_scene(scene_of(X, [*labels[:30], *tested], Midpoint(), 0.3, range(30, 60)), "boxes.vsvm")
        methods = ["--method", "minimax", "--method", "midpoint"]
        assert main(["evaluate", "boxes.vsvm", *methods, "--json", "-o", "best.vsvm"]) == 0
        starred.add(json.loads(capsys.readouterr().out)["best"])
        saved.add(load_scene("best.vsvm").model.method)
    assert (len(starred), len(saved)) == (2, 1)


def test_tuned_settings_are_printed_exported_and_saved(capsys, tmp_path):
    outputs = ["--csv", "t.csv", "--latex", "t.tex", "--figure", "t.svg", "-o", "moons.vsvm"]
    assert main(["evaluate", "moons.vsvm", "--method", "midpoint", "--tune", *outputs]) == 0
    model, printed = load_scene("moons.vsvm").model, capsys.readouterr().out
    assert (model.C, model.gamma) != (1, 1)
    assert f"Midpoints: rbf, C = {model.C:g}, γ = {model.gamma:g}." in printed
    assert "On 12 test samples" in printed
    row, constant = csv.DictReader((tmp_path / "t.csv").read_text("utf-8-sig").splitlines())
    assert (row["method"], constant["method"]) == ("midpoint", "constant")
    accuracy, latex = f"{float(row['accuracy']):.1%}", (tmp_path / "t.tex").read_text()
    assert accuracy in printed
    assert accuracy.replace("%", r"\%") in latex
    assert latex.isascii()
    assert "Best constant" in latex
    assert "Midpoints" in (tmp_path / "t.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--method", "regression"], "not regression"),
        (["--pooled"], "needs --error-rate"),
        (["--csv", "moons.vsvm"], "would overwrite"),
        (["--figure", "t.gif"], "Cannot tell the format"),
        (["--seed", "-1"], "seed"),
    ],
)
def test_bad_arguments_name_their_cause(words, message, capsys):
    assert main(["evaluate", "moons.vsvm", "--tune", *words]) == 2
    assert message in capsys.readouterr().err


def test_a_scene_is_saved_over_itself_but_not_over_its_image():
    image = f'<svg><description xmlns="http://purl.org/dc/elements/1.1/">{Path("moons.vsvm").read_text()}'
    Path("moons.svg").write_text(f"{image}</description></svg>")
    assert main(["evaluate", "moons.svg", "-o", "moons.svg"]) == 2
    assert main(["evaluate", "moons.svg", "-o", "moons.vsvm"]) == 0
    assert main(["evaluate", "moons.vsvm", "-o", "moons.vsvm"]) == 0
