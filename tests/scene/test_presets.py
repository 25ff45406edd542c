import subprocess
import sys

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_iris

from scripts.make_examples import examples
from vsvm_gui.errors import InputError
from vsvm_gui.scene.geometry import SampleArrays
from vsvm_gui.scene.presets import GENERATED, PRESETS, opening_scene, preset
from vsvm_gui.solution.bundle import SolutionCache


def solved(key):
    return SolutionCache().solutions(preset(key).scene())


@pytest.mark.parametrize("key", [each.key for each in PRESETS])
def test_no_preset_opens_grey_empty_or_constant(key):
    solution, scene = solved(key).main, preset(key).scene()
    report = solution.report
    assert not report.notice
    if scene.model.method in ("version-space", "tolerant"):
        assert 0.3 < report.figures["answered"] < 0.85
        assert min(report.figures["answered_by_class"].values()) > 0.07
    elif scene.model.method == "svm":
        assert (report.status, report.figures["training_errors"]) == ("optimal", 0)
    else:
        assert not report.figures["is_constant"]
        assert len(solution.result.worst_points) >= 2
        assert len(report.figures.get("wrong_boxes", ())) <= 0.2 * len(scene.samples)


@pytest.mark.parametrize("key", [each.key for each in PRESETS])
def test_every_sample_is_in_view(key):
    scene = preset(key).scene()
    arrays, view = SampleArrays.of(scene), scene.view or scene.home
    low, high = np.array([view.x, view.y]).T
    assert (arrays.lo >= low).all() and (arrays.hi <= high).all()


def test_keys_are_distinct_and_borrowed_scenes_carry_credit():
    assert len({each.key for each in PRESETS}) == len(PRESETS)
    assert all(each.credit for each in PRESETS if each.section != GENERATED)
    with pytest.raises(InputError, match=r"iris-species.*not 'irises'"):
        preset("irises")


def test_the_stored_examples_are_what_their_script_makes():
    for key, scene in examples().items():
        assert preset(key).scene() == scene


@pytest.mark.parametrize(("key", "first"), [("iris", 50), ("iris-species", 0)])
def test_the_irises_are_scikit_learns(key, first):
    iris, scene = load_iris(), preset(key).scene()
    assert np.array_equal(SampleArrays.of(scene).lo, iris.data[first:, 2:])
    assert [sample.label for sample in scene.samples] == list(iris.target_names[iris.target[first:]])


@pytest.mark.parametrize(("key", "stride"), [("breast-cancer", 1), ("breast-cancer-few", 8)])
def test_the_tumours_are_mean_plus_or_minus_standard_error(key, stride):
    cancer, scene = load_breast_cancer(), preset(key).scene()
    arrays, rows = SampleArrays.of(scene), cancer.data[::stride]
    np.testing.assert_allclose(arrays.centres, rows[:, :2])
    np.testing.assert_allclose((arrays.hi - arrays.lo) / 2, rows[:, 10:12])
    assert [sample.label for sample in scene.samples] == list(cancer.target_names[cancer.target[::stride]])


def test_the_papers_figures_make_their_points():
    volumes, small, large = map(solved, ("two-volumes", "small-intervals", "large-intervals"))
    assert volumes.second.report.figures["answered"] < volumes.main.report.figures["answered"] / 2
    cut = [
        len(each.report.figures["wrong_boxes"])
        for pair in (small, large)
        for each in (pair.main, pair.second)
    ]
    assert cut == [0, 0, 0, 4]


def test_the_opening_scene_is_a_few_points_and_boxes_under_the_tolerant_vote():
    scene = opening_scene()
    assert scene.model.method == "tolerant" and 20 <= len(scene.samples) <= 40
    assert sum(isinstance(sample.x, tuple) for sample in scene.samples) == 4


def test_presets_and_lessons_load_no_heavy_library():
    code = (
        "import sys; from vsvm_gui.scene import lessons, presets;"
        "[each.scene() for each in presets.PRESETS]; lessons.bundled_lessons();"
        "print(sorted({'sklearn', 'scipy', 'numba', 'matplotlib', 'PySide6'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
