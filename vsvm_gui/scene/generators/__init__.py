"""Generated scenes, which know their true concept."""

from dataclasses import dataclass

import numpy as np

from vsvm_gui.data.values import between
from vsvm_gui.errors import InputError
from vsvm_gui.scene.generators import shapes
from vsvm_gui.scene.model import Axes, Axis, Origin, Sample, Scene
from vsvm_gui.scene.settings import Minimax, Model, Regression, VersionSpace
from vsvm_gui.solvers.arrays import Floats

_CLASS_NAMES = {1: (), 2: ("+1", "-1"), 3: ("A", "B", "C")}
_GOLDEN_RATIO = (1 + 5**0.5) / 2
_DECIMALS = 3


@dataclass(frozen=True)
class Generator:
    title: str
    description: str
    shape: shapes.Shape
    model: Model
    origin: Origin  # the settings with which it opens


GENERATORS = {
    generator.origin.generator: generator
    for generator in (
        Generator(
            "Blobs",
            "Two round clouds, well apart.",
            shapes.discs([(-0.4, 0.33), (0.4, -0.33)], 0.4),
            VersionSpace(gamma=1.5, C=2),
            Origin(generator="blobs", size=30, noise=0.05, seed=1),
        ),
        Generator(
            "Moons",
            "Two arcs that no line separates.",
            shapes.MOONS,
            VersionSpace(gamma=4, C=3),
            Origin(generator="moons", size=36, noise=0.06, seed=8),
        ),
        Generator(
            "Circles",
            "One class surrounds the other.",
            shapes.CIRCLES,
            VersionSpace(gamma=4, C=4),
            Origin(generator="circles", size=40, noise=0.04),
        ),
        Generator(
            "XOR",
            "Opposite quadrants share a class: the product of the two features decides.",
            shapes.XOR,
            VersionSpace(gamma=2.5, C=3),
            Origin(generator="xor", size=32, noise=0.04),
        ),
        Generator(
            "Spiral",
            "Two arms wound round each other need a narrow kernel.",
            shapes.SPIRAL,
            VersionSpace(gamma=12, C=1.5),
            Origin(generator="spiral", size=80, noise=0.015),
        ),
        Generator(
            "Linear concept",
            "The truth is a straight line, so the linear kernel can express it.",
            shapes.graph(lambda x: 0.45 * x, 0.12),
            VersionSpace(kernel="linear", C=1000),
            Origin(generator="linear", size=16, noise=0.03, seed=2),
        ),
        Generator(
            "Curved concept",
            "The truth is a parabola: degree 2 can express it, and a line cannot.",
            shapes.graph(lambda x: 0.7 * x**2 - 0.25, 0.1),
            VersionSpace(kernel="poly", degree=2, C=1000),
            Origin(generator="parabola", size=30, noise=0.02),
        ),
        Generator(
            "Three classes",
            "One vote per pair of classes; there is an answer where just one class is left.",
            shapes.discs([(0, 0.48), (-0.5, -0.38), (0.5, -0.38)], 0.36),
            VersionSpace(gamma=2, C=2),
            Origin(generator="three-classes", size=36, noise=0.04),
        ),
        Generator(
            "Overlapping boxes",
            "Interval samples, some of which overlap the other class.",
            shapes.discs([(-0.33, 0.27), (0.33, -0.27)], 0.45),
            Minimax(),
            Origin(generator="boxes", size=16, noise=0.05, box_width=0.28, seed=2),
        ),
        Generator(
            "Regression curve",
            "A wave measured with intervals in both x and y.",
            shapes.WAVE,
            Regression(epsilon=0.2),
            Origin(generator="curve", size=14, noise=0.04, box_width=0.12),
        ),
    )
}


def generate(origin: Origin) -> Scene:
    """The scene that an origin describes.

    `noise` is the standard deviation with which samples are displaced, `box_width` the mean side of
    a box, and `label_noise` the share of samples given a wrong class (in regression, a stray y).
    """
    if origin.generator not in GENERATORS:
        raise InputError(f"`generator` must be one of {', '.join(GENERATORS)}, not {origin.generator!r}.")
    generator, size = GENERATORS[origin.generator], origin.size
    count = generator.shape.class_count
    # A stream for each purpose, so that changing one setting leaves the other draws alone.
    placing, scatter, widths, mislabelling = np.random.default_rng(origin.seed).spawn(4)

    # Stratified along the shape and by the golden ratio across it: even a few samples show it whole.
    ranks, classes = np.divmod(np.arange(size), count)
    along = (ranks + placing.random(size)) / np.bincount(classes)[classes]
    across = (placing.random(count)[classes] + _GOLDEN_RATIO * ranks) % 1
    centres = generator.shape.place(classes, along, across) + origin.noise * scatter.normal(size=(size, 2))
    radii = origin.box_width / 2 * widths.uniform(0.55, 1.45, (size, 2))

    order, strays = mislabelling.permutation(size), mislabelling.random(size)
    wrong = order[: round(origin.label_noise * size)]
    if count == 1:
        centres[wrong, 1] -= np.copysign(0.4 + 0.5 * strays[wrong], centres[wrong, 1])
    else:
        classes[wrong] = (classes[wrong] + 1 + (strays[wrong] * (count - 1)).astype(int)) % count

    names = _CLASS_NAMES[count]
    centres, radii = centres.round(_DECIMALS), radii.round(_DECIMALS)
    lows, highs = (centres - radii).round(_DECIMALS), (centres + radii).round(_DECIMALS)
    samples = tuple(
        Sample(between(low[0], high[0]), between(low[1], high[1]), names[index] if names else None)
        for low, high, index in zip(lows, highs, classes, strict=True)
    )
    axes = Axes() if names else Axes(Axis("x"), Axis("y"))
    return Scene(axes=axes, classes=names, samples=samples, model=_model(generator, origin), origin=origin)


def _model(generator: Generator, origin: Origin) -> Model:
    """Boxes of two classes open with the method that is made for them."""
    model = generator.model
    if origin.box_width > 0 and isinstance(model, VersionSpace) and generator.shape.class_count == 2:
        return Minimax(kernel=model.kernel, gamma=model.gamma) if model.kernel != "poly" else Minimax()
    return model


def true_concept(scene: Scene, xs: Floats, ys: Floats) -> dict[str, Floats]:
    """Per class, a smooth field of shape (len(ys), len(xs)) that is positive where it is the true class.

    `xs` and `ys` are in the user's units, like the samples. Classes are matched by their position.
    """
    if scene.origin is None or scene.origin.generator not in GENERATORS:
        return {}
    scores = GENERATORS[scene.origin.generator].shape.scores(*np.meshgrid(xs, ys))
    return {
        name: scores[index] - np.max(scores[:index] + scores[index + 1 :], axis=0)
        for index, name in enumerate(scene.classes[: len(scores)])
    }
