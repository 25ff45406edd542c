"""The scene that the lab opens on."""

from vsvm_gui.scene.model import Sample, Scene
from vsvm_gui.scene.settings import Tolerant

_POSITIVE = (
    (-0.86, -0.2),
    (-0.78, 0.08),
    (-0.72, 0.34),
    (-0.64, -0.04),
    (-0.58, 0.2),
    (-0.56, 0.52),
    (-0.38, 0.42),
    (0.08, 0.5),
    (0.16, 0.26),
    (0.22, 0.02),
    (0.28, 0.38),
    (0.33, -0.14),
    ((-0.34, 0.02), (0.56, 0.8)),
    ((-0.92, -0.6), (-0.72, -0.36)),
)
_NEGATIVE = (
    (-0.3, 0.1),
    (-0.3, -0.28),
    (-0.2, -0.1),
    (-0.14, -0.34),
    (-0.1, -0.58),
    (0.44, -0.68),
    (0.5, -0.5),
    (0.62, -0.26),
    (0.7, -0.02),
    (0.74, -0.38),
    (0.84, 0.1),
    ((0.0, 0.34), (-0.76, -0.44)),
    ((0.58, 0.9), (0.32, 0.7)),
)


def points_and_boxes() -> Scene:
    """Under the tolerant vote, which no stray click can empty. The paper's vote fits it too."""
    samples = (*(Sample(x, y, "+1") for x, y in _POSITIVE), *(Sample(x, y, "-1") for x, y in _NEGATIVE))
    return Scene(samples=samples, model=Tolerant(gamma=4, C=10, tolerance=0.5))
