"""Tolerant votes on a grid, from few rivals.

The *height* h = ±√Δ, with the sign of f, is smooth, and a rival gives its slopes along with it. So it is
interpolated. A coarse lattice is solved whole. On each finer one, a node is solved only if the guess there
puts enough grid points at risk: it is rough, it is near a level ±√δ, and that level matters to the answer.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import maximum_filter
from scipy.spatial import KDTree

from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.kernels import grid_points
from vsvm_gui.solvers.monitor import Monitor, Progress
from vsvm_gui.solvers.pairwise import Pair
from vsvm_gui.solvers.version_space.grid import Fields, VoteMap
from vsvm_gui.solvers.version_space.starts import Starts
from vsvm_gui.solvers.version_space.tolerant.far_guard import FarGuard
from vsvm_gui.solvers.version_space.tolerant.hermite import Surfaces, linear
from vsvm_gui.solvers.version_space.tolerant.rivals import RivalFinder
from vsvm_gui.solvers.version_space.training import Optimum

# The first lattice has at least so many cells a side: for a still picture, and in a drag.
_COARSE_CELLS, _DRAG_CELLS = 16, 7
# Nodes of the finest lattice, over all pairs.
_MOST_NODES = 1 << 22
# Heights are cut off at this multiple of the highest level, which lets a solve stop there.
_CEILING = 3.0
# A guess errs by about this share of the roughness.
_ERROR_SHARE = 0.15
# The grid points that a solve must be expected to put right: a quick one, and one of the slowest.
_LOW_PRICE, _HIGH_PRICE = 0.01, 0.2
_QUICK_WORK, _SLOW_WORK = 2e4, 1e6
# Where solves are slow the price rises further, up to this, while no more than this share is left at risk.
_TOP_PRICE, _SPARED_SHARE = 0.8, 0.0025
_DRAG_PRICE = 0.15
# Above so many grid points, the price is a share of them.
_USUAL_POINTS = 512 * 512
# A finer lattice has a price too, for each of its nodes.
_NODE_PRICE = 2e-4
# In a drag it is worth it only if this share of the grid is at risk.
_DRAG_RISK = 0.003
# Margins may be off by this share of the tolerance. The error in Δ is of second order.
_SLACK = 0.004
_STEPS_IN_REACH = 12  # of the lattice on which the distance from the samples is measured


@dataclass(frozen=True, eq=False)
class Levels:
    """Of one pair: its SVM, and the δ above which a flip cost counts where f is below 0, and above."""

    base: Optimum
    deltas: tuple[float, float]


def cost_maps(
    pairs: Mapping[Pair, Levels],
    guard: FarGuard | None,
    xs: Floats,
    ys: Floats,
    rest: Floats,
    monitor: Monitor,
    starts: Starts | None,
) -> Iterator[tuple[Pair, VoteMap, int]]:
    """Each pair's votes on rising xs and ys, wherever an answer hangs on them, and its fallbacks."""
    survey = _Survey(pairs, guard, xs, ys, rest, monitor, starts)
    while survey.refine():
        pass
    for which, pair in enumerate(pairs):
        monitor(Progress(stage="Voting"))
        yield pair, survey.votes(which), survey.finders[which].fallbacks


