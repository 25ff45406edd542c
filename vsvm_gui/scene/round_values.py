"""The round values of each parameter, which can be said aloud: 1, 2, 3, 5, 10, 20…"""

import math
from functools import cache

from vsvm_gui.scene.parameters import Parameter


@cache
def round_values(parameter: Parameter) -> tuple[float, ...]:
    """From one end of its slider to the other."""
    low, high = parameter.low, parameter.high
    if parameter.scale == "log":
        powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
        values = [float(f"{digit}e{power}") for power in powers for digit in (1, 2, 3, 5)]
        return tuple(value for value in values if low <= value <= high)
    step = 1 if parameter.scale == "integer" else 0.25 if high - low <= 3 else 0.5
    return tuple(low + step * count for count in range(round((high - low) / step) + 1))


def next_round(parameter: Parameter, value: float, upwards: bool) -> float:
    """At the end of the slider, or beyond it, the value stays."""
    if upwards:
        return min((each for each in round_values(parameter) if each > value), default=value)
    return max((each for each in round_values(parameter) if each < value), default=value)


def nearest_round(parameter: Parameter, value: float) -> float:
    warp = math.log if parameter.scale == "log" else float
    return min(round_values(parameter), key=lambda each: abs(warp(each) - warp(value)))
