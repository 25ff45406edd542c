import pytest

from tests.scenes import four_boxes
from vsvm_gui.errors import InputError
from vsvm_gui.scene import edits
from vsvm_gui.scene.comparisons import comparisons
from vsvm_gui.scene.settings import L2, Midpoint, Minimax, Regression, VersionSpace


def compared(model, title):
    scene = four_boxes(model)
    return edits.with_overlays(scene, compare=comparisons(scene)[title])


@pytest.mark.parametrize("C", [9.9, 10, 10.1])
def test_the_c_that_is_shown_is_kept_by_a_comparison_and_by_another_method(C):
    scene = edits.with_model(compared(Minimax(C=3), L2.title), C=C)
    assert scene.overlays.compare.C == edits.with_model(scene, method="l2").model.C == C


def test_a_comparison_with_settings_of_its_own_stays():
    scene = edits.with_overlays(four_boxes(Minimax()), compare=Midpoint(C=0.5))
    assert edits.with_model(scene, C=3).overlays.compare == Midpoint(C=0.5)


def test_a_comparison_follows_the_sliders_after_the_classes_are_renamed():
    scene = edits.with_class_names(compared(Minimax(positive="-1"), Midpoint.title), ["ripe", "green"])
    assert edits.with_model(scene, C=3).overlays.compare == Midpoint(C=3, positive="green")


def test_a_regression_is_compared_only_with_itself():
    assert list(comparisons(four_boxes(Regression())).values()) == [Regression()]


def test_a_method_holds_only_its_own_settings():
    assert not any(hasattr(Minimax(), name) for name in ("misfits", "epsilon", "search", "sigma2"))
    with pytest.raises(TypeError):
        Minimax(epsilon="banana")
    with pytest.raises(InputError, match="Version space SVM has no setting `sigma2`"):
        VersionSpace().changed(sigma2=3)


def test_a_choice_that_a_method_does_not_offer_is_checked_and_changes_nothing():
    assert VersionSpace().changed(multiclass="rest") == VersionSpace()
    assert VersionSpace().value("multiclass") == "pairs"
    with pytest.raises(InputError, match="multiclass"):
        VersionSpace().changed(multiclass="banana")
