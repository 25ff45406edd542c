import numpy as np

from vsvm_gui.evaluation.choosing.aiming import calibrate_scene
from vsvm_gui.scene.automatic import Rates
from vsvm_gui.scene.model import Sample, Scene
from vsvm_gui.scene.settings import Tolerant


def test_test_samples_prove_no_rate_if_one_is_of_a_class_that_never_trained():
    places = np.random.default_rng(0).uniform(-1, 1, (60, 2)).tolist()
    samples = [Sample(x, y, "ab"[x > 0], "test" if i % 2 else "training") for i, (x, y) in enumerate(places)]

    def is_proved(*more):
        scene = Scene(classes=("a", "b", "c"), samples=(*samples, *more), model=Tolerant())
        return calibrate_scene(scene).aim(Rates(general=0.1)).is_proved

    assert is_proved()
    assert not is_proved(Sample(0.5, 0.5, "c", "test"))
