"""Where the view by score has put things. Its axes are no features, and are known only once it is solved."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from vsvm_gui.scene.display import Extent
from vsvm_gui.scene.geometry import SampleArrays
from vsvm_gui.scene.model import Axes, Axis
from vsvm_gui.solvers.arrays import Floats

Ticks = tuple[tuple[float, str], ...]  # places and their labels
_UNNAMED = Axes(Axis(""), Axis(""))


@dataclass(frozen=True, eq=False)
class ScorePlane:
    """As it is made with no arguments, it is that of a scene with no model yet."""

    axes: Axes = _UNNAMED
    ticks: tuple[Ticks | None, Ticks | None] = ((), ())  # None: the usual ones
    samples: SampleArrays | None = None
    new_rows: Floats = field(default_factory=lambda: np.empty((0, 2)))
    words: Callable[[int], str] = lambda index: ""  # of a sample, or past their end of a new row

    @property
    def extent(self) -> Extent:
        return Extent(self.axes.x.range, self.axes.y.range)
