"""Small scenes with known answers."""

import numpy as np

from vsvm_gui.data.tables.choices import Choices
from vsvm_gui.data.tables.reader import parse_text
from vsvm_gui.scene.edits import changed
from vsvm_gui.scene.edits.features import with_training
from vsvm_gui.scene.edits.roles import split
from vsvm_gui.scene.importing import table_to_scene
from vsvm_gui.scene.model import Sample, Scene
from vsvm_gui.scene.settings import VersionSpace


def scene_of(positives, negatives, model=None, **fields):
    samples = [Sample(x, y, "+1") for x, y in positives] + [Sample(x, y, "-1") for x, y in negatives]
    return Scene(samples=tuple(samples), model=model or VersionSpace(), **fields)


def two_points(model=None, **fields):
    return scene_of([(0.5, 0.0)], [(-0.5, 0.0)], model, **fields)


def four_boxes(model, **fields):
    positives = [((0.2, 0.6), (0.1, 0.5)), ((0.3, 0.8), (-0.6, -0.3))]
    negatives = [((-0.7, -0.3), (0.0, 0.3)), ((-0.5, 0.0), (-0.7, -0.4))]
    return scene_of(positives, negatives, model, **fields)


def overlapping_boxes(model):
    return scene_of([((-0.6, 0.2), (-0.6, 0.2))], [((-0.2, 0.6), (-0.2, 0.6))], model)


def one_misfit(**settings):
    """At C = 1 the lone positive among the negatives is misfit."""
    positives = [(0.7, 0.3), (0.7, -0.3), (0.8, 0.0), (-0.5, 0.0)]
    negatives = [(-0.7, 0.1), (-0.3, 0.1), (-0.5, -0.25), (-0.5, 0.3)]
    return scene_of(positives, negatives, VersionSpace(**{"C": 1.0, **settings}))


def orchard_table():
    """Only height and mass together part the classes. Height has two gaps, and age one."""
    rng, lines = np.random.default_rng(1), ["id,noise,age,height,mass,ph_min,ph_max,soil,Comments,class"]
    for row in range(60):
        size, ph = rng.uniform(-1, 1), rng.uniform(5, 7)
        side = 0.35 if row % 2 else -0.35
        cells = [
            row + 1,
            round(rng.normal(), 2),
            "" if row == 20 else round(rng.uniform(5, 80), 1),
            "" if row in (3, 8) else round(10 + 3 * (size + side) + rng.normal(0, 0.2), 2),
            round(300 + 150 * (size - side) + rng.normal(0, 10), 1),
            round(ph, 2),
            round(ph + rng.uniform(0.1, 0.4), 2),
            rng.choice(["clay", "sand"]),
            "Leans a little to the north." if row in (5, 9) else "",
            "elm" if row % 2 else "oak",
        ]
        lines.append(",".join(map(str, cells)))
    return parse_text("\n".join(lines))


def orchard():
    return table_to_scene(orchard_table(), Choices()).scene


def many_features(model, classes=2, boxes=False, gaps=True, rows=60, spread=1.0):
    """Noisy classes in four numbers and a category, a fifth of them test samples. A regression is of `d`."""
    rng, lines = np.random.default_rng(2), ["a,b,c,d,kind,class"]
    for row in range(rows):
        group = row % classes
        values = rng.normal(0, spread, 4) + 1.8 * np.eye(4)[group]
        values[3] = 2 * values[0] + rng.normal(0, 0.5)
        cells = [f"{value:.3f}" for value in values]
        if boxes and row % 3:
            cells[0] = f'"[{values[0] - 0.4:.3f}, {values[0] + 0.4:.3f}]"'
        if gaps and row % 7 == 3:
            cells[row % 2] = ""
        lines.append(",".join([*cells, rng.choice(["u", "v"]), "PQR"[group]]))
    choices = Choices(x="c", y="d", label="class")
    scene = with_training(table_to_scene(parse_text("\n".join(lines)), choices).scene, "all")
    return split(changed(scene, model=model), 0.2, 0)
