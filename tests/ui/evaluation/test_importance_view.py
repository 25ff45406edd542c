import pytest

from tests.scenes import many_features
from vsvm_gui.errors import InputError
from vsvm_gui.scene.edits import with_model
from vsvm_gui.scene.settings import Svm


def test_the_chart_names_the_features_and_follows_the_model(lab):
    lab.open(many_features(Svm(kernel="linear"), rows=150))
    lab.menu("Which Features Matter")
    view = lab.window.side_view.views["importance"]
    lab.settle()
    assert view.plot.chart.axes[1].names[-1] == "b"
    assert view.weights.text().startswith("Largest weights: ")
    before = view.found
    lab.document.edit(lambda scene: with_model(scene, kernel="rbf"))
    with pytest.raises(InputError):
        view.chart()
    lab.settle()
    assert view.found not in (None, before)
    assert not view.weights.text()