class _Survey:
    """Lengths are in mean steps of the grid, and heights in units of the highest finite level."""

    def __init__(
        self,
        pairs: Mapping[Pair, Levels],
        guard: FarGuard | None,
        xs: Floats,
        ys: Floats,
        rest: Floats,
        monitor: Monitor,
        starts: Starts | None,
    ) -> None:
        self.pairs, self.bases = np.array(list(pairs)), [each.base for each in pairs.values()]
        self.grid, self.rest, self.monitor = (xs, ys), rest, monitor
        self.units = np.array([np.ptp(axis) / max(1, len(axis) - 1) or 1 for axis in self.grid])
        self.ticks = [(axis - axis[0]) / unit for axis, unit in zip(self.grid, self.units, strict=True)]
        deltas, C = (
            np.array([each.deltas for each in pairs.values()]).clip(min=1e-14 * self.bases[0].C),
            self.bases[0].C,
        )
        self.nearness = _nearness(guard, xs, ys, rest) if guard and guard.delta > deltas.min() else None
        far_deltas = np.maximum(deltas, guard.delta) if guard and self.nearness else deltas
        self.unit_cost = far_deltas[np.isfinite(far_deltas)].max(initial=1e-14 * C)
        self.levels, self.far_levels = (
            np.sqrt(each / self.unit_cost).clip(max=2 * _CEILING).astype(np.float32)
            for each in (deltas, far_deltas)
        )
        slack, limit = _SLACK * min(1.0, deltas.min() / C, C), _CEILING**2 * self.unit_cost
        self.finders = [
            RivalFinder(each.base, monitor, limit, starts and starts.for_pair(pair), slack=slack)
            for pair, each in pairs.items()
        ]
        work = np.log([finder.work_per_query for finder in self.finders])
        self.slowness = np.interp(work, np.log([_QUICK_WORK, _SLOW_WORK]), [0, 1])[:, None, None]
        self.pixels = len(xs) * len(ys)
        self.markup = max(1, self.pixels / _USUAL_POINTS)
        self.seeds = [self._seeds(base) for base in self.bases]

        cells = _DRAG_CELLS if starts else _COARSE_CELLS
        self.steps = [1 << max(0, (len(axis) // cells).bit_length() - 1) for axis in self.grid]
        if min(len(xs), len(ys)) < 2:
            self.steps = [1, 1]
        self.is_drag = starts is not None
        self.places = self._places(self.steps)
        self.heights = Surfaces.zeros(
            len(pairs), self.ticks[0][self.places[0]], self.ticks[1][self.places[1]]
        )
        self.errors = np.zeros_like(self.heights.values)
        self.is_solved = np.zeros(self.errors.shape, bool)
        self._solve(~self.is_solved)

    def refine(self) -> bool:
        """Go to the next finer lattice, and solve what is in doubt there. False if that is not worth it."""
        if max(self.steps) == 1:
            return False
        old, steps = self.heights, [max(1, step // 2) for step in self.steps]
        places = self._places(steps)
        xs, ys = self.ticks[0][places[0]], self.ticks[1][places[1]]
        if len(self.bases) * len(xs) * len(ys) > _MOST_NODES:
            return False
        heights = old.on(xs, ys)
        across, down = linear(old.xs, xs), linear(old.ys, ys)
        errors = down @ (self.errors + _ERROR_SHARE * old.roughness()) @ across.T
        is_solved = np.zeros(errors.shape, bool)
        is_solved[
            :, places[1].searchsorted(self.places[1])[:, None], places[0].searchsorted(self.places[0])
        ] = self.is_solved
        self.steps, self.places, self.heights, self.errors, self.is_solved = (
            steps,
            places,
            heights,
            errors,
            is_solved,
        )

        is_island = self._heed_seeds()
        risks = self._risks()
        prices = _DRAG_PRICE if self.is_drag else self._prices(risks)
        is_wanted = is_island | (risks > prices)
        price = _DRAG_RISK * self.pixels if self.is_drag else self.markup * _NODE_PRICE * risks[0].size
        is_worth_it = is_island.any() or risks[is_wanted].sum() > price
        while is_worth_it and is_wanted.any():
            # A surprise casts doubt on the neighbours, and so an edge is followed wherever it leads.
            surprises = self._solve(is_wanted)
            if self.is_drag or not np.any(surprises > 2 * errors):
                break
            np.maximum(errors, maximum_filter(surprises, (1, 3, 3)) / 2, out=errors)
            is_wanted = self._risks() > prices
        errors[is_solved] = 0
        return bool(is_worth_it)

    def votes(self, which: int) -> VoteMap:
        heights = self.heights.values_on(which, *self.ticks)
        is_positive, sizes = heights > 0, np.abs(heights)

        def above(levels: Fields) -> Fields:
            return sizes - (
                levels[0] if levels[0] == levels[1] else np.where(is_positive, levels[1], levels[0])
            )

        clearance = above(self.levels[which])
        if self.nearness:
            near = self.nearness.on(*self.grid)
            np.minimum(clearance, np.maximum(near, above(self.far_levels[which]), out=near), out=clearance)
        votes = (2 * is_positive.view(np.int8) - 1) * (clearance > 0).view(np.int8)
        np.abs(clearance, out=clearance)
        clearance += 1e-30
        return VoteMap(votes, clearance, int(self.is_solved[which].sum()))

    def _prices(self, risks: Fields) -> Floats:
        """For each pair, the risk above which a node is solved."""
        rising = np.sort(risks[risks > _LOW_PRICE / 10])
        spared = rising[rising.cumsum() < _SPARED_SHARE * self.pixels].max(initial=0) / self.markup
        return (
            self.markup
            * _LOW_PRICE
            * (np.clip(spared, _HIGH_PRICE, _TOP_PRICE) / _LOW_PRICE) ** self.slowness
        )

    def _places(self, steps: list[int]) -> list[Integers]:
        """A lattice's columns and rows in the grid."""
        return [
            np.minimum(np.arange(0, len(axis) - 1 + step, step), len(axis) - 1)
            for axis, step in zip(self.grid, steps, strict=True)
        ]

    def _solve(self, is_wanted: Booleans) -> Fields:
        """Returns by how much each guess was off."""
        surprises, parts = np.zeros_like(self.errors), self.heights.parts
        for which, finder in enumerate(self.finders):
            rows, columns = np.nonzero(is_wanted[which])
            if not len(rows):
                continue
            # One side of the boundary, then the other, with neighbours in turn.
            order = KDTree(np.column_stack([columns, rows]), leafsize=1).indices
            order = order[np.argsort(parts[which, 0, rows[order], 0, columns[order]] > 0, kind="stable")]
            rows, columns = rows[order], columns[order]
            Q = np.empty((len(rows), 2 + len(self.rest)))
            Q[:, 0], Q[:, 1], Q[:, 2:] = (
                self.grid[0][self.places[0][columns]],
                self.grid[1][self.places[1][rows]],
                self.rest,
            )
            found = finder.rivals(Q)
            sizes = np.sqrt(found.values / self.unit_cost).clip(max=_CEILING)
            factors = (
                found.signs * ((sizes > 0) & (sizes < _CEILING)) / (2 * self.unit_cost * sizes.clip(min=1e-9))
            )
            slopes = (factors[:, None] * found.slopes * self.units).clip(-_CEILING, _CEILING)
            surprises[which, rows, columns] = np.abs(found.signs * sizes - parts[which, 0, rows, 0, columns])
            parts[which, 0, rows, 0, columns] = found.signs * sizes
            parts[which, 0, rows, 1, columns], parts[which, 1, rows, 0, columns] = slopes.T
        self.is_solved |= is_wanted
        if max(self.steps) > 1:
            self.heights.estimate_twists()
        return surprises

    def _risks(self) -> Fields:
        """About how many grid points round each node get the wrong answer, if it is left a guess."""
        heights, errors = self.heights.values, self.errors
        rise = np.abs(self.heights.x_slopes) * self.steps[0] + np.abs(self.heights.y_slopes) * self.steps[1]
        widths = 1.5 * errors + 0.5 * rise + 1e-12
        # (pairs, 2, rows, columns): above 0 where the pair's second class is ruled out, and its first.
        towards = np.stack([-heights, heights], axis=1)
        excess = towards - self.levels[:, :, None, None]
        if self.nearness:
            near = self.nearness.on(self.grid[0][self.places[0]], self.grid[1][self.places[1]])
            far_excess = towards - self.far_levels[:, :, None, None]
            is_on_rim = np.abs(near) < max(self.steps) * self.nearness.slope(self.units)
            nearer = np.where(np.abs(excess) < np.abs(far_excess), excess, far_excess)
            excess = np.where(is_on_rim, nearer, np.where(near > 0, excess, far_excess))
        excess /= widths[:, None]
        closeness = np.exp(-np.minimum(excess * excess, 50))
        if len(self.bases) > 1:
            closeness *= self._relevance(excess)
        return closeness.max(axis=1) * (errors / widths) * (self.steps[0] * self.steps[1]) * ~self.is_solved

    def _relevance(self, excess: Fields) -> Fields:
        """The chance that the answer hangs on each verdict.

        It does if no other pair rules that class out, and at most one other class is left.
        """
        losers = self.pairs[:, ::-1]
        stays = (1 / (1 + np.exp((4 * excess).clip(-10, 10)))).astype(np.float32)
        is_left = np.array([stays[losers == c].prod(axis=0) for c in range(losers.max() + 1)])
        odds = is_left / (1 - is_left)
        none_left = (1 - is_left).prod(axis=0) / (1 - is_left)
        few_left = none_left * (1 + odds.sum(axis=0) - odds)
        return (is_left * few_left)[losers] / stays

    def _seeds(self, base: Optimum) -> tuple[Floats, Floats, Floats]:
        """Points in view, in the grid's steps; their labels; and heights that they are known to reach.

        To flip a point that is on its side costs at least what is left of its sample's budget.
        """
        points, kernel = base.points, base.function.kernel
        unspent = (base.C * points.weights - np.bincount(points.owners, base.alpha))[points.owners]
        sizes = np.sqrt(unspent.clip(min=0) / self.unit_cost).clip(max=_CEILING)
        if len(self.rest):  # near the slice, it is nearly so
            sizes *= kernel(points.X[:, 2:], self.rest[None])[:, 0] ** 4 if kernel.name == "rbf" else 0
        places = (points.X[:, :2] - (self.grid[0][0], self.grid[1][0])) / self.units
        is_used = (sizes > 0.1 * self.levels.min()) & (
            (places >= 0) & (places < (self.ticks[0][-1], self.ticks[1][-1]))
        ).all(axis=1)
        return places[is_used], points.y[is_used], sizes[is_used]

    def _heed_seeds(self) -> Booleans:
        """Doubt the guesses that fall short of a seed. Returns the nodes round each missing island."""
        heights, is_island = self.heights, np.zeros(self.errors.shape, bool)
        for which, (places, labels, sizes) in enumerate(self.seeds):
            columns = heights.xs.searchsorted(places[:, 0], "right") - np.array([[1], [0], [1], [0]])
            rows = heights.ys.searchsorted(places[:, 1], "right") - np.array([[1], [1], [0], [0]])
            reached = (labels * heights.values[which, rows, columns]).max(axis=0)
            short = np.flatnonzero(reached < sizes)
            rows, columns, sizes, reached = rows[:, short], columns[:, short], sizes[short], reached[short]
            self.errors[which, rows, columns] = np.maximum(self.errors[which, rows, columns], sizes - reached)
            levels = self.levels[which, (labels[short] > 0).astype(int)]
            is_missing = (reached <= levels) & (levels <= sizes * (1 + 1e-6))
            is_island[which, rows[:, is_missing], columns[:, is_missing]] = True
        return is_island & ~self.is_solved


@dataclass(frozen=True, eq=False)
class _Nearness:
    """1 − (the distance from the nearest sample) / (the guard's reach), on a lattice."""

    xs: Floats
    ys: Floats
    values: Fields
    reach: float

    def on(self, xs: Floats, ys: Floats) -> Fields:
        if np.array_equal(xs, self.xs) and np.array_equal(ys, self.ys):
            return self.values.copy()
        return linear(self.ys, ys) @ self.values @ linear(self.xs, xs).T

    def slope(self, units: Floats) -> float:
        return float(units.max() / self.reach)


def _nearness(guard: FarGuard, xs: Floats, ys: Floats, rest: Floats) -> _Nearness | None:
    """None if all of the grid is within reach."""
    if min(len(xs), len(ys)) > 1:
        counts = (2 + int(min(np.ptp(axis) / guard.reach * _STEPS_IN_REACH, len(axis))) for axis in (xs, ys))
        xs, ys = (
            np.linspace(axis[0], axis[-1], count) if count < len(axis) else axis
            for axis, count in zip((xs, ys), counts, strict=True)
        )
    distances = guard.samples.query(grid_points(xs, ys, rest), distance_upper_bound=2 * guard.reach)[0]
    values = (1 - np.minimum(distances / guard.reach, 2)).reshape(len(ys), len(xs))
    return None if values.min() > 0 else _Nearness(xs, ys, values.astype(np.float32), guard.reach)
