"""Possible worlds with the queries of `IntervalClassifier`. A range is over the worlds, and no proof."""

from dataclasses import dataclass

import numpy as np

from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.kernels import Expansion
from vsvm_gui.solvers.pairwise import Pair
from vsvm_gui.solvers.worlds.model import Worlds


@dataclass(frozen=True, eq=False)
class WorldsClassifier:
    worlds: Worlds

    @property
    def functions(self) -> dict[Pair, Expansion]:
        return {pair: fan.mean for pair, fan in self.worlds.fans.items()}

    def values(self, boxes: Boxes) -> dict[Pair, Floats]:
        return self.worlds.tally(boxes).means

    def ranges(self, boxes: Boxes) -> dict[Pair, Floats]:
        return self.worlds.tally(boxes).ranges

    def predict_set(self, boxes: Boxes) -> Booleans:
        return self.worlds.tally(boxes).possible

    def least_margins(self, boxes: Boxes, classes: Integers) -> Floats:
        return self.worlds.tally(boxes).least_margins[np.arange(len(boxes)), classes]
