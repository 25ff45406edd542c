"""The set Z of Algorithm 2's multipliers, for three samples (the poster's Figure 3)."""

from itertools import product

import numpy as np

from vsvm_gui.picture.views.camera import Camera
from vsvm_gui.picture.views.chart import Area, Dots, Line, Part, Words
from vsvm_gui.solvers.arrays import Floats


def facing_camera(y: Floats) -> Camera:
    """Z lies in the plane Σzᵢyᵢ = 0, so look from the side that shows most of it."""
    cameras = (Camera(turn, 0.36) for turn in (2.02, 2.69, 3.57, 4.27))
    return max(cameras, key=lambda camera: abs(float(camera.nearness(y))))


def set_z_parts(corners: Floats, y: Floats, C: float, camera: Camera) -> list[Part]:
    """Z, with `corners` of shape (k, 3), inside the cube [0, C]³."""

    def flat(z: Floats) -> Floats:
        return camera.flat((np.asarray(z) - 0.5) * 1.5)

    ends = product(np.array(list(product((0.0, 1.0), repeat=3))), np.eye(3))
    edges = [(corner, corner + axis, np.full(3, np.nan)) for corner, axis in ends if not axis @ corner]
    parts: list[Part] = [Line(flat(np.concatenate(edges)), "muted", 0.7, (1, 2))]
    for axis, name, label in zip(np.eye(3), ("z₁", "z₂", "z₃"), y, strict=True):
        parts.append(Line(flat(np.outer((0, 1.15), axis)), width=0.9))
        parts.append(Words(tuple(flat(axis * 1.32)), f"{name} {'△' if label > 0 else '▽'}"))
    points = flat(corners / C)
    across, up = (points - points.mean(axis=0)).T
    outline = points[np.argsort(np.arctan2(up, across))]
    return [
        *parts,
        Area(outline, 0),
        Line(np.vstack([outline, outline[:1]]), 0),
        Dots(points, 0, 6, "circle"),
    ]
