"""An answer never rests on a filled-in gap: it must stand when the gap takes other rows' values."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from vsvm_gui.data.features import Rows
from vsvm_gui.solution.leanings import Leanings
from vsvm_gui.solution.model import Answers, Columns, Estimates, Solution
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.arrays import Booleans, Floats
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored

FILLINGS = 19


def donors(problem: Problem) -> Rows:
    """Seeded training rows, from each class in turn so that a rare one has its say.

    A donor's own gaps are filled from other rows, and the order of the samples does not matter.
    """
    order = np.lexsort([*problem.lo.T, *problem.hi.T, problem.arrays.groups])
    order = order[np.random.RandomState(0).permutation(len(order))]
    groups, turns = problem.arrays.groups[order], np.zeros(len(order), int)
    for group in np.unique(groups):
        turns[groups == group] = np.arange(np.sum(groups == group))
    rows = problem.rows[problem.training[order[np.argsort(turns, kind="stable")]]]
    lo, hi = rows.lo[:FILLINGS].copy(), rows.hi[:FILLINGS].copy()
    for column in np.flatnonzero(np.isnan(lo).any(axis=0)):
        gaps, known = np.isnan(lo[:, column]), np.flatnonzero(~np.isnan(rows.lo[:, column]))
        if len(known):
            others = np.resize(np.roll(known, -FILLINGS), gaps.sum())
            lo[gaps, column], hi[gaps, column] = rows.lo[others, column], rows.hi[others, column]
    return Rows(lo, hi)


def needed_gaps(problem: Problem, rows: Rows) -> Booleans:
    """`rows.gaps`, without the column of a regression's response."""
    return np.delete(rows.gaps, 1, axis=1) if problem.scene.is_regression else rows.gaps


def _fillings(problem: Problem, rows: Rows, monitor: Monitor) -> Iterator[tuple[Floats, Floats]]:
    given, gaps = donors(problem), rows.gaps
    for lo, hi in zip(given.lo, given.hi, strict=True):
        monitor(Progress(stage="Trying missing values"))
        yield problem.scaling.boxes(Rows(np.where(gaps, lo, rows.lo), np.where(gaps, hi, rows.hi)))


def choices_of_fillings(solution: Solution, rows: Rows, monitor: Monitor = unmonitored) -> Booleans:
    """Of shape (n, groups): the forced choices of each row's fillings. A row without gaps has none."""
    problem = solution.problem
    chosen = np.zeros((len(rows), len(problem.scene.groups)), bool)
    if len(gapped := np.flatnonzero(needed_gaps(problem, rows).any(axis=1))):
        for lo, hi in _fillings(problem, rows[gapped], monitor):
            chosen[gapped, solution.choices(lo, hi)] = True
    return chosen


def answers_despite_gaps(solution: Solution, rows: Rows, monitor: Monitor = unmonitored) -> Answers:
    """`Solution.answers` for rows in the user's units. A class stays possible if some filling chooses it."""
    found = solution.answers(*solution.problem.scaling.boxes(rows), monitor)
    return with_fillings(found, choices_of_fillings(solution, rows, monitor))


def with_fillings(found: Answers, chosen: Booleans) -> Answers:
    has_any = found.possible.any(axis=1, keepdims=True)  # a filling must not turn no class into an answer
    return replace(found, possible=found.possible | (has_any & chosen))


def columns_despite_gaps(solution: Solution, monitor: Monitor = unmonitored) -> Columns:
    """`Solution.columns`, without the votes that rest on a gap."""
    columns, groups = solution.columns(monitor), solution.problem.scene.groups
    if "vote" not in columns:
        return columns
    chosen, votes = choices_of_fillings(solution, solution.problem.rows, monitor), list(columns["vote"])
    for row, group in np.argwhere(chosen).tolist():
        votes[row] = votes[row] if votes[row] == groups[group].name else None
    return {**columns, "vote": votes}


def leanings_despite_gaps(
    solution: Solution, rows: Rows, monitor: Monitor = unmonitored, draft: bool = False
) -> Leanings:
    """`Solution.leanings` for rows in the user's units, with the answers of `answers_despite_gaps`."""
    found = solution.leanings(*solution.problem.scaling.boxes(rows), monitor, draft=draft)
    others = choices_of_fillings(solution, rows, monitor)
    others[np.arange(len(rows)), found.towards] = False
    return found.withholding(np.asarray(others.any(axis=1)))


def estimates_despite_gaps(solution: Solution, rows: Rows, monitor: Monitor = unmonitored) -> Estimates:
    """`Solution.estimates` for rows in the user's units. An interval holds those of all fillings."""
    problem = solution.problem
    found = solution.estimates(*problem.scaling.boxes(rows), monitor)
    low, high = found.low.copy(), found.high.copy()
    if len(gapped := np.flatnonzero(needed_gaps(problem, rows).any(axis=1))):
        for lo, hi in _fillings(problem, rows[gapped], monitor):
            filled = solution.estimates(lo, hi, monitor)
            low[gapped], high[gapped] = (
                np.minimum(low[gapped], filled.low),
                np.maximum(high[gapped], filled.high),
            )
    return replace(found, low=low, high=high)
