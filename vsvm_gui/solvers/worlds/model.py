"""The worlds' SVMs as a version space: a row is answered where every world gives it the same class."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.fan import Fan
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.pairwise import Pair, pairs_won
from vsvm_gui.solvers.worlds.draws import Draws, placed

_VALUES_AT_ONCE = 4_000_000  # worlds × rows × pairs


@dataclass(frozen=True, eq=False)
class Tally:
    """What the worlds say of some rows. A row that is a box has its own drawn point in each."""

    choosing: Integers  # (n, k): how many worlds choose each class
    possible: Booleans  # (n, k): the classes that some world leaves open
    means: dict[Pair, Floats]  # each pair's f, (n,)
    ranges: dict[Pair, Floats]  # its least and its greatest, (n, 2)

    @property
    def choice(self) -> Integers:
        """The forced choice, by the mean f."""
        return pairs_won(self.means).argmax(axis=1)

    @property
    def least_margins(self) -> Floats:
        """(n, k): the least y·f in any world and pair, were the row of that class."""
        least = np.full(self.possible.shape, np.inf)
        for (i, j), ends in self.ranges.items():
            least[:, i], least[:, j] = (
                np.minimum(least[:, i], -ends[:, 1]),
                np.minimum(least[:, j], ends[:, 0]),
            )
        return least


@dataclass(frozen=True, eq=False)
class Worlds:
    """If no training sample is a box, all `count` worlds are the same one, and each fan holds it once."""

    fans: Mapping[Pair, Fan]  # over all samples; the second class of a pair is where f > 0
    draws: Draws
    count: int

    @property
    def points(self) -> Floats:
        """The true points of each world, (N, n, m)."""
        return self.fans[0, 1].points

    def query_points(self, boxes: Boxes) -> Floats:
        """The point of each new box in each world, (count, n, m)."""
        return placed(boxes, self.draws.fractions(self.draws.query_keys(boxes), range(self.count)))

    def values(self, boxes: Boxes, monitor: Monitor = unmonitored) -> dict[Pair, Floats]:
        """Each pair's f in each world, (count, n)."""
        if not boxes.is_wide.any():
            shape = self.count, len(boxes)
            return {pair: np.broadcast_to(fan(boxes.lo, monitor), shape) for pair, fan in self.fans.items()}
        points = self.query_points(boxes)
        return {
            pair: np.array([fan[w % len(fan)](Q, monitor=monitor) for w, Q in enumerate(points)])
            for pair, fan in self.fans.items()
        }

    def tally(self, boxes: Boxes, monitor: Monitor = unmonitored) -> Tally:
        parts = [_tally(self.values(part, monitor)) for part in self._parts(boxes, monitor)]
        return Tally(
            np.concatenate([part.choosing for part in parts]),
            np.concatenate([part.possible for part in parts]),
            {pair: np.concatenate([part.means[pair] for part in parts]) for pair in self.fans},
            {pair: np.concatenate([part.ranges[pair] for part in parts]) for pair in self.fans},
        )

    def class_fields(
        self, xs: Floats, ys: Floats, rest: ArrayLike = (), monitor: Monitor = unmonitored
    ) -> tuple[Floats, Floats]:
        """Two grids for each class: above 0 where it is the answer, and where the mean f chooses it."""
        answered, chosen = np.full((2, max(self.fans)[1] + 1, len(ys), len(xs)), np.inf)
        for (i, j), fan in self.fans.items():
            least, mean, most = fan.spread(xs, ys, rest, monitor)
            answered[i], answered[j] = np.minimum(answered[i], -most), np.minimum(answered[j], least)
            chosen[i], chosen[j] = np.minimum(chosen[i], -mean), np.minimum(chosen[j], mean)
        return answered, chosen

    def _parts(self, boxes: Boxes, monitor: Monitor) -> Iterator[Boxes]:
        size = max(1, _VALUES_AT_ONCE // (self.count * max(len(self.fans), boxes.dimension)))
        for start in range(0, max(1, len(boxes)), size):
            monitor(Progress())
            yield boxes[start : start + size]


def _tally(values: Mapping[Pair, Floats]) -> Tally:
    """A world in which no class wins all its pairs leaves the best two open, and any that tie with them."""
    chosen = pairs_won(values)
    won = chosen.copy()
    for (i, _), f in values.items():
        won[..., i] -= f == 0
    k, ranked = won.shape[-1], np.sort(won, axis=-1)
    needed = np.where(ranked[..., -1:] == k - 1, k - 1, ranked[..., -2:-1])
    return Tally(
        (chosen.argmax(axis=-1)[..., None] == np.arange(k)).sum(axis=0),
        np.asarray((won >= needed).any(axis=0)),
        {pair: f.mean(axis=0) for pair, f in values.items()},
        {pair: np.column_stack([f.min(axis=0), f.max(axis=0)]) for pair, f in values.items()},
    )
