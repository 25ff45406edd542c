"""One version space for each pair of classes, fitted to points or boxes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.pairwise import Pair, class_pairs, classes_left, only_class, pairs_won
from vsvm_gui.solvers.validation import checked_choice, checked_number
from vsvm_gui.solvers.version_space.grid import Fields, VoteMap
from vsvm_gui.solvers.version_space.points import Points
from vsvm_gui.solvers.version_space.samples import Samples
from vsvm_gui.solvers.version_space.space import VersionSpace
from vsvm_gui.solvers.version_space.starts import Starts
from vsvm_gui.solvers.version_space.training import Optimum
from vsvm_gui.solvers.version_space.worst_case import WorstPoints, train_on_boxes, worst_points_for

KERNELS = ("linear", "poly", "rbf")
MISFITS = ("keep", "set-aside")

Trainer = Callable[[Points, Boxes | None, Kernel, float, Monitor], Optimum]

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
    samples: Samples  # all that were given

    @property
    def is_empty(self) -> bool:
        """Some pair has no consistent hypothesis, and so rules nothing out."""
        return any(space.is_empty for space in self.pairs.values())

    @property
    def is_constant(self) -> bool:
        """The boxes overlap so that no pair has a boundary."""
        return all(space.base.is_constant for space in self.pairs.values())

    @property
    def support_points(self) -> Floats:
        """The points with α > 0 in some pair, of shape (s, m)."""
        return np.unique(np.vstack([space.function.points for space in self.pairs.values()]), axis=0)

    @property
    def cut_boxes(self) -> Integers:
        """The misfits that are boxes, and were not set aside."""
        wrong = np.setdiff1d(self.misfits, self.set_aside)
        return wrong[self.samples.is_box[wrong]]

    @property
    def worst(self) -> WorstPoints:
        """The points with α > 0, pair by pair, and the samples that they stand for.

        Cutting planes close in on a box's worst point from both sides, so theirs are moved on to it.
        """
        parts = []
        for pair, space in self.pairs.items():
            base, used = space.base, space.base.is_pressing
            points = base.X[used]
            if base.boxes and base.basis:  # a draft compiles nothing
                points[base.boxes.is_wide[base.points.owners[used]]] = worst_points_for(
                    base, base.function, base.alpha
                ).points
            parts.append((points, self.rows(pair)[base.points.owners[used]], base.alpha[used]))
        return WorstPoints(*map(np.concatenate, zip(*parts, strict=True)))

    @property
    def least_points(self) -> Floats:
        """Where each sample has its least margin in any of its pairs, of shape (n, m)."""
        points, least = self.samples.X.copy(), np.full(len(self.samples.X), np.inf)
        for pair, space in self.pairs.items():
            if (own := space.base.least_points) is not None:
                rows = self.rows(pair)
                margins = np.where(self.samples.classes[rows] == pair[1], 1, -1) * space.function(own)
                is_less = margins < least[rows]
                points[rows[is_less]], least[rows[is_less]] = own[is_less], margins[is_less]
        return points

    def rows(self, pair: Pair) -> Integers:
        """The samples that a pair's SVM was trained on."""
        return self.samples.rows(pair, self.set_aside)

    def predict(self, Q: Floats) -> Integers:
        """The forced choice: the class that wins most pairs, and as in libsvm the first on a tie."""
        return pairs_won({pair: space.function(Q) for pair, space in self.pairs.items()}).argmax(axis=1)

    def predict_set(
        self, Q: Floats, monitor: Monitor = unmonitored, *, radius: Floats | None = None
    ) -> Booleans:
        """The classes not ruled out for the points or boxes Q ± radius, of shape (len(Q), k)."""
        votes = {pair: space.vote(Q, monitor, radius=radius) for pair, space in self.pairs.items()}
        return classes_left(votes)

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
        for (i, j), votes, failed in self._vote_maps(xs, ys, rest, monitor, starts):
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

    def _vote_maps(
        self, xs: Floats, ys: Floats, rest: ArrayLike, monitor: Monitor, starts: Starts | None
    ) -> Iterator[tuple[Pair, VoteMap, int]]:
        """Each pair's votes, wherever an answer hangs on them, and its fallbacks."""
        for pair, space in self.pairs.items():
            monitor(Progress(stage="Voting"))
            yield pair, *space.vote_map(xs, ys, monitor, rest=rest, starts=starts and starts.for_pair(pair))


def fit_version_spaces(
    X: Floats,
    classes: Integers,
    kernel: Kernel,
    C: float,
    *,
    radius: Floats | None = None,
    weights: Floats | None = None,
    class_weights: Floats | None = None,
    misfits: str = "keep",
    monitor: Monitor = unmonitored,
    trainer: Trainer = train_on_boxes,
) -> VersionSpaces:
    """Fit to the samples X ± radius, of shape (n, m), whose `classes` are 0 … k − 1.

    Sample i has the budget C · weights[i] · class_weights[its class], and a challenger's query that of its
    class.

    With `misfits="set-aside"`, samples with y f ≤ 0 anywhere are removed and the SVMs retrained until all are
    consistent. If a class would run out nothing is set aside, and the version space stays empty.
    """
    checked_choice("misfits", misfits, MISFITS)
    C = checked_number("C", C)
    checked_choice("kernel", kernel.name, KERNELS)
    samples = Samples.checked(X, classes, radius, weights, class_weights)

    def fitted_without(removed: Integers) -> VersionSpaces:
        pairs, wrong = {}, [removed]
        for pair in class_pairs(samples.class_count):
            rows = samples.rows(pair, removed)
            pairs[pair] = VersionSpace(trainer(*samples.of_pair(pair, rows), kernel, C, monitor))
            wrong.append(rows[pairs[pair].base.is_wrong])
        return VersionSpaces(samples.class_count, pairs, np.unique(np.concatenate(wrong)), removed, samples)

    spaces = whole = fitted_without(np.empty(0, np.int64))
    while misfits == "set-aside" and spaces.is_empty:
        if len(np.unique(np.delete(samples.classes, spaces.misfits))) < samples.class_count:
            return whole
        spaces = fitted_without(spaces.misfits)
    return spaces
