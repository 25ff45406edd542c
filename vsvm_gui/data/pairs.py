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


def ranked_pairs(X: Floats, classes: Integers, monitor: Monitor = unmonitored) -> list[Pair]:
    """Pairs of the scaled columns of X, best first, by how often a row's neighbours share its class.

    Each class counts equally, and a row with a gap (NaN) counts as a guess. Of many columns, only those that
    part the classes best on their own are paired.
    """
    rows = _some_rows(classes)
    X, classes = X[rows], classes[rows]
    places = range(X.shape[1])
    if len(places) > _MOST_FEATURES:
        alone = {place: _agreement(_distances(X[:, place]), classes) for place in places}
        places = sorted(sorted(places, key=lambda place: -alone[place])[:_MOST_FEATURES])  # type: ignore[assignment]
    distances = {place: _distances(X[:, place]) for place in places}
    candidates, pairs = list(combinations(places, 2)), []
    for done, (x, y) in enumerate(candidates):
        monitor(Progress(done, len(candidates), stage="Ranking the pairs"))
        pairs.append(Pair(x, y, _agreement(distances[x] + distances[y], classes)))
    return sorted(pairs, key=lambda pair: -pair.score)


def ranked_predictors(X: Floats, response: int, monitor: Monitor = unmonitored) -> list[Pair]:
    """Each other column with `response`, best first, by the share of its variance that neighbours explain."""
    X = X[~np.isnan(X[:, response])]
    X = X[_some_rows(np.zeros(len(X), int))]
    target, pairs = X[:, response], []
    for place in range(X.shape[1]):
        monitor(Progress(place, X.shape[1], stage="Ranking the pairs"))
        if place != response:
            near, found = _nearest(_distances(X[:, place]))
            errors = np.where(found, target[near].mean(axis=1), target.mean()) - target if len(X) > 1 else 0
            explained = 1 - np.mean(errors**2) / target.var() if len(X) > 1 and target.var() > 0 else 0
            pairs.append(Pair(place, response, float(max(0, explained))))
    return sorted(pairs, key=lambda pair: -pair.score)


def _some_rows(classes: Integers) -> Integers:
    """Shuffled, so that ties between neighbours do not favour a sorted table. Rare classes are kept whole."""
    order = np.random.RandomState(0).permutation(len(classes))
    ranks = np.empty(len(classes), int)
    for name in np.unique(classes):
        members = classes[order] == name
        ranks[members] = np.arange(members.sum())
    return order[np.sort(np.argsort(ranks, kind="stable")[:_MOST_ROWS])]


def _distances(values: Floats) -> Floats:
    squares = np.nan_to_num(
        np.subtract.outer(*[values.astype(np.float32)] * 2) ** 2, nan=np.inf, posinf=np.inf
    )
    np.fill_diagonal(squares, np.inf)
    return squares


def _nearest(distances: Floats) -> tuple[Integers, np.ndarray]:
    """Each row's neighbours, and whether it has any."""
    count = max(1, min(_NEIGHBOURS, len(distances) // 6))
    if not len(distances):
        return np.empty((0, 1), int), np.empty(0, bool)
    nearest = np.argpartition(distances, count - 1, axis=1)[:, :count]
    return nearest, distances.min(axis=1) < np.inf


def _agreement(distances: Floats, classes: Integers) -> float:
    near, found = _nearest(distances)
    names = np.unique(classes)
    shares = np.where(found, (classes[near] == classes[:, None]).mean(axis=1), 1 / max(1, len(names)))
    return float(np.mean([shares[classes == name].mean() for name in names])) if len(names) else 0.0
