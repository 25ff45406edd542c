"""One version space for each pair of classes, fitted to points or boxes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.errors import InputError
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.pairwise import Pair, class_pairs, classes_left, only_class, pairs_won
from vsvm_gui.solvers.validation import checked_choice, checked_number
from vsvm_gui.solvers.version_space.box_queries import classes_left_in_boxes
from vsvm_gui.solvers.version_space.boxes import Points, box_points
from vsvm_gui.solvers.version_space.cuts import are_cut
from vsvm_gui.solvers.version_space.grid import Fields
from vsvm_gui.solvers.version_space.space import VersionSpace
from vsvm_gui.solvers.version_space.starts import Starts
from vsvm_gui.solvers.version_space.training import Optimum, train

KERNELS = ("linear", "poly", "rbf")
MISFITS = ("keep", "set-aside")

Trainer = Callable[[Floats, Floats, Kernel, float, Monitor], Optimum]

# Grid points combined at once, which bounds the temporary arrays.
_BLOCK = 1 << 16


@dataclass(frozen=True, eq=False)
class AnswerMap:
    answers: Integers  # int8 (len(ys), len(xs)): a class, or −1
    fields: Fields  # (k, len(ys), len(xs)): above 0 exactly where that class is the answer; contour at 0
    evaluated: int  # challengers trained
    fallbacks: int  # those of them that needed the literal form


@dataclass(frozen=True, eq=False)
class VersionSpaces:
    """A class is ruled out when it loses a pair's vote. There is an answer when exactly one is left."""

    class_count: int
    pairs: Mapping[Pair, VersionSpace]  # (i, j) with i < j, where class j is +1
    misfits: Integers  # samples that make it empty, or that were set aside
    set_aside: Integers  # samples that the SVMs were trained without
    cut_boxes: Integers  # boxes, misfits apart, that a base boundary cuts between their corners

    @property
    def is_empty(self) -> bool:
        """Some pair has no consistent hypothesis, and so rules nothing out."""
        return any(space.is_empty for space in self.pairs.values())

    @property
    def support_points(self) -> Floats:
        """The points with α > 0 in some pair, of shape (s, m)."""
        return np.unique(np.vstack([space.function.points for space in self.pairs.values()]), axis=0)

    def predict(self, Q: Floats) -> Integers:
        """The forced choice: the class that wins most pairs, and as in libsvm the first on a tie."""
        return pairs_won({pair: space.function(Q) for pair, space in self.pairs.items()}).argmax(axis=1)

    def predict_set(
        self, Q: Floats, monitor: Monitor = unmonitored, *, radius: Floats | None = None
    ) -> Booleans:
        """The classes not ruled out for the points or boxes Q ± radius, of shape (len(Q), k)."""
        if radius is not None:
            return classes_left_in_boxes(lambda points: self.predict_set(points, monitor), Q, radius)
        return classes_left({pair: space.vote(Q, monitor) for pair, space in self.pairs.items()})

    def predict_set_grid(
        self, xs: Floats, ys: Floats, monitor: Monitor = unmonitored, *, rest: ArrayLike = ()
    ) -> Booleans:
        """The classes not ruled out, of shape (len(ys), len(xs), k)."""
        return classes_left(
            {pair: space.vote_map(xs, ys, monitor, rest=rest)[0].votes for pair, space in self.pairs.items()}
        )

    def answer(self, Q: Floats, monitor: Monitor = unmonitored, *, radius: Floats | None = None) -> Integers:
        """The one class left for each row of Q, or −1."""
        return only_class(self.predict_set(Q, monitor, radius=radius))

    def answer_map(
        self,
        xs: Floats,
        ys: Floats,
        monitor: Monitor = unmonitored,
        *,
        rest: ArrayLike = (),
        starts: Starts | None = None,
    ) -> AnswerMap:
        """The answers on a grid over the first two features, with the others fixed at `rest`."""
        fields = np.empty((self.class_count, np.size(ys), np.size(xs)), dtype=np.float32)
        if self.class_count == 2:
            votes, fallbacks = self.pairs[0, 1].vote_map(xs, ys, monitor, rest=rest, starts=starts)
            votes.write_field(-1, fields[0])
            votes.write_field(+1, fields[1])
            return AnswerMap(
                (votes.votes > 0).view(np.int8) - (votes.votes == 0), fields, votes.evaluated, fallbacks
            )
        # First each field is above 0 where its class is ruled out.
        fields[:], scratch = -np.inf, np.empty_like(fields[0])
        evaluated = fallbacks = 0
        for (i, j), space in self.pairs.items():
            monitor(Progress(stage="Voting"))
            votes, failed = space.vote_map(
                xs, ys, monitor, rest=rest, starts=starts and starts.for_pair((i, j))
            )
            np.maximum(fields[i], votes.write_field(+1, scratch), out=fields[i])
            np.maximum(fields[j], votes.write_field(-1, scratch), out=fields[j])
            evaluated, fallbacks = evaluated + votes.evaluated, fallbacks + failed
        answers = np.full(fields.shape[1:], -1, dtype=np.int8)
        rows = max(1, _BLOCK // max(1, len(xs)))
        for start in range(0, len(ys), rows):
            monitor(Progress(start, len(ys)))
            block = slice(start, start + rows)
            ruled_out = fields[:, block].copy()
            for c in range(self.class_count):
                fields[c, block] = np.minimum(-ruled_out[c], np.delete(ruled_out, c, axis=0).min(axis=0))
                answers[block][fields[c, block] > 0] = c
        return AnswerMap(answers, fields, evaluated, fallbacks)


def fit_version_spaces(
    X: Floats,
    classes: Integers,
    kernel: Kernel,
    C: float,
    *,
    radius: Floats | None = None,
    misfits: str = "keep",
    monitor: Monitor = unmonitored,
    trainer: Trainer = train,
) -> VersionSpaces:
    """Fit to the samples X ± radius, of shape (n, m), whose `classes` are 0 … k − 1.

    With `misfits="set-aside"`, samples with y f ≤ 0 are removed and the SVMs retrained until all are
    consistent. If a class would run out nothing is set aside, and the version space stays empty.
    """
    checked_choice("misfits", misfits, MISFITS)
    C = checked_number("C", C)
    points = checked_points(X, classes, kernel, radius)
    class_count = int(points.classes.max()) + 1
    pairs, wrong = _fit_pairs(points, class_count, kernel, C, monitor, trainer)
    set_aside = wrong[:0]
    if misfits == "set-aside":
        later_pairs, later_wrong, removed = pairs, wrong, wrong
        while len(later_wrong):
            kept = points.where(~np.isin(points.owners, removed))
            if len(np.unique(kept.classes)) < class_count:
                break
            later_pairs, later_wrong = _fit_pairs(kept, class_count, kernel, C, monitor, trainer)
            removed = np.union1d(removed, later_wrong)
        else:
            pairs, wrong, set_aside = later_pairs, removed, removed
            points = points.where(~np.isin(points.owners, removed))

    is_cut = np.zeros(len(X), dtype=bool)
    if radius is not None and kernel.name != "linear":
        is_fitting_box = np.any(radius > 0, axis=1)
        is_fitting_box[wrong] = False
        for (i, j), (own, _) in split_pairs(points, class_count).items():
            base, least_margins = pairs[i, j].base, np.full(len(X), np.inf)
            np.minimum.at(least_margins, own.owners, base.margins)
            boxes = np.flatnonzero(is_fitting_box & ((classes == i) | (classes == j)))
            y = np.where(classes[boxes] == j, 1.0, -1.0)
            is_cut[boxes] |= are_cut(base, X[boxes], y, radius[boxes], least_margins[boxes], monitor)
    return VersionSpaces(class_count, pairs, wrong, set_aside, np.flatnonzero(is_cut))


def checked_points(X: Floats, classes: Integers, kernel: Kernel, radius: Floats | None) -> Points:
    """The training points of the samples, after the checks that every entry to the solver makes."""
    checked_choice("kernel", kernel.name, KERNELS)
    if len(X) != len(classes):
        raise InputError(f"There are {len(X)} samples but {len(classes)} labels.")
    present = np.unique(classes)
    if len(present) < 2:
        raise InputError(f"A version space needs at least two classes; got {len(present)} class.")
    if not np.array_equal(present, np.arange(len(present))):
        raise InputError(f"Classes must be numbered from 0 with none missing; got {present.tolist()}.")
    points = box_points(X, classes, radius)
    if not np.isfinite(points.X).all():
        raise InputError("Samples must be finite numbers.")
    return points


def split_pairs(points: Points, class_count: int) -> dict[Pair, tuple[Points, Floats]]:
    """For each pair (i, j), its points and their labels: +1 for class j, −1 for class i."""
    split = {}
    for i, j in class_pairs(class_count):
        own = points.where((points.classes == i) | (points.classes == j))
        split[i, j] = own, np.where(own.classes == j, 1.0, -1.0)
    return split


def _fit_pairs(
    points: Points, class_count: int, kernel: Kernel, C: float, monitor: Monitor, trainer: Trainer
) -> tuple[dict[Pair, VersionSpace], Integers]:
    """Every pair's version space, and the samples that some pair's SVM gets wrong."""
    pairs, wrong = {}, []
    for pair, (own, y) in split_pairs(points, class_count).items():
        base = trainer(own.X, y, kernel, C, monitor)
        pairs[pair] = VersionSpace(base)
        wrong.append(own.owners[base.is_wrong])
    return pairs, np.unique(np.concatenate(wrong))
