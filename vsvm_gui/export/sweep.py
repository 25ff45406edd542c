"""A sweep: one scene for each value of a parameter. Light enough for the GUI thread to import."""

import math
import re
from dataclasses import dataclass

import numpy as np

from vsvm_gui.errors import InputError
from vsvm_gui.scene.edits import with_model
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.parameters import PARAMETERS

MOST_VALUES = 120
USUAL_FRAMES = 20


@dataclass(frozen=True)
class Variant:
    scene: Scene
    label: str = ""  # such as "C = 10"


def sweepable(scene: Scene) -> tuple[str, ...]:
    """The parameters that make a difference to this scene."""
    has_boxes = any(sample.is_box for sample in scene.samples)
    return tuple(name for name in scene.model.parameters if name != "box_scale" or has_boxes)


def variants(scene: Scene) -> list[Variant]:
    """The scene at each value of its figure's sweep, or by itself if there is none."""
    sweep, model = scene.figure.sweep, scene.model
    if sweep is None:
        return [Variant(scene)]
    name = sweep.parameter
    if name not in sweepable(scene):
        cause = f"{model.method} with the {model.kernel} kernel has no such parameter"
        cause = "the scene has no boxes" if name == "box_scale" else cause
        raise InputError(f"Cannot sweep {name}: {cause}. It can sweep {', '.join(sweepable(scene))}.")
    found = []
    for value in sweep.values:
        try:
            varied = with_model(scene, **{name: int(value) if value % 1 == 0 else value})
        except InputError as error:
            raise InputError(f"Cannot sweep {name} to {value:g}. {error}") from error
        found.append(Variant(varied, f"{PARAMETERS[name].symbol} = {value:g}"))
    return found


def spaced_values(parameter: str, first: float, last: float, count: int) -> tuple[float, ...]:
    """Even steps on the parameter's own slider, rounded to as few digits as keep them even."""
    if not 2 <= count <= MOST_VALUES:
        raise InputError(f"A sweep from one value to another takes 2 to {MOST_VALUES} steps, not {count:,}.")
    scale = PARAMETERS[parameter].scale
    exact = (np.geomspace if scale == "log" and min(first, last) > 0 else np.linspace)(first, last, count)
    if scale == "integer":
        return tuple(dict.fromkeys(exact.round().tolist()))
    steps = np.abs(np.gradient(exact))

    def rounded(value: float, step: float) -> float:
        choices = (float(f"{value:.{digits}g}") for digits in range(2, 18))
        return next(choice for choice in choices if abs(choice - value) <= step / 10)

    return (first, *map(rounded, exact[1:-1], steps[1:-1]), last)


def parse_values(text: str) -> tuple[float, ...]:
    """Numbers set apart by commas, semicolons or spaces."""
    values = []
    for word in re.findall(r"[^,;\s]+", text):
        try:
            values.append(float(word))
        except ValueError:
            values.append(math.nan)
        if not math.isfinite(values[-1]):
            raise InputError(f"{word[:30]!r} is not a number. Write the values like 0.5, 5, 50.")
    if not 1 <= len(values) <= MOST_VALUES:
        raise InputError(f"A sweep takes 1 to {MOST_VALUES} values, not {len(values):,}.")
    return tuple(values)
