"""An interval classifier for each pair of classes, and what they say of new boxes."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.interval.assessment import assess
from vsvm_gui.solvers.interval.box_function import BoxFunction, Function
from vsvm_gui.solvers.interval.box_minimum.minima import box_minima
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.linf.polytope import least_c
from vsvm_gui.solvers.interval.ranges import value_range
from vsvm_gui.solvers.interval.result import IntervalResult, Round
from vsvm_gui.solvers.interval.solve import check_interval, solve_interval
from vsvm_gui.solvers.kernels import Expansion, Kernel
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.pairwise import Pair, class_pairs, classes_left, pair_rows, pairs_won


@dataclass(frozen=True, eq=False)
class IntervalClassifier:
    pairs: dict[Pair, IntervalResult]
    rows: dict[Pair, Integers]  # the training boxes of each pair, which its result's indices refer to

    @property
    def functions(self) -> dict[Pair, Function]:
        return {pair: result.function for pair, result in self.pairs.items()}

    def values(self, boxes: Boxes) -> dict[Pair, Floats]:
        """Each pair's f at the centres; a `BoxFunction` at the boxes."""
        return {pair: value_at(result.function, boxes) for pair, result in self.pairs.items()}

    def ranges(self, boxes: Boxes, monitor: Monitor = unmonitored) -> dict[Pair, Floats]:
        """Proved bounds of each pair's f over each box, (n, 2). A `BoxFunction` takes it as one query."""
        return {pair: _range(result.function, boxes, monitor) for pair, result in self.pairs.items()}

    def predict(self, boxes: Boxes) -> Integers:
        """The forced choice."""
        return pairs_won(self.values(boxes)).argmax(axis=1)

    def predict_set(self, boxes: Boxes, monitor: Monitor = unmonitored) -> Booleans:
        """The classes not ruled out, of shape (n, k). A pair votes on a box that lies wholly on one side."""
        ranges = self.ranges(boxes, monitor)
        return classes_left(
            {pair: (ends[:, 0] > 0).astype(int) - (ends[:, 1] < 0) for pair, ends in ranges.items()}
        )

    def least_margins(self, boxes: Boxes, classes: Integers, monitor: Monitor = unmonitored) -> Floats:
        """The least y·f found in each box, in units of the margin, over the pairs of its class."""
        least = np.full(len(boxes), np.inf)
        for pair, result in self.pairs.items():
            rows, y = pair_rows(classes, pair)
            if len(rows):
                found = box_minima(result.function, boxes[rows], y, monitor=monitor).values
                least[rows] = np.minimum(least[rows], found / result.margin)
        return least


def fit_interval_classifier(
    boxes: Boxes,
    classes: Integers,
    method: str,
    kernel: Kernel,
    C: float | Mapping[Pair, float],
    *,
    weights: Floats | None = None,
    search: str = "ascent",
    random_state: int = 0,
) -> IntervalClassifier:
    """`solve_interval` for each pair of `classes`, which are 0 … k − 1. Box i gets C × weights[i]."""
    pairs = class_pairs(int(classes.max()) + 1)
    results, rows = {}, {}
    for pair in pairs:
        rows[pair], y = pair_rows(classes, pair)
        price = C[pair] if isinstance(C, Mapping) else C
        own = None if weights is None else weights[rows[pair]]
        if method == "linf" and own is not None and least_c(y) <= price < least_c(y, own) * (1 - 1e-9):
            check_interval(boxes[rows[pair]], y, method, kernel, price, search)
            results[pair] = _heavier_class_everywhere(boxes[rows[pair]], y, kernel, price * own)
            continue
        results[pair] = solve_interval(
            boxes[rows[pair]], y, method, kernel, price, weights=own, search=search, random_state=random_state
        )
    return IntervalClassifier(results, rows)


def value_at(f: Function, boxes: Boxes) -> Floats:
    """f at the centres; a `BoxFunction` at the boxes."""
    return f(boxes.centres, boxes.radii) if isinstance(f, BoxFunction) else f(boxes.centres)


def _heavier_class_everywhere(boxes: Boxes, y: Floats, kernel: Kernel, budgets: Floats) -> IntervalResult:
    """Where weights empty the set Z, R falls without bound as b gives up the lighter class."""
    f = Expansion(kernel, boxes.centres[:0], np.zeros(0), 0.0)  # `assess` makes it the best constant
    only = Round(f, 1.0, boxes.centres, np.arange(len(y)), np.zeros(len(y)), None, None)
    return assess([only], boxes, y, budgets, -np.inf, "best found", False, unmonitored)


def _range(f: Function, boxes: Boxes, monitor: Monitor) -> Floats:
    if isinstance(f, BoxFunction) or not boxes.is_wide.any():
        return np.repeat(value_at(f, boxes)[:, None], 2, axis=1)
    return value_range(f, boxes, monitor)
