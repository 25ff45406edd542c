"""The frames of an animation that shows Play."""

from vsvm_gui.errors import InputError
from vsvm_gui.export.panels.sweep import Variant
from vsvm_gui.export.panels.variants import A_SWEEP, ANIMATED
from vsvm_gui.scene.edits import with_overlays
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solvers.monitor import Monitor


def step_variants(scene: Scene, format: str, cache: SolutionCache, monitor: Monitor) -> list[Variant]:
    """Every step with its sentence, and then the result."""
    steps = cache.solutions(with_overlays(scene, step=1, round=None), monitor).steps
    if len(steps) < 2:
        raise InputError(
            f"{ANIMATED[format]}: it needs {A_SWEEP}; or something to play, which is a search among boxes, "
            "or a version space with a probe."
        )
    frames = [
        Variant(with_overlays(scene, step=number, round=None), step.title, step.sentence)
        for number, step in enumerate(steps, 1)
    ]
    return [*frames, Variant(with_overlays(scene, step=None, round=None), "The result")]
