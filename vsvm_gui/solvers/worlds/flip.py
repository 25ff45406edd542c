"""The search for a world whose SVM gives one query the other class.

It lowers s·f(q) by moving the true points. With β = αy, M the free support vectors, and λ from
[K_MM 1; 1ᵀ 0] [λ; μ] = [K_Mq; 1],

    ∂f(q)/∂xᵢ = βᵢ (∇K(xᵢ, q) − Σₘ λₘ ∇K(xᵢ, xₘ)) − λᵢ ∇f(xᵢ),    with λᵢ = 0 outside M.

It is a local search. A world that it finds is a witness, and finding none proves nothing.
"""

from dataclasses import dataclass

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.kernels import Expansion, expansion
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.pairwise import Pair, pair_rows
from vsvm_gui.solvers.slopes import slopes
from vsvm_gui.solvers.worlds.fitting import WorldsProblem
from vsvm_gui.solvers.worlds.model import Worlds
from vsvm_gui.solvers.worlds.svms import solve_svms

_STARTS = 3
_SHORTEST_STEP = 1 / 16  # of the way to the corners
_LEAST_GAIN = 1e-4  # in f
_RIVALS = 2  # the classes that come closest to the answer


@dataclass(frozen=True, eq=False)
class Witness:
    """The world that went furthest against the choice."""

    pair: Pair
    points: Floats  # (n, m)
    query: Floats  # (m,): the true point of the query's box
    function: Expansion  # the pair's SVM in this world
    support: Integers  # the samples that carry it
    lead: float  # s·f(q), which is below 0 if the world gives the query the pair's other class
    was_drawn: bool


def search_flip(
    problem: WorldsProblem,
    worlds: Worlds,
    query: Boxes,
    choice: int,
    fits: int,
    monitor: Monitor = unmonitored,
) -> Witness:
    """For one query, the worst drawn world if that opposes `choice`; else the worst of about `fits` more."""
    leads = {
        pair: f[:, 0] * (1 if choice == pair[1] else -1)
        for pair, f in worlds.values(query, monitor).items()
        if choice in pair
    }
    closest, queries = sorted(leads, key=lambda pair: leads[pair].min())[:_RIVALS], worlds.query_points(query)

    def drawn(pair: Pair, w: int) -> Witness:
        fan = worlds.fans[pair]
        own = w % len(fan)
        support = np.flatnonzero(fan.coefficients[own])
        return Witness(pair, fan.points[own], queries[w, 0], fan[own], support, float(leads[pair][w]), True)

    starts = [drawn(pair, w) for pair in closest for w in np.argsort(leads[pair])[:_STARTS].tolist()]
    best = starts[0]
    for start in starts:
        if best.lead <= 0 or fits <= 0:
            break
        descent = _Descent(problem, query, start.pair, 1 if choice == start.pair[1] else -1, monitor)
        found = descent.run(start, min(fits, max(8, fits // 2)))
        best, fits = min(best, found, key=lambda world: world.lead), fits - descent.fits
    return best


def query_gradient(f: Expansion, budgets: Floats, query: Floats) -> Floats:
    """∂f(q)/∂xᵢ for each of f's own points, whose Cᵢ are `budgets`, as the SVM is trained again."""
    X, beta, kernel = f.points, f.coefficients, f.kernel
    free = np.abs(beta) < budgets * (1 - 1e-9)
    if not free.any():  # b then follows the two samples nearest to their margins
        margins = np.sign(beta) * f(X)
        free[[np.where(side, margins, -np.inf).argmax() for side in (beta > 0, beta < 0)]] = True
    system = np.ones((free.sum() + 1,) * 2)
    system[:-1, :-1], system[-1, -1] = kernel(X[free], X[free]), 0
    shares = np.zeros(len(X))
    shares[free] = np.linalg.lstsq(system, np.append(kernel(X[free], query[None]), 1), rcond=1e-10)[0][:-1]
    rest = Expansion(kernel, np.vstack([query, X[free]]), np.append(1, -shares[free]), 0.0)
    return beta[:, None] * slopes(rest, X) - shares[:, None] * slopes(f, X)


class _Descent:
    def __init__(self, problem: WorldsProblem, query: Boxes, pair: Pair, sign: int, monitor: Monitor) -> None:
        self.problem, self.query, self.pair, self.sign, self.monitor = problem, query, pair, sign, monitor
        self.rows, self.y = pair_rows(problem.classes, pair)
        self.fits = 0

    def run(self, world: Witness, most_fits: int) -> Witness:
        """Step towards the corners that the gradient points to, halving the step on failure."""
        step, with_idle, boxes = 1.0, True, self.problem.boxes
        while world.lead > 0 and step >= _SHORTEST_STEP and self.fits < most_fits:
            downhill = self._downhill(world, with_idle)
            own = -self.sign * slopes(world.function, world.query[None])
            tried = self._world(
                _towards(world.points, boxes, downhill, step), _towards(world.query, self.query, own, step)[0]
            )
            if tried.lead < world.lead - _LEAST_GAIN:
                world, step, with_idle = tried, min(1.0, 2 * step), True
            elif with_idle:
                with_idle = False
            else:
                step, with_idle = step / 2, True
        return world

    def _downhill(self, world: Witness, with_idle: bool) -> Floats:
        f, downhill = world.function, np.zeros_like(world.points)
        if with_idle:  # they have no gradient until they reach the margin, so the other class's go there
            others = self.rows[self.y != self.sign]
            downhill[others] = self.sign * slopes(f, world.points[others])
        downhill[world.support] = -self.sign * query_gradient(
            f, self.problem.budgets[world.support], world.query
        )
        return downhill

    def _world(self, points: Floats, query: Floats) -> Witness:
        self.fits += 1
        kernel, rows = self.problem.kernel, self.rows
        svms = solve_svms(kernel, points[None], rows, self.y, self.problem.budgets[rows], self.monitor)
        f = expansion(kernel, points[rows], svms.alpha[0] * self.y, svms.biases[0])
        lead = self.sign * float(f(query[None])[0])
        return Witness(self.pair, points, query, f, rows[svms.alpha[0] != 0], lead, False)


def _towards(points: Floats, boxes: Boxes, direction: Floats, step: float) -> Floats:
    corners = np.where(direction > 0, boxes.hi, np.where(direction < 0, boxes.lo, points))
    return np.clip(points + step * (corners - points), boxes.lo, boxes.hi)
