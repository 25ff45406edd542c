"""The shapes that generators draw from, all within [−1, 1]².

A shape has two functions. `place(classes, along, across)` gives (n, 2) noiseless points for class
indices and two numbers in [0, 1) each. `scores(x, y)` gives one smooth field per class; the true
class of a point is the one whose score is highest there.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers


@dataclass(frozen=True)
class Shape:
    class_count: int
    place: Callable[[Integers, Floats, Floats], Floats]
    scores: Callable[[Floats, Floats], list[Floats]]


def _signs(classes: Integers) -> Floats:
    return np.where(classes == 0, 1.0, -1.0)


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _either_side(place: Callable[[Integers, Floats, Floats], Floats], field: Callable[..., Floats]) -> Shape:
    """Two classes: the first where `field(x, y)` is positive."""
    return Shape(2, place, lambda x, y: [field(x, y), -field(x, y)])


def discs(centres: list[tuple[float, float]], radius: float) -> Shape:
    """One disc per class. A point belongs to the nearest centre."""

    def place(classes: Integers, along: Floats, across: Floats) -> Floats:
        return np.array(centres)[classes] + _polar(radius * np.sqrt(across), 2 * np.pi * along)

    return Shape(len(centres), place, lambda x, y: [-np.hypot(x - a, y - b) for a, b in centres])


def graph(curve: Callable[[Floats], Floats], gap: float) -> Shape:
    """The first class above a curve and the second below it, each at least `gap` away."""

    def place(classes: Integers, along: Floats, across: Floats) -> Floats:
        x, signs = 1.7 * along - 0.85, _signs(classes)
        near = curve(x) + gap * signs
        return np.column_stack([x, near + across * (0.85 * signs - near)])

    return _either_side(place, lambda x, y: y - curve(x))


# The upper moon is half an ellipse, and the lower one is its image through the origin.
_MOON_CENTRE = np.array([-0.27, -0.16])
_MOON_AXES = np.array([0.54, 0.76])


def _place_moons(classes: Integers, along: Floats, across: Floats) -> Floats:
    arc = _polar(0.9 + 0.2 * across, np.pi * along)
    return _signs(classes)[:, None] * (_MOON_CENTRE + _MOON_AXES * arc)


def _distance_to_moon(x: Floats, y: Floats) -> Floats:
    u, v = (x - _MOON_CENTRE[0]) / _MOON_AXES[0], (y - _MOON_CENTRE[1]) / _MOON_AXES[1]
    return np.where(v >= 0, np.abs(np.hypot(u, v) - 1), np.hypot(np.abs(u) - 1, v))


def _place_circles(classes: Integers, along: Floats, across: Floats) -> Floats:
    return _polar(np.where(classes == 0, 0.36 * np.sqrt(across), 0.68 + 0.14 * across), 2 * np.pi * along)


def _place_xor(classes: Integers, along: Floats, across: Floats) -> Floats:
    half, within = np.divmod(2 * along, 1)
    side = 1 - 2 * half
    return np.column_stack([side * (0.18 + 0.62 * within), side * _signs(classes) * (0.18 + 0.62 * across)])


_TWIST = 8.5  # radians per unit of radius


def _place_spiral(classes: Integers, along: Floats, across: Floats) -> Floats:
    # The root spaces the points evenly along the arm.
    radius = np.sqrt(0.01 + 0.76 * along)
    return _polar(radius + 0.04 * (across - 0.5), _TWIST * radius + np.pi * classes)


MOONS = _either_side(_place_moons, lambda x, y: _distance_to_moon(-x, -y) - _distance_to_moon(x, y))
CIRCLES = _either_side(_place_circles, lambda x, y: 0.52 - np.hypot(x, y))
XOR = _either_side(_place_xor, lambda x, y: x * y)
SPIRAL = _either_side(
    _place_spiral, lambda x, y: x * np.cos(_TWIST * np.hypot(x, y)) + y * np.sin(_TWIST * np.hypot(x, y))
)


def _place_wave(classes: Integers, along: Floats, across: Floats) -> Floats:
    x = 1.76 * along - 0.88
    return np.column_stack([x, 0.5 * np.sin(3.4 * x) + 0.1 * x])


# For regression: one class, and so no concept to separate.
WAVE = Shape(1, _place_wave, lambda x, y: [])
