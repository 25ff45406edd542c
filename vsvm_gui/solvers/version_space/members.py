"""Some members of a version space, spread so that they fill its volume.

Each is what the probe would show at an *anchor*: a challenger that is consistent, or a rival that costs no
more than δ. The anchors are the first places of one fixed, even sequence that lie in the volume. So when a
sample moves, nearly all members keep their anchors and follow it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.fan import Fan
from vsvm_gui.solvers.interval.box_minimum.minima import box_minima, cell_budget
from vsvm_gui.solvers.kernels import Expansion
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.pairwise import Pair
from vsvm_gui.solvers.slopes import slopes
from vsvm_gui.solvers.version_space.model import VersionSpaces
from vsvm_gui.solvers.version_space.space import VersionSpace
from vsvm_gui.solvers.version_space.tolerant.model import TolerantSpaces
from vsvm_gui.solvers.version_space.tolerant.rivals import RivalFinder
from vsvm_gui.solvers.version_space.tolerant.space import TolerantSpace
from vsvm_gui.solvers.version_space.voter import Voter

# The powers of the plastic number's inverse step evenly through a square (Roberts, 2018).
_STEPS = np.array([0.7548776662466927, 0.5698402909980532])
_BLOCKS = (0, 64, 128, 256, 512)  # of the sequence, asked in turn until there are enough anchors
# A volume too thin for that is sought at these shares of the way from the boundary to the first places.
_NEARNESSES, _NEWTON_STEPS = (0.1, 0.01, 0.001, 0.0), 6
_ASKED_TO_CROSS, _CROSSED_CELLS = 160, 48
_PROOF_WORK = 3e5  # for one member's minima over all boxes, in the units of `Minima.work`
_INSIDE = 0.98  # of the way to where a member would touch a box


@dataclass(frozen=True, eq=False)
class Area:
    """A rectangle over the first two features, with the others at `rest`."""

    lo: Floats
    hi: Floats
    rest: Floats

    @property
    def grid(self) -> tuple[Floats, Floats]:
        xs, ys = np.linspace(self.lo, self.hi, _CROSSED_CELLS).T
        return xs, ys

    def places(self, start: int, end: int) -> Floats:
        shares = (0.5 + np.arange(start, end)[:, None] * _STEPS) % 1
        return np.hstack([self.lo + shares * (self.hi - self.lo), np.tile(self.rest, (end - start, 1))])


@dataclass(frozen=True, eq=False)
class Members:
    fans: dict[Pair, Fan]  # of one length: a classifier takes one function from each
    crossing: Expansion | None = None  # one of them that gives some answered place the other class


def find_members(
    spaces: VersionSpaces, area: Area, count: int, *, quick: bool = False, monitor: Monitor = unmonitored
) -> Members:
    """Up to `count`, of a version space that is not empty. With no volume in the area there is the base SVM.

    `quick` is for dragging: among boxes a member is then held only to the points that stand for them.
    """
    is_tolerant = isinstance(spaces, TolerantSpaces)
    if isinstance(spaces, TolerantSpaces):
        spaces = spaces.with_far_guard(False)  # what only the guard withholds has no member to show
    # Only the paper's vote rests on an assumption that a member could refute.
    seeks_crossing = not (quick or is_tolerant)
    anchors = _anchors(spaces, area, _ASKED_TO_CROSS if seeks_crossing else count, count, monitor)
    count = min(count, max(1, *map(len, anchors.values())))
    answers = spaces.answer_map(*area.grid, monitor, rest=area.rest).answers if seeks_crossing else None
    fans, crossing = {}, None
    for pair, space in spaces.pairs.items():
        candidates = _at_anchors(space, anchors[pair], monitor)
        chosen = np.arange(count) % len(candidates)
        if answers is None or crossing:
            fan = candidates.part(chosen)
            fans[pair] = fan if quick else _held_to_boxes(space, fan, monitor)
            continue
        signs = _answered_signs(answers, pair, space, area)
        if (boldest := _cells_crossed(candidates, signs, area).argmax()) not in chosen:
            chosen[-1] = boldest
        fan = fans[pair] = _held_to_boxes(space, candidates.part(chosen), monitor)
        cells = _cells_crossed(fan, signs, area)
        crossing = fan[int(cells.argmax())] if cells.any() else None
    return Members(fans, crossing)


def _anchors(
    spaces: VersionSpaces, area: Area, wanted: int, needed: int, monitor: Monitor
) -> dict[Pair, Floats]:
    """For each pair, places where neither of its classes is ruled out."""
    found = {pair: area.places(0, 0) for pair in spaces.pairs}

    def ask(Q: Floats, pairs: list[Pair]) -> None:
        left = spaces.predict_set(Q, monitor)
        for pair in pairs:
            found[pair] = np.vstack([found[pair], Q[left[:, pair].all(axis=1)]])[:wanted]

    for start, end in pairwise(_BLOCKS):
        if lacking := [pair for pair, own in found.items() if len(own) < wanted]:
            ask(area.places(start, end), lacking)
    if max(map(len, found.values())) < needed:
        for pair, space in spaces.pairs.items():
            for Q in _near_boundary(space.function, area):
                if len(found[pair]) >= needed:
                    break
                ask(Q, [pair])
    return found


def _near_boundary(f: Expansion, area: Area) -> Iterator[Floats]:
    starts = area.places(_BLOCKS[-1], _BLOCKS[-1] + _BLOCKS[2])
    ends, longest = starts.copy(), float((area.hi - area.lo).max()) / 4
    for _ in range(_NEWTON_STEPS):
        slope = slopes(f, ends)[:, :2]
        steepness = np.maximum(np.linalg.norm(slope, axis=1), 1e-100)
        ends[:, :2] -= (np.clip(f(ends) / steepness, -longest, longest) / steepness)[:, None] * slope
    is_inside = ((area.lo <= ends[:, :2]) & (ends[:, :2] <= area.hi)).all(axis=1)
    for share in _NEARNESSES:
        yield (ends + share * (starts - ends))[is_inside]


def _at_anchors(space: VersionSpace, anchors: Floats, monitor: Monitor) -> Fan:
    """Over the base SVM's points, and then the anchor. Without anchors, the base SVM itself."""
    base = space.base
    if not len(anchors):
        anchors, terms = base.X[:1], _base_terms(space)[None]
    elif isinstance(space, TolerantSpace):
        terms = RivalFinder(base, monitor).rivals(anchors, with_coefficients=True).coefficients
    else:
        terms = Voter(base, monitor).challengers(anchors, with_coefficients=True).coefficients
    used = np.append(np.flatnonzero(terms[:, :-2].any(axis=0) | (base.alpha > 0)), len(base.y))
    shared = np.broadcast_to(base.X[used[:-1]], (len(anchors), len(used) - 1, base.X.shape[1]))
    points = np.concatenate([shared, anchors[:, None]], axis=1)
    return Fan(base.function.kernel, points, terms[:, used], terms[:, -1])


