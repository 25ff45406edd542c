"""A classifier by its score: a band for each class, in which every sample lies in the region of its answer.

Of two classes the positive one lies to the right. Of more, a band has its own class on the right, and on the
left a lane for each class that its samples are mistaken for.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from vsvm_gui.picture.layer import Layer
from vsvm_gui.picture.model import Curves, Headings, Marks, Rectangles, Region, Shape
from vsvm_gui.picture.samples import crowd_scales, marks_among, sample_shapes
from vsvm_gui.picture.score_plane import ScorePlane, Ticks
from vsvm_gui.scene.edits import with_overlays
from vsvm_gui.scene.geometry import SampleArrays
from vsvm_gui.scene.model import Axes, Axis, Scene
from vsvm_gui.solution.counting import counted
from vsvm_gui.solution.leanings import Leanings
from vsvm_gui.solution.model import Solution
from vsvm_gui.solvers.arrays import Floats, Integers

# Shares of the plot's height, for one heading and for all of them; and of its width.
_HEADING, _HEADINGS = 0.06, 0.42
_LEAST_SIDE, _LEAST_TICK_STEP, _CROWD_WINDOW = 0.25, 0.075, 0.03
_GOLDEN = (5**0.5 - 1) / 2


@dataclass(frozen=True, eq=False)
class _Band:
    name: str
    group: int | None  # None: new rows, whose class is not known
    members: Integers
    role: str = ""
    bottom: float = 0.0
    top: float = 0.0


@dataclass(frozen=True)
class _Lane:
    """One class's region in one band."""

    group: int
    sign: int
    bottom: float
    top: float


def bands_layer(scene: Scene, solution: Solution, leanings: Leanings) -> Layer:
    """`leanings` are those of the samples, and then of the new rows."""
    samples, towards = solution.problem.samples, leanings.towards
    count, is_pair = len(samples.groups), len(scene.groups) == 2
    signs = np.where(towards == (0 if is_pair else np.append(samples.groups, towards[count:])), 1, -1)
    xs, edges = signs * _drawn(leanings, leanings.strength), _drawn(leanings, leanings.edges)
    ends = np.c_[xs, xs] if leanings.spans is None else np.sort(signs[:, None] * leanings.spans, axis=1)
    left, right = _reach(ends, np.append(edges, leanings.margin or 0))
    bands, heading = _stacked(list(_bands(scene, samples, len(xs))))
    ys, shapes = np.zeros(len(xs)), list[Shape]()
    for band in bands:
        for lanes in _lanes(band, towards[band.members], len(scene.groups)):
            own = band.members[np.isin(towards[band.members], [lane.group for lane in lanes])]
            ys[own] = np.interp(_spread(xs[own] / (right - left)), (-1, 1), (lanes[0].bottom, lanes[0].top))
            for lane in lanes:
                far = right if lane.sign > 0 else -left
                shapes += _regions(scene, solution, lane, edges[lane.group], leanings.margin, far)
    places, (lo, hi) = np.c_[xs, ys], (np.c_[side, ys] for side in ends.T)
    low, high = lo[:count], hi[:count]
    arrays = SampleArrays(low, high, low, high, places[:count], samples.groups, samples.is_test)
    shapes += [
        _headings(bands, leanings.answer, heading, left, right),
        *map(_sized, sample_shapes(with_overlays(scene, boxes="outlines"), arrays)),
        *_misfits(solution, arrays),
        *_new_rows(places[count:], lo[count:], hi[count:], leanings.answer[count:]),
    ]
    across = leanings.title if is_pair else f"{leanings.title}; own class on the right"
    upwards = f"True class, with a model of {counted(len(scene.trained_places), 'feature')}"
    is_signed = not leanings.edges.any()
    plane = ScorePlane(
        Axes(Axis(across, (left, right)), Axis(upwards, (0.0, 1.0))),
        (_ticks(leanings, left, right, is_signed), ()),
        arrays,
        places[count:],
        partial(_words, scene, leanings, leanings.strength * (signs if is_signed else 1)),
    )
    return Layer(tuple(shapes), plane=plane)


