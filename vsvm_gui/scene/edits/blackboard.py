"""Edits for working by hand: own units with a grid, and the student's own line."""

import math

import numpy as np
from msgspec.structs import replace

from vsvm_gui.data.scaling import flattened
from vsvm_gui.data.values import Value, between, bounds
from vsvm_gui.errors import InputError
from vsvm_gui.scene import edits
from vsvm_gui.scene.display import OwnLine
from vsvm_gui.scene.geometry import frame_of, solver_unit
from vsvm_gui.scene.model import Axes, Axis, Sample, Scene
from vsvm_gui.scene.settings import Svm

# The layers that show where the SVM's boundary lies.
ANSWER_LAYERS = ("regions", "boundary", "margins", "support", "misfits")
BLACKBOARD_AXES = Axes(Axis("x₁", (-1.0, 6.0)), Axis("x₂", (-1.0, 6.0)))


def four_points() -> Scene:
    """Small enough to solve by hand: w = (0.4, 0.8) and b = −2.2."""
    samples = Sample(2.0, 3.0, "+1"), Sample(3.0, 4.0, "+1"), Sample(1.0, 1.0, "-1"), Sample(2.0, 0.0, "-1")
    return with_own_units(
        Scene(axes=BLACKBOARD_AXES, samples=samples, model=Svm(kernel="linear", C=1000)), True
    )


def with_own_units(scene: Scene, on: bool) -> Scene:
    """The grid comes and goes with them. An empty scene also gets room for whole numbers."""
    if on and not scene.samples and scene.axes == Axes():
        scene = edits.changed(scene, axes=BLACKBOARD_AXES, view=None)
    after = edits.changed(scene, own_units=on)
    if line := scene.overlays.line:
        after = edits.with_overlays(after, line=edits.changed(line, width=_same_margin(line, scene, after)))
    return with_grid(after, on)


def _same_margin(line: OwnLine, before: Scene, after: Scene) -> float:
    """A margin's width in the solvers' new units: the area that it covers beside the line is unchanged."""
    way = np.subtract(*flattened([line.end, line.start], before.axes.log))
    old, new = (float(np.hypot(*way / unit) * unit.prod()) for unit in map(solver_unit, (before, after)))
    return float(np.clip(line.width * old / new, 1e-12, 1e12))


def with_grid(scene: Scene, on: bool) -> Scene:
    """Its step is the round number that parts the shorter axis into 5 to 12."""
    wanted = min(high - low for low, high in (scene.axes.x.range, scene.axes.y.range)) / 12
    power = math.floor(math.log10(wanted))
    step = next(step for digit in (1, 2, 5, 10) if (step := float(f"{digit}e{power}")) >= wanted)
    return edits.with_overlays(scene, grid=step if on else None)


def snapped(value: float, step: float) -> float:
    return float(f"{round(value / step) * step:.15g}")


def on_grid(sample: Sample, step: float) -> Sample:
    """A box keeps its size, and its lower corner goes to the grid."""

    def moved(value: Value) -> Value:
        low, high = bounds(value)
        return between(snapped(low, step), snapped(low, step) + (high - low))

    return edits.changed(sample, x=moved(sample.x), y=moved(sample.y))


def with_own_line(scene: Scene, on: bool) -> Scene:
    """The line starts level across the middle, against a linear SVM that is hidden until it is revealed."""
    if not on:
        return edits.with_overlays(scene if "layers" in scene.locked else revealed(scene, True), line=None)
    if scene.is_regression:
        raise InputError("Your own line parts two classes, and a regression has none.")
    frame = frame_of(scene.home, scene.axes.log)
    ends, step = frame.to_user([(-0.6, 0), (0.6, 0)]).ravel().tolist(), scene.snap_step
    left, y, right, _ = (snapped(value, step) if step else float(f"{value:.12g}") for value in ends)
    width = float(f"{0.3 * (np.min(frame.half) if scene.own_units else 1):.1g}")
    scene = revealed(edits.with_model(scene, method="svm", kernel="linear"), False)
    return edits.with_overlays(scene, line=OwnLine((left, y), (right, y), width), shading=False)


def revealed(scene: Scene, on: bool) -> Scene:
    others = tuple(layer for layer in scene.overlays.hidden if layer not in ANSWER_LAYERS)
    return edits.with_overlays(scene, hidden=others if on else (*ANSWER_LAYERS, *others))


def keeping_the_svm(present: Scene, example: Scene) -> Scene:
    """Whoever studies the ordinary SVM sees the next example with it, and with the same kernel.

    An example of intervals keeps its own method, and a blank scene keeps all the settings and the units.
    """
    model = present.model
    has_own_method = example.is_regression or isinstance(example.model, Svm)
    if not isinstance(model, Svm) or has_own_method or any(sample.is_box for sample in example.samples):
        return example
    overlays = replace(example.overlays, compare=None, shading=present.overlays.shading)
    scene = edits.with_model(replace(example, overlays=overlays), method="svm")
    if not example.samples:
        return with_own_units(replace(scene, model=replace(model, positive=None)), present.own_units)
    if model.kernel != scene.model.kernel:
        return replace(
            scene, model=replace(model, C=scene.model.value("C"), positive=scene.model.value("positive"))
        )
    return scene
