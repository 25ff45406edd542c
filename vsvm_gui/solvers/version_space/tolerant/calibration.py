"""Choosing each class's tolerance for a stated error rate, by conformal prediction.

A held-out row's score is the least δ at which its true class is not ruled out. A class's δ is the
⌈(n + 1)(1 − ε)⌉-th smallest of its n scores. A new row of that class then scores above it with probability at
most ε, whatever the classes' shares, and only such a row can be answered wrongly. The rows are scored with
the far guard on, so the model must have it too.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import ROUND_CEILING, Context, Decimal
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.errors import InputError
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.dealer import dealt_folds, parcels_of
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.pairwise import only_class
from vsvm_gui.solvers.version_space.tolerant.model import TolerantSpaces, fit_tolerant_spaces
from vsvm_gui.solvers.version_space.tolerant.rivals import exceeds

FOLDS = 10
# So that (n + 1) ε counts as whole when only rounding says otherwise.
_ROUNDING = 1e-9


@dataclass(frozen=True, eq=False)
class Calibration:
    """What held-out rows say of every tolerance."""

    costs: Floats  # (n, k): `class_costs` of each row, in units of the tolerance
    classes: Integers  # (n,): the true ones
    is_proved: bool  # the rows are separate from the model's, so its rate is proved and not only estimated

    @property
    def scores(self) -> Floats:
        return self.costs[np.arange(len(self.classes)), self.classes]

    @property
    def counts(self) -> Integers:
        return np.bincount(self.classes, minlength=self.costs.shape[1])

    def tolerances_for(self, rates: Sequence[float], *, pooled: bool = False) -> Floats:
        """The least at which each class keeps its rate. Infinite for one with too few rows to tell.

        `pooled`: one for all, at which the least of the rates holds over all the rows together.
        """
        if pooled:
            check_rows(len(self.classes), min(rates))
            return np.full(len(rates), _quantile(self.scores, min(rates)))
        found = np.array([_quantile(self.scores[self.classes == k], rate) for k, rate in enumerate(rates)])
        if np.isinf(found).all():  # then nothing would ever be answered
            largest = int(self.counts.argmax())
            check_rows(self.counts[largest], rates[largest], " of a class")
        return found

    def answers(self, tolerances: Floats) -> Integers:
        """Each row's class, or −1 for no answer. Not for a calibration made with `scores_only`."""
        return only_class(~exceeds(self.costs, tolerances))


def _quantile(scores: Floats, rate: float) -> float:
    if len(scores) < rows_needed(rate):
        return math.inf
    rank = max(1, math.ceil((len(scores) + 1) * (1 - rate) - _ROUNDING))
    return float(np.sort(scores)[min(rank, len(scores)) - 1])


def too_few_rows(name: str, count: int, rate: float) -> str:
    least = rounded_up(100 / (count + 1))
    allowed = f" Its rows allow {least:g}%." if count else ""
    needs = f"{100 * rate:g}% takes {rows_needed(rate):,} of its rows, and it has {count:,}"
    return f"{name} is never ruled out: {needs}.{allowed}"


def rows_needed(error_rate: float) -> int:
    """The fewest held-out rows that can bear out this rate."""
    if not isinstance(error_rate, Real) or not 0 < float(error_rate) < 1:
        raise InputError(f"error_rate must be a number between 0 and 1, such as 0.05; got {error_rate!r}.")
    return max(1, math.ceil(1 / float(error_rate) - 1 - _ROUNDING))


def check_rows(count: int, error_rate: float, of: str = "") -> None:
    if count < (needed := rows_needed(error_rate)):
        rate = f"{100 * error_rate:g}%"
        raise InputError(f"A rate of {rate} takes at least {needed:,} held-out samples{of}; got {count:,}.")


def calibrate(
    spaces: TolerantSpaces,
    X: Floats,
    classes: Integers,
    *,
    radius: Floats | None = None,
    scores_only: bool = False,
    limit: float = np.inf,
    monitor: Monitor = unmonitored,
) -> Calibration:
    """On rows that `spaces` was not fitted to.

    `scores_only` is much quicker, and serves `tolerances_for` alone. With `limit`, the result holds for the
    tolerances up to that.
    """
    spaces, only = spaces.with_far_guard(), classes if scores_only else None
    costs = spaces.class_costs(X, monitor, radius=radius, only=only, limit=limit * spaces.C)
    return Calibration(costs / spaces.C, classes, is_proved=True)


def cross_calibrate(
    spaces: TolerantSpaces,
    *,
    held_out_radius: Floats | None = None,
    groups: ArrayLike | None = None,
    seed: int = 0,
    monitor: Monitor = unmonitored,
) -> Calibration:
    """The scores of the rows that `spaces` was fitted to, each by the model of the other nine folds.

    `held_out_radius` gives the boxes' true size, if they were trained on at another.
    """
    samples, kernel = spaces.samples, spaces.pairs[0, 1].function.kernel
    X, classes, radius = samples.X, samples.classes, samples.radius
    asked = radius if held_out_radius is None else held_out_radius
    folds = fold_numbers(np.hstack([X, radius]), classes, FOLDS, seed, groups)
    costs, scored = np.zeros((len(X), spaces.class_count)), folds >= 0
    for fold in np.unique(folds[scored]):

        def report(_: Progress, done: int = int(fold)) -> None:
            monitor(Progress(done, FOLDS, stage="Validating"))

        held, kept = folds == fold, folds != fold
        fitted = fit_tolerant_spaces(
            X[kept],
            classes[kept],
            kernel,
            spaces.C,
            radius=radius[kept],
            weights=samples.weights[kept],
            class_weights=samples.class_weights,
            guard_far=True,
            monitor=report,
        )
        costs[held] = fitted.class_costs(X[held], report, radius=asked[held], only=classes[held])
        costs[held] *= growth_of_costs(int(kept.sum()), len(X))
    return Calibration(costs[scored] / spaces.C, classes[scored], is_proved=False)


def growth_of_costs(fold_rows: int, all_rows: int) -> float:
    """Among dense samples a flip cost grows with their number, so a fold's would set δ too low."""
    return all_rows / fold_rows


def with_answers(run: Callable[..., Calibration]) -> Calibration:
    """From `calibrate`, with `answers` for any tolerance that a rate can ask for."""
    scored = run(scores_only=True)
    return run(limit=rounded_up(scored.scores.max(initial=0)))


def rounded_up(tolerance: float) -> float:
    """To three digits. A larger tolerance only adds classes to a set, so the rate still holds."""
    if math.isinf(tolerance):
        return tolerance
    return float(Context(prec=3, rounding=ROUND_CEILING).plus(Decimal(f"{tolerance:.9g}")))


def fold_numbers(
    rows: Floats, classes: Integers, count: int, seed: int, groups: ArrayLike | None = None
) -> Integers:
    """Each row's fold, whatever the rows' order. The only parcel of a class is in none: −1."""
    in_order = parcels_of(rows, groups)
    firsts = np.unique(in_order[np.lexsort((classes, *rows.T))], return_index=True)[1]
    parcels = firsts[in_order]
    folds = np.argmax(dealt_folds(classes, parcels, count, seed), axis=0)
    for own in np.unique(classes):
        if len(np.unique(folds[classes == own])) == 1:
            folds[np.isin(parcels, parcels[classes == own])] = -1
    return folds