def _sized(shape: Shape) -> Shape:
    """By the crowd in its own band, so that a rare class stays in sight."""
    return (
        replace(shape, scales=crowd_scales(len(shape.points), len(shape.points)))
        if isinstance(shape, Marks)
        else shape
    )


def _drawn(leanings: Leanings, scores: Floats) -> Floats:
    return np.sqrt(scores) if leanings.is_squared else scores


def _reach(places: Floats, lines: Floats) -> tuple[float, float]:
    """The ends of the axis. Both sides keep some room, even if no sample lies there."""
    least = 1.3 * lines[np.isfinite(lines)].max(initial=0)
    sides = np.maximum([-places.min(initial=0), places.max(initial=0)], least)
    left, right = np.maximum(sides, _LEAST_SIDE * sides.max()) if sides.max() > 1e-9 else (1.0, 1.0)
    room = 0.03 * (left + right)
    return float(-left - room), float(right + room)


def _ticks(leanings: Leanings, left: float, right: float, is_signed: bool) -> Ticks:
    """Round scores on both sides of 0, no closer than their labels allow."""
    power, least_step = 2 if leanings.is_squared else 1, _LEAST_TICK_STEP * (right - left)
    decades = 10 ** (np.floor(np.log10(least_step**power)) + np.arange(5))
    scores = [score for score in np.outer(decades, (1, 2, 5)).ravel() if score >= least_step**power]
    kept = [0.0]
    for score in scores if leanings.is_squared else scores[0] * np.arange(1, 1 / _LEAST_TICK_STEP):
        if score ** (1 / power) - kept[-1] ** (1 / power) >= 0.999 * least_step:
            kept.append(float(score))
    ticks = [(score ** (1 / power), f"{score:g}") for score in kept]
    ticks[:0] = [(-place, "−" * is_signed + label) for place, label in ticks[:0:-1]]
    return tuple((place, label) for place, label in ticks if left <= place <= right)


def _bands(scene: Scene, samples: SampleArrays, count: int) -> Iterator[_Band]:
    for index, group in enumerate(scene.groups):
        for role, chosen in (("training", ~samples.is_test), ("test", samples.is_test)):
            if len(members := np.flatnonzero(chosen & (samples.groups == index))):
                yield _Band(
                    f"Class {group.name}" if len(group.name) < 3 else group.name, index, members, role
                )
    if count > len(samples.groups):
        yield _Band("New rows", None, np.arange(len(samples.groups), count))


def _stacked(bands: list[_Band]) -> tuple[list[_Band], float]:
    """From the top down, a fuller band a little higher; and the height of a heading."""
    heading = min(_HEADING, _HEADINGS / len(bands))
    heights = np.array([len(band.members) + 10.0 for band in bands]) ** 0.25
    heights *= (1 - heading * len(bands)) / heights.sum()
    bottoms = (1 - np.cumsum(heights + heading)).clip(min=0)
    placed = zip(bands, bottoms.tolist(), (bottoms + heights).tolist(), strict=True)
    return [replace(band, bottom=bottom, top=top) for band, bottom, top in placed], heading


def _lanes(band: _Band, towards: Integers, classes: int) -> list[list[_Lane]]:
    """Lanes that stand together hold one swarm of samples."""

    def shared(groups: list[int], sign: int) -> list[_Lane]:
        levels = np.linspace(band.top, band.bottom, len(groups) + 1).tolist()
        return [_Lane(group, sign, levels[i + 1], levels[i]) for i, group in enumerate(groups)]

    if classes == 2:
        return [shared([0], 1) + shared([1], -1)]
    others = [group for group in range(classes) if group != band.group]
    others = [group for group in others if group in towards] or others
    if band.group is None:
        return [[lane] for lane in shared(others, 1)]
    return [shared([band.group], 1), *([lane] for lane in shared(others, -1))]


