"""Generated scenes, which know their true concept."""

from vsvm_gui.scene.model import Scene
from vsvm_gui.solvers.arrays import Floats


def true_concept(scene: Scene, xs: Floats, ys: Floats) -> dict[str, Floats]:
    """Per class, a smooth field of shape (len(ys), len(xs)) that is positive where it is the true class."""
    return {}
