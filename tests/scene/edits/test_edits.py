import pytest

from tests.scenes import four_boxes, two_points
from vsvm_gui.errors import InputError
from vsvm_gui.scene import edits
from vsvm_gui.scene.display import Overlays
from vsvm_gui.scene.edits.locks import check_locks
from vsvm_gui.scene.geometry import SampleArrays
from vsvm_gui.scene.model import Sample, Scene, fitted_axis
from vsvm_gui.scene.settings import L2, Midpoint, Minimax, Regression, VersionSpace
from vsvm_gui.scene.typed import typed_value, value_text


def test_a_new_method_keeps_what_still_applies():
    assert VersionSpace(kernel="poly", C=3, box_scale=2).changed(method="minimax") == Minimax(
        kernel="poly", C=3, box_scale=2
    )
    assert Minimax().changed(method="l2").C == 10
    assert L2(search="published").changed(method="linf").search == "ascent"


def test_a_regression_scene_gets_labels_when_it_needs_them():
    scene = Scene(classes=(), samples=(Sample(0, 1),), model=Regression())
    assert edits.with_model(scene, method="minimax").samples == (Sample(0, 1, "+1"),)


def test_two_class_methods_set_the_positive_class_against_the_rest():
    scene = Scene(classes=("a", "b", "c"), model=Minimax(positive="b"))
    assert [(group.name, group.labels) for group in scene.groups] == [("b", ("b",)), ("not b", ("a", "c"))]


def test_class_names_can_be_swapped():
    scene = edits.with_class_names(two_points(Minimax(positive="-1")), ["-1", "+1"])
    assert (scene.samples[0].label, scene.model.positive) == ("-1", "+1")


def test_a_comparison_with_its_own_settings_keeps_them():
    scene = two_points(Minimax(), overlays=Overlays(compare=Midpoint(C=77)))
    assert edits.with_model(scene, C=2).overlays.compare == Midpoint(C=77)


def test_a_locked_parameter_cannot_be_lost_through_another_method():
    scene = two_points(Minimax(C=3), locked=("C",))
    with pytest.raises(InputError, match="locked: C"):
        check_locks(scene, edits.with_model(scene, method="linf"))


def test_a_locked_default_survives_a_new_method_or_kernel():
    scene = two_points(locked=("C", "gamma"))
    assert edits.with_model(scene, method="l2").model.C == 10
    assert edits.with_model(scene, kernel="poly").model.value("gamma") == 2.5


def test_boxes_scale_about_their_centres():
    arrays = SampleArrays.of(four_boxes(Minimax(box_scale=0.5)))
    assert [*arrays.lo[0], *arrays.hi[0]] == pytest.approx([0.3, 0.2, 0.5, 0.4])


@pytest.mark.parametrize(
    "values", [[5.0], [0.0, 0.0], [1e-30, 2e-30], [1e15, 1e15 + 1], [(-1e100, 1e100)], []]
)
def test_a_fitted_axis_holds_any_values(values):
    low, high = fitted_axis("x", values).range
    assert low < high
    assert all(
        low <= end <= high for value in values for end in (value if isinstance(value, tuple) else [value])
    )


@pytest.mark.parametrize("value", [0.1 + 0.2, -1e-7, 1.234, 1234.0, (1.234, 5678.0), (-3e22, 1e-9)])
def test_a_value_reads_back_exactly(value):
    assert typed_value(value_text(value)) == value
