import numpy as np
import pytest

from vsvm_gui.scene.model import Sample, Scene
from vsvm_gui.scene.settings import METHODS
from vsvm_gui.solution.bundle import SolutionCache


def report(method, rare, classes=("common", "rare")):
    """As the window gets it: a draft, which is then finished."""
    points = np.random.default_rng(0).uniform(-1, 0.3, (40, 2)).tolist()
    samples = [Sample(x, y, "common") for x, y in points]
    samples += [Sample(x, y, classes[1 + n % (len(classes) - 1)]) for n, (x, y) in enumerate(rare)]
    model = METHODS[method]().changed(multiclass="pairs")
    scene, cache = Scene(classes=classes, samples=tuple(samples), model=model), SolutionCache()
    draft = cache.solution(scene, draft=True).report
    finished = cache.solution(scene).report
    assert draft.headline.startswith("Gives") == finished.headline.startswith("Gives")
    return finished


@pytest.mark.parametrize("classes", [("common", "rare"), ("common", "rare", "rarer")])
@pytest.mark.parametrize("method", ["minimax", "svm", "tolerant"])
def test_a_model_that_misses_the_other_classes_says_so(method, classes):
    hidden = [(-0.5, -0.5), (-0.2, -0.7), (-0.7, -0.1), (-0.1, -0.2), (-0.4, -0.3)]
    assert report(method, [*hidden, (1, 1)], classes).headline == "Gives nearly every sample the class common"


def test_finding_a_rare_class_is_no_fault():
    assert report("minimax", [(1, 1), (0.9, 1)]).headline.startswith("Keeps")
