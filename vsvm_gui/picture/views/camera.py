"""Looking at the cube [−1, 1]³ from outside, without perspective."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.solvers.arrays import Floats


@dataclass(frozen=True)
class Camera:
    """At turn 0 the first axis points right; at tilt 0 the third points up, and at π/2 at the viewer."""

    turn: float = 0.5
    tilt: float = 0.3

    def moved(self, turn: float, tilt: float) -> "Camera":
        return Camera(self.turn + turn, float(np.clip(self.tilt + tilt, -np.pi / 2, np.pi / 2)))

    @property
    def _basis(self) -> Floats:
        """Rows: right, up, and towards the viewer."""
        right = np.array([np.cos(self.turn), np.sin(self.turn), 0])
        away, up = np.array([-np.sin(self.turn), np.cos(self.turn), 0]), np.array([0, 0, 1])
        cos, sin = np.cos(self.tilt), np.sin(self.tilt)
        return np.array([right, cos * up + sin * away, sin * up - cos * away])

    def flat(self, points: ArrayLike) -> Floats:
        """(…, 3) to (…, 2), y upwards."""
        return np.asarray(points, dtype=float) @ self._basis[:2].T

    def nearness(self, points: ArrayLike) -> Floats:
        return np.asarray(points, dtype=float) @ self._basis[2]
