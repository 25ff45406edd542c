import numpy as np

from vsvm_gui.data.tables.choices import Choices
from vsvm_gui.data.tables.reader import parse_text
from vsvm_gui.evaluation.choosing import completed
from vsvm_gui.evaluation.held_out import assess
from vsvm_gui.scene.importing.options import ImportOptions
from vsvm_gui.scene.importing.proposal import proposed_import
from vsvm_gui.solution.solve import solve


def table_text(X, labels, ids=None):
    header = [*["patient_id"] * (ids is not None), *(f"m{place}" for place in range(X.shape[1])), "class"]
    rows = (
        [*([] if ids is None else [f"P{ids[row]}"]), *(f"{value:.4f}" for value in X[row]), str(labels[row])]
        for row in range(len(X))
    )
    return "\n".join(map(",".join, [header, *rows]))


def box_table_text(centres, radii, labels):
    header = [f"m{place}_{end}" for place in range(centres.shape[1]) for end in ("lo", "hi")]
    bounds = np.stack([centres - radii, centres + radii], axis=2).reshape(len(centres), -1)
    rows = ([*(f"{end:.4f}" for end in row), f"c{label}"] for row, label in zip(bounds, labels, strict=True))
    return "\n".join(map(",".join, [[*header, "class"], *rows]))


def by_size(classes=2, features=2):
    """The centres are noise, and the last feature's width tells the class."""
    random, labels = np.random.RandomState(0), np.arange(60) % classes
    centres, radii = random.rand(60, features), 0.1 * random.rand(60, features)
    radii[:, -1] += labels / (classes - 1)
    return box_table_text(centres, radii, labels)


def noise(seed, rows=60, columns=100):
    random = np.random.RandomState(seed)
    return random.normal(size=(rows, columns)), random.permutation(["a", "b"] * (rows // 2))


def proposal(text, options=None, choices=None, **given):
    return completed(
        proposed_import(parse_text(text), choices or Choices(), options or ImportOptions(), given).scene
    )


def assessed(scene):
    return assess(scene, solve(scene))