def _base_terms(space: VersionSpace) -> Floats:
    return np.append(space.base.alpha * space.base.y, [0.0, space.function.bias])


def _held_to_boxes(space: VersionSpace, fan: Fan, monitor: Monitor) -> Fan:
    """A challenger or rival knows a box by a few points, and may cut it between them.

    Such a one is mixed with the base SVM until it is proved to be a member: both kinds of set are convex.
    """
    base, best = space.base, space.function
    if (boxes := base.boxes) is None:
        return fan
    y = np.empty(len(boxes))
    y[base.points.owners] = base.y

    def least_margins(f: Expansion) -> Floats:
        cells = cell_budget(f, boxes, _PROOF_WORK)
        found = box_minima(
            f, boxes, y, cutoffs=np.ones(len(y)), tolerance=1e-4, max_cells=cells, monitor=monitor
        )
        return found.lower_bounds

    base_margins = np.maximum(0, least_margins(best))

    def share(f: Expansion, anchor: Floats) -> float:
        margins = least_margins(f)
        if isinstance(space, TolerantSpace):
            excess = (
                f.norm_squared() / 2
                + base.C * base.points.weights @ np.maximum(0, 1 - margins)
                - base.objective
            )
            delta = float(space.delta_against(best(anchor[None]))[0])
            room = max(0.0, delta - base.gap)
            return 1.0 if excess <= max(delta, base.gap) else float(room / (excess - base.gap))
        cut = margins <= 0
        return float(
            (_INSIDE * base_margins[cut] / (base_margins[cut] - margins[cut] + 1e-300)).min(initial=1.0)
        )

    shares = np.array([share(fan[w], fan.points[w, -1]) for w in range(len(fan))])
    points = np.concatenate(
        [fan.points, np.broadcast_to(best.points, (len(fan), *best.points.shape))], axis=1
    )
    terms = np.hstack([shares[:, None] * fan.coefficients, (1 - shares[:, None]) * best.coefficients])
    return replace(
        fan, points=points, coefficients=terms, biases=shares * fan.biases + (1 - shares) * best.bias
    )


def _answered_signs(answers: Integers, pair: Pair, space: VersionSpace, area: Area) -> Floats:
    """On the area's grid, the sign of the pair's f where one of its classes is the answer; else 0."""
    signs = (answers == pair[1]).astype(float) - (answers == pair[0])
    return np.where(signs * space.function.grid(*area.grid, area.rest) > 0, signs, 0.0)


def _cells_crossed(fan: Fan, signs: Floats, area: Area) -> Integers:
    return (signs * fan.grids(*area.grid, area.rest) < -1e-6).sum(axis=(1, 2))
