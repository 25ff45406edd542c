"""Write the real examples in resources/examples from the data sets that scikit-learn bundles.

Run as `python -m scripts.make_examples`. They ship as scene files so that opening one need not
wait for scikit-learn to load.
"""

from pathlib import Path

import numpy as np
from sklearn.datasets import load_breast_cancer, load_iris

from vsvm_gui.data.values import between
from vsvm_gui.scene.display import Extent
from vsvm_gui.scene.file import SUFFIX, save_scene
from vsvm_gui.scene.model import Axes, Axis, Sample, Scene
from vsvm_gui.scene.settings import Minimax, VersionSpace

FOLDER = Path(__file__).parent.parent / "resources" / "examples"


def iris_petals(species: tuple[str, ...], x_range, y_range, model) -> Scene:
    iris = load_iris()
    rows = zip(iris.data[:, 2:].tolist(), iris.target_names[iris.target].tolist(), strict=True)
    return Scene(
        axes=Axes(Axis("Petal length (cm)", x_range), Axis("Petal width (cm)", y_range)),
        classes=species,
        samples=tuple(Sample(length, width, name) for (length, width), name in rows if name in species),
        model=model,
    )


def breast_cancer(stride: int, view: Extent) -> Scene:
    """Each tumour as the mean ± the standard error, over its cell nuclei, of two measures."""
    cancer = load_breast_cancer()
    columns = dict(zip(cancer.feature_names, cancer.data.T, strict=True))

    def intervals(measure):
        mean, error = columns[f"mean {measure}"], columns[f"{measure} error"]
        return map(between, np.round(mean - error, 6), np.round(mean + error, 6))

    labels = cancer.target_names[cancer.target].tolist()
    return Scene(
        axes=Axes(Axis("Radius of the nuclei", (6.0, 32.0)), Axis("Texture of the nuclei", (0.0, 55.0))),
        classes=("malignant", "benign"),
        samples=tuple(map(Sample, intervals("radius"), intervals("texture"), labels))[::stride],
        model=Minimax(gamma=0.5, C=10),
        view=view,
    )


def examples() -> dict[str, Scene]:
    return {
        "iris": iris_petals(
            ("versicolor", "virginica"),
            (2.6, 7.3),
            (0.8, 2.7),
            VersionSpace(gamma=1, C=10, misfits="set-aside"),
        ),
        "iris-species": iris_petals(
            ("setosa", "versicolor", "virginica"),
            (0.5, 7.4),
            (-0.1, 2.7),
            VersionSpace(gamma=1, C=10, misfits="set-aside"),
        ),
        "breast-cancer": breast_cancer(1, Extent((6.0, 32.0), (8.0, 41.5))),
        "breast-cancer-few": breast_cancer(8, Extent((7.0, 28.0), (8.5, 36.5))),
    }


if __name__ == "__main__":
    for key, scene in examples().items():
        save_scene(scene, FOLDER / f"{key}{SUFFIX}")
