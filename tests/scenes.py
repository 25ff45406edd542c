"""Small scenes with known answers."""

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