def _spread(xs: Floats) -> Floats:
    """From −1 to 1 across a lane: evenly, and the wider the more samples have much the same score."""
    order = np.argsort(xs, kind="stable")
    ordered, offsets = xs[order], np.empty(len(xs))
    near = np.searchsorted(ordered, ordered + _CROWD_WINDOW) - np.searchsorted(
        ordered, ordered - _CROWD_WINDOW
    )
    widths = np.sqrt((near - 1) / near.max(initial=12))
    offsets[order] = 0.88 * widths * (2 * ((np.arange(len(xs)) * _GOLDEN + 0.5) % 1) - 1)
    return offsets


def _regions(
    scene: Scene, solution: Solution, lane: _Lane, edge: float, margin: float | None, far: float
) -> Iterator[Shape]:
    """`edge`, `margin` and `far` are distances from 0."""

    def line(at: float) -> Floats:
        return np.array([(lane.sign * at, lane.bottom), (lane.sign * at, lane.top)])

    def between(near: float, end: float) -> list[Floats]:
        return [np.vstack([line(near), line(end)[::-1], line(near)[:1]])]

    if edge == np.inf and solution.report.status == "empty":
        yield Region(role="empty", legend="Empty version space", rings=between(0, far))
    elif edge > 0:
        yield Region(role="volume", legend="Volume: no answer", rings=between(0, min(edge, far)))
    if edge < far:
        legend = (
            f"Answers {scene.groups[lane.group].name}" if len(scene.groups) <= 3 else "Answered, by class"
        )
        yield Region(role="answered", group=lane.group, legend=legend, rings=between(edge, far))
    if 0 < edge < far:
        yield Curves(role="answered-edge", group=lane.group, lines=[line(edge)])
    if margin:
        yield Curves(role="margin", group=lane.group, legend="Margin", lines=[line(margin)])
    role, legend = ("base-boundary", "Plain SVM") if edge else ("boundary", "Boundary")
    yield Curves(role=role, legend=legend, lines=[line(0)])


def _headings(bands: list[_Band], answer: Integers, height: float, left: float, right: float) -> Headings:
    def counts(band: _Band) -> str:
        own = answer[band.members]
        given, unanswered = int(np.sum(own >= 0)), int(np.sum(own < 0))
        if band.group is None:
            return f"{given:,} answered, {unanswered:,} not"
        correct, between = int(np.sum(own == band.group)), f"{unanswered:,} unanswered, " * (unanswered > 0)
        return f"{band.role}: {correct:,} right, {between}{given - correct:,} wrong"

    tops = np.array([band.top for band in bands])
    lo, hi = np.c_[np.full(len(tops), left), tops], np.c_[np.full(len(tops), right), tops + height]
    return Headings(role="heading", lo=lo, hi=hi, texts=tuple((band.name, counts(band)) for band in bands))


def _misfits(solution: Solution, arrays: SampleArrays) -> Iterator[Marks]:
    """Those of which the canvas's notice speaks."""
    figures = solution.report.figures
    if solution.report.status == "empty":
        yield marks_among(arrays, np.array(figures.get("misfits", ()), int), "misfit", "Misfit")
    yield marks_among(arrays, np.array(figures.get("set_aside", ()), int), "set-aside", "Set aside")


def _new_rows(places: Floats, lo: Floats, hi: Floats, answer: Integers) -> Iterator[Shape]:
    is_box = (hi > lo).any(axis=1)
    yield Rectangles(role="new-box", lo=lo[is_box], hi=hi[is_box])
    for group in np.unique(answer).tolist():
        role, legend = ("new-row", "answered") if group >= 0 else ("new-row-unanswered", "no answer")
        points = places[answer == group]
        scales = crowd_scales(len(places), len(points))
        yield Marks(role=role, group=max(0, group), legend=f"New row, {legend}", points=points, scales=scales)


def _words(scene: Scene, leanings: Leanings, scores: Floats, index: int) -> str:
    answer = leanings.answer[index]
    verdict = f"Answers {scene.groups[answer].name}" if answer >= 0 else "No answer"
    return f"{leanings.name} {scores[index] + 0:.3g}. {verdict}"
