"""A sweep: one scene for each value of a setting. Light enough for the GUI thread to import."""

import math
import re
from dataclasses import dataclass
from typing import cast

import numpy as np

from vsvm_gui.errors import InputError
from vsvm_gui.scene.edits import with_setting
from vsvm_gui.scene.figure import MOST_PANELS, Sweep, Swept
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.parameters import PARAMETERS, ParameterName
from vsvm_gui.scene.settings import METHODS
from vsvm_gui.solvers.kernel_traits import KERNEL_TITLES

USUAL_FRAMES = 20
NAMED = {"method": "Method", "kernel": "Kernel"}  # the settings whose values are names


@dataclass(frozen=True)
class Variant:
    """One panel's scene, or one frame's."""

    scene: Scene
    label: str = ""  # such as "C = 10"
    sentence: str = ""  # takes the place of its result


def sweepable(scene: Scene) -> tuple[str, ...]:
    """The settings that make a difference to this scene."""
    has_boxes = any(sample.is_box for sample in scene.samples)
    numbers = (name for name in scene.model.parameters if name != "box_scale" or has_boxes)
    return (*numbers, *(name for name in NAMED if len(named_values(scene, name)) > 1))


def setting_title(name: str) -> str:
    return NAMED.get(name) or PARAMETERS[cast(ParameterName, name)].symbol


def named_values(scene: Scene, setting: str) -> dict[str, str]:
    """The methods or kernels that the scene can take, with their titles."""
    if setting == "kernel":
        return {kernel: KERNEL_TITLES[kernel] for kernel in scene.model.kernels}
    return {
        name: kind.title for name, kind in METHODS.items() if (name == "regression") == scene.is_regression
    }


def sweep_variants(scene: Scene, sweep: Sweep) -> list[Variant]:
    name, model = sweep.parameter, scene.model
    if name not in sweepable(scene):
        cause = f"{model.method} with the {model.kernel} kernel has no such parameter"
        cause = "the scene has no boxes" if name == "box_scale" else cause
        cause = f"there is no other {name} to choose" if name in NAMED else cause
        raise InputError(f"Cannot sweep {name}: {cause}. It can sweep {', '.join(sweepable(scene))}.")
    return [_variant(scene, name, value) for value in sweep.values]


def _variant(scene: Scene, name: Swept, value: float | str) -> Variant:
    if isinstance(value, str):
        titles = named_values(scene, name)
        if value not in titles:
            raise InputError(f"Cannot sweep {name} to {value[:30]!r}. It takes {', '.join(titles)}.")
        varied, label = with_setting(scene, name, value), titles[value]
        if name == "method" and varied.model.kernel != scene.model.kernel:
            label += f", {KERNEL_TITLES[varied.model.kernel]}"
        return Variant(varied, label)
    try:
        varied = with_setting(scene, name, int(value) if value % 1 == 0 else value)
    except InputError as error:
        raise InputError(f"Cannot sweep {name} to {value:g}. {error}") from error
    return Variant(varied, f"{setting_title(name)} = {value:g}")


def spaced_values(parameter: ParameterName, first: float, last: float, count: int) -> tuple[float, ...]:
    """Even steps on the parameter's own slider, rounded to as few digits as keep them even."""
    if not 2 <= count <= MOST_PANELS:
        raise InputError(f"A sweep from one value to another takes 2 to {MOST_PANELS} steps, not {count:,}.")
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
    """Numbers set apart by commas or spaces. Between semicolons or spaces, a comma is a decimal mark."""
    has_other_separator = ";" in text or re.search(r"[^,\s]\s+[^,\s]|, ", text.strip())
    words = re.split(r"[;\s]+|,(?!\d)" if has_other_separator else ",", text.strip())
    values = tuple(parse_number(word.strip()) for word in words if word.strip())
    if not 1 <= len(values) <= MOST_PANELS:
        raise InputError(f"A sweep takes 1 to {MOST_PANELS} values, not {len(values):,}.")
    return values


def parse_number(word: str) -> float:
    """With a decimal point or a decimal comma. 1,000 could be either a thousand or one, and is refused."""
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", word):
        raise InputError(f"{word} is ambiguous: write {word.replace(',', '')} or {word.replace(',', '.')}.")
    try:
        value = float(word.replace(",", "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError(f"{word[:30]!r} is not a number. Write the values like 0.5; 5; 50.")
    return value
