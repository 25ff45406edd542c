"""The parameters that a search varies, and the values that it tries."""

import math

import numpy as np

from vsvm_gui.scene.parameters import PARAMETERS, ParameterName
from vsvm_gui.scene.settings import Model, VersionSpace
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.kernel_traits import KERNEL_TRAITS

Ladder = tuple[float, ...]

_MOST_RUNGS = 7
_FIXED: dict[ParameterName, Ladder] = {
    "C": (0.1, 1, 10, 100, 1000),
    "nu": (0.05, 0.1, 0.2, 0.4, 0.8),
    "degree": (1, 2, 3, 4, 5),
    "n_worlds": (9, 19, 49, 99, 199),
    "box_scale": (0, 0.1, 0.25, 0.5, 0.75, 1),
}


def usable_parameters(problem: Problem) -> tuple[ParameterName, ...]:
    """Those of the scene's method and kernel; the box size only if there are boxes."""
    return tuple(n for n in problem.scene.model.parameters if n != "box_scale" or problem.is_box.any())


def tuned_parameters(model: Model) -> tuple[ParameterName, ...]:
    """C or ν, and what sets the kernel's flexibility, unless it is linear."""
    shaping = [name for name in ("degree", "gamma", "sigma2") if name in model.parameters]
    return (model.own_parameters[0], *shaping[:1])


def ladder(name: ParameterName, problem: Problem) -> Ladder:
    """Round values, rising. A kernel's widths lie round the spread of the training samples."""
    model, parameter = problem.scene.model, PARAMETERS[name]
    if name == "C" and isinstance(model, VersionSpace):
        # The answered share falls from most to little within two decades of C.
        return _half_decades_round(30)
    if name in ("gamma", "sigma2"):
        centres = (problem.lo + problem.hi) / 2
        spreads = (np.delete(centres, 1, axis=1) if problem.scene.is_regression else centres).std(axis=0)
        # In proportion to the distance between two samples, as the kernel measures it.
        reach = float(spreads.sum() if KERNEL_TRAITS[model.kernel].power == 1 else spreads @ spreads) or 1.0
        return _half_decades_round(1 / reach if name == "gamma" else 4 * reach)
    if name in _FIXED:
        return _FIXED[name]
    if parameter.scale != "log":
        return tuple(np.linspace(parameter.low, parameter.high, 6).round(6).tolist())
    rungs = _half_decades_round(math.sqrt(parameter.low * parameter.high))
    return tuple(value for value in rungs if parameter.low <= value <= parameter.high)


def slider_ladder(name: ParameterName) -> Ladder:
    """From one end of the slider to the other, closely enough for a curve."""
    parameter = PARAMETERS[name]
    if parameter.scale == "log":
        steps = range(
            math.floor(2 * math.log10(parameter.low)), math.ceil(2 * math.log10(parameter.high)) + 1
        )
        inner = [value for value in map(_half_decade, steps) if parameter.low < value < parameter.high]
        return (parameter.low, *inner, parameter.high)
    even = np.linspace(parameter.low, parameter.high, 11).round(0 if parameter.scale == "integer" else 6)
    return tuple(int(value) if value % 1 == 0 else value for value in np.unique(even).tolist())


def _half_decade(step: int) -> float:
    return float(f"{3 if step % 2 else 1}e{step // 2}")


def _half_decades_round(value: float) -> Ladder:
    """Of the series …, 0.3, 1, 3, 10, …"""
    middle = round(2 * math.log10(min(max(value, 1e-9), 1e9)))
    steps = range(middle - _MOST_RUNGS // 2, middle + _MOST_RUNGS // 2 + 1)
    return tuple(map(_half_decade, steps))
