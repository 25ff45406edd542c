"""Training sets, the rows that each one judges, and their votes as C rises."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from vsvm_gui.data.scaling import Scaling
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.solvers.version_space.least_c import LARGEST_C
from vsvm_gui.solvers.version_space.leave_one_out import Folds
from vsvm_gui.solvers.version_space.rising_c import RisingVotes, leave_one_out_as_c_rises, votes_as_c_rises
from vsvm_gui.solvers.version_space.training import train
from vsvm_gui.study.curves import Curve, threshold_curve, vote_curve
from vsvm_gui.study.dataset import Dataset
from vsvm_gui.study.naive_bayes import BayesScores, bayes_scores
from vsvm_gui.study.start import SOFT_C, Start, find_start, soft_kernel

STEPS = 25


@dataclass(frozen=True, eq=False)
class Trial:
    """A training set and the rows that it judges. It never sees their labels if they are held out."""

    X: Floats
    y: Floats
    levels: Integers  # as in Scaling
    Q: Floats | None  # the rows held out; with None, each training row is left out in turn
    tested: Booleans  # over the data set's rows
    parcels: Integers  # of the training rows

    @classmethod
    def of(cls, dataset: Dataset, held_out: Booleans) -> "Trial":
        prepare = Scaling.fit(dataset.X[~held_out], dataset.is_nominal, rescale=not dataset.is_scaled)
        features = prepare(dataset.X)
        Q, tested = (features[held_out], held_out) if held_out.any() else (None, ~held_out)
        return cls(
            features[~held_out], dataset.y[~held_out], prepare.levels, Q, tested, dataset.parcels[~held_out]
        )

    def parts(self, size: int) -> list[range]:
        """The rows that it judges, in runs of at most `size`: tasks of a like length keep all cores busy."""
        count = int(self.tested.sum())
        return [range(first, min(first + size, count)) for first in range(0, count, size)]

    def start(self, family: str, set_aside: bool, monitor: Monitor) -> Start | None:
        return find_start(self.X, self.y, family, set_aside, monitor)

    def bayes(self, monitor: Monitor) -> BayesScores:
        return bayes_scores(self.X, self.y, self.levels, self.Q, monitor)

    def vote(self, start: Start, Cs: list[float], part: range, monitor: Monitor) -> RisingVotes:
        problem, rows = (self.X[start.kept], self.y[start.kept], start.kernel, Cs), np.array(part)
        if self.Q is not None:
            return votes_as_c_rises(*problem, self.Q[rows], monitor)
        found = RisingVotes(np.zeros((len(Cs), len(rows)), np.int8), np.zeros(len(rows)))
        is_kept = start.kept[rows]
        own = leave_one_out_as_c_rises(*problem, (np.cumsum(start.kept) - 1)[rows[is_kept]], monitor)
        found.votes[:, is_kept], found.decisions[is_kept] = own.votes, own.decisions
        if not is_kept.all():
            # Misfits are tested too: dropping the hardest rows would flatter the method.
            unseen = votes_as_c_rises(*problem, self.X[rows[~is_kept]], monitor)
            found.votes[:, ~is_kept], found.decisions[~is_kept] = unseen.votes, unseen.decisions
        return found

    def abstain(self, family: str, steps: int, part: range, monitor: Monitor) -> RisingVotes:
        """An empty version space answers nothing, but a threshold on |f| needs no consistent SVM."""
        kernel = soft_kernel(self.X, family)
        if self.Q is not None:
            decisions = train(self.X, self.y, kernel, SOFT_C, monitor).function(self.Q[part])
        else:
            folds = Folds(self.X, self.y, kernel, monitor)
            folds.train(SOFT_C)
            decisions = np.array([folds.without(row).decision for row in part])
        return RisingVotes(np.zeros((steps, len(part)), np.int8), decisions)


Key = tuple[str, Trial, range]


@dataclass(frozen=True, eq=False)
class Series:
    """One kernel under one protocol: its trials, pooled at equal multiples of each one's own C₀."""

    family: str
    starts: dict[Trial, Start | None]
    part_size: int

    @cached_property
    def multiples(self) -> Floats:
        """From 1 until C is 10⁴ in every trial. The first steps are the smallest, as most changes there."""
        top = LARGEST_C / min((start.C for start in self.starts.values() if start), default=LARGEST_C)
        steps = np.unique(np.round(top ** (np.linspace(0, 1, STEPS)[:-1] ** 2), 2))
        return np.append(steps[steps < top], np.ceil(top * 100) / 100)

    def raised(self, start: Start) -> list[float]:
        return [min(float(f"{start.C * multiple:.6g}"), LARGEST_C) for multiple in self.multiples]

    @cached_property
    def tasks(self) -> dict[Key, Callable[[Monitor], RisingVotes]]:
        return {
            (self.family, trial, part): partial(trial.vote, start, self.raised(start), part)
            if start
            else partial(trial.abstain, self.family, len(self.multiples), part)
            for trial, start in self.starts.items()
            for part in trial.parts(self.part_size)
        }

    def curves(self, y: Floats, done: Mapping[Key, RisingVotes]) -> tuple[Curve, Curve]:
        """From the results of `tasks`: the VSSVM's curve, and that of a threshold on |f| at C₀."""
        trial, start = next(iter(self.starts.items()))
        settings = np.array(self.raised(start)) if start and trial.Q is None else self.multiples
        votes = np.hstack([done[key].votes for key in self.tasks])
        decisions = np.hstack([done[key].decisions for key in self.tasks])
        return vote_curve(y, settings, votes), threshold_curve(y, decisions)
