import numpy as np
from sklearn.datasets import make_moons

from vsvm_gui.scene.model import Axes, Sample, Scene, fitted_axis
from vsvm_gui.scene.settings import Midpoint


def scene_of(X, labels, model=None, radius=0.0, tests=()):
    """With axes fitted to the samples, as after an import."""
    cells = [
        [(v - radius, v + radius) if radius else v for v in row] for row in np.asarray(X, float).tolist()
    ]
    samples = tuple(
        Sample(x, y, label and str(label), "test" if index in tests else "training")
        for index, ((x, y), label) in enumerate(zip(cells, labels, strict=True))
    )
    axes = Axes(
        *(fitted_axis(name, column) for name, column in zip("xy", zip(*cells, strict=True), strict=True))
    )
    classes = tuple(sorted({sample.label for sample in samples} - {None}))
    return Scene(axes=axes, classes=classes, samples=samples, model=model or Midpoint())


def noisy_moons(count=60, noise=0.25):
    X, y = make_moons(count, noise=noise, random_state=0)
    return X * [100, 1] + [500, 0], np.array(["a", "b"])[y]
