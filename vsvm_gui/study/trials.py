"""Training sets, the rows that each one judges, and their votes as C rises."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from vsvm_gui.data.scaling import Scaling
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.solvers.version_space.least_c import LARGEST_C
from vsvm_gui.solvers.version_space.leave_one_out import leave_one_out
from vsvm_gui.solvers.version_space.space import VersionSpace
from vsvm_gui.solvers.version_space.training import train
from vsvm_gui.study.curves import Curve, threshold_curve, vote_curve
from vsvm_gui.study.dataset import Dataset
from vsvm_gui.study.naive_bayes import BayesScores, bayes_scores
from vsvm_gui.study.start import Start, find_start

STEPS = 25


@dataclass(frozen=True, eq=False)
class Votes:
    votes: Integers  # ±1 or 0 for each row tested
    decisions: Floats  # f of the base SVM there


@dataclass(frozen=True, eq=False)
class Trial:
    """A training set and the rows that it judges. It never sees their labels if they are held out."""

    X: Floats
    y: Floats
    levels: Integers  # as in Scaling
    Q: Floats | None  # the rows held out; with None, each training row is left out in turn
    tested: Booleans  # over the data set's rows

    @classmethod
    def of(cls, dataset: Dataset, held_out: Booleans) -> "Trial":
        prepare = Scaling.fit(dataset.X[~held_out], dataset.is_nominal, rescale=not dataset.is_scaled)
        features = prepare(dataset.X)
        Q, tested = (features[held_out], held_out) if held_out.any() else (None, ~held_out)
        return cls(features[~held_out], dataset.y[~held_out], prepare.levels, Q, tested)

    def start(self, family: str, set_aside: bool, monitor: Monitor) -> Start | None:
        return find_start(self.X, self.y, family, set_aside, monitor)

    def bayes(self, monitor: Monitor) -> BayesScores:
        return bayes_scores(self.X, self.y, self.levels, self.Q, monitor)

    def vote(self, start: Start, C: float, monitor: Monitor) -> Votes:
        X, y = self.X[start.kept], self.y[start.kept]

        def unseen(Q: Floats) -> tuple[Integers, Floats]:
            space = VersionSpace(train(X, y, start.kernel, C, monitor))
            return space.vote(Q, monitor), space.function(Q)

        if self.Q is not None:
            return Votes(*unseen(self.Q))
        votes, decisions = np.zeros(len(self.X), np.int8), np.zeros(len(self.X))
        folds = leave_one_out(X, y, start.kernel, C, monitor)
        votes[start.kept], decisions[start.kept] = folds.votes, folds.decisions
        if not start.kept.all():
            # Misfits are tested too: dropping the hardest rows would flatter the method.
            votes[~start.kept], decisions[~start.kept] = unseen(self.X[~start.kept])
        return Votes(votes, decisions)


@dataclass(frozen=True, eq=False)
class Series:
    """One kernel under one protocol: its trials, pooled at equal multiples of each one's own C₀."""

    trials: list[Trial]
    starts: list[Start | None]

    @cached_property
    def multiples(self) -> Floats:
        """From 1 until C is 10⁴ in every trial. The first steps are the smallest, as most changes there."""
        top = LARGEST_C / min(start.C for start in self.starts if start)
        steps = np.unique(np.round(top ** (np.linspace(0, 1, STEPS)[:-1] ** 2), 2))
        return np.append(steps[steps < top], np.ceil(top * 100) / 100)

    def raised(self, start: Start) -> list[float]:
        return [min(float(f"{start.C * multiple:.6g}"), LARGEST_C) for multiple in self.multiples]

    def tasks(self) -> dict[tuple[Start, float], Callable[[Monitor], Votes]]:
        return {
            (start, C): partial(trial.vote, start, C)
            for trial, start in zip(self.trials, self.starts, strict=True)
            if start
            for C in self.raised(start)
        }

    def curves(self, y: Floats, done: Mapping[tuple[Start, float], Votes]) -> tuple[Curve, Curve]:
        """From the results of `tasks`: the VSSVM's curve, and that of a threshold on |f| at C₀."""
        votes, decisions, settings = [], [], self.multiples
        for trial, start in zip(self.trials, self.starts, strict=True):
            if start is None:  # an empty version space answers nothing
                votes.append(np.zeros((len(self.multiples), trial.tested.sum()), np.int8))
                decisions.append(np.zeros(trial.tested.sum()))
                continue
            votes.append(np.array([done[start, C].votes for C in self.raised(start)]))
            decisions.append(done[start, start.C].decisions)
            if trial.Q is None:
                settings = np.array(self.raised(start))
        return vote_curve(y, settings, np.hstack(votes)), threshold_curve(y, np.hstack(decisions))
