"""Which two features make the best picture."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored

# Enough to rank pairs, and few enough to rank hundreds of them in a second.
_MOST_ROWS = 400
_MOST_FEATURES = 20
_NEIGHBOURS = 7


@dataclass(frozen=True)
class Pair:
    x: int
    y: int
    score: float  # from 0 to 1


def ranked_pairs(
    X: Floats, classes: Integers, monitor: Monitor = unmonitored, beside: int | None = None
) -> list[Pair]:
    """Pairs of the columns of X, best first, by how often a row's neighbours share its class.

    Each class counts equally, and a row with a gap (NaN) counts as a guess. Of many columns, only those that
    part the classes best on their own are paired. With `beside`, that column is the y of every pair.
    """
    rows = _some_rows(classes)
    X, classes = _comparable(X[rows]), np.unique(classes[rows], return_inverse=True)[1]
    places = [place for place in range(X.shape[1]) if place != beside]
    alone = [_agreement(X[:, [place]], classes) for place in range(X.shape[1])]
    places = sorted(sorted(places, key=lambda place: -alone[place])[:_MOST_FEATURES])
    candidates = list(combinations(places, 2)) if beside is None else [(place, beside) for place in places]
    pairs = []
    for done, (x, y) in enumerate(candidates):
        monitor(Progress(done, len(candidates), stage="Ranking the pairs"))
        pairs.append(Pair(x, y, _agreement(X[:, [x, y]], classes)))
    return sorted(pairs, key=lambda pair: (-pair.score, -alone[pair.x] - alone[pair.y]))


def ranked_predictors(X: Floats, response: int, monitor: Monitor = unmonitored) -> list[Pair]:
    """Each other column with `response`, best first, by the share of its variance that neighbours explain."""
    X = X[~np.isnan(X[:, response])]
    X = X[_some_rows(np.zeros(len(X), int))]
    target, X, pairs = X[:, response], _comparable(X), []
    for place in range(X.shape[1]):
        monitor(Progress(place, X.shape[1], stage="Ranking the pairs"))
        if place != response:
            explained = 0.0
            if len(X) > 1 and target.var() > 0:
                guesses, (known, near) = np.full(len(X), target.mean()), _neighbours(X[:, [place]])
                guesses[known] = target[near].mean(axis=1)
                explained = max(0.0, 1 - float(np.mean((guesses - target) ** 2) / target.var()))
            pairs.append(Pair(place, response, explained))
    return sorted(pairs, key=lambda pair: -pair.score)


def _some_rows(classes: Integers) -> Integers:
    """Shuffled, so that ties between neighbours do not favour a sorted table. Rare classes are kept whole."""
    order = np.random.RandomState(0).permutation(len(classes))
    ranks = np.empty(len(classes), int)
    for name in np.unique(classes):
        members = classes[order] == name
        ranks[members] = np.arange(members.sum())
    return order[np.sort(np.argsort(ranks, kind="stable")[:_MOST_ROWS])]


def _comparable(X: Floats) -> Floats:
    """Each column from 0 to 1, and shaken a little, so that ties between neighbours fall at random."""
    least, most = np.fmin.reduce(X, initial=np.inf), np.fmax.reduce(X, initial=-np.inf)
    shaking = 1e-9 * np.random.RandomState(0).rand(len(X), 1)
    return (X - least) / np.where(most > least, most - least, 1) + shaking


def _neighbours(points: Floats) -> tuple[Integers, Integers]:
    """The rows without a gap, and the nearest others of each."""
    from scipy.spatial import KDTree

    known = np.flatnonzero(~np.isnan(points).any(axis=1))
    if len(known) < 2:
        return known[:0], np.empty((0, 1), int)
    count = max(1, min(_NEIGHBOURS, len(known) // 6))
    return known, known[KDTree(points[known]).query(points[known], count + 1)[1][:, 1:]]


def _agreement(points: Floats, classes: Integers) -> float:
    sizes, (known, near) = np.bincount(classes), _neighbours(points)
    if not len(sizes):
        return 0.0
    shares = np.full(len(classes), 1 / len(sizes))
    shares[known] = (classes[near] == classes[known, None]).mean(axis=1)
    return float(np.mean(np.bincount(classes, shares) / sizes))
