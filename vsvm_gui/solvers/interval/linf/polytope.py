"""Z = {z : Σz ≥ 1, 0 ≤ z ≤ C, Σzᵢyᵢ = 0}, the set of the L∞ SVM's multipliers (the poster's section 3.1).

With q = 1/(2C), each class must hold at least q times C.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from math import ceil, comb, floor, isclose

import numpy as np

from vsvm_gui.errors import InputError
from vsvm_gui.solvers.arrays import Floats, Integers


@dataclass(frozen=True)
class VertexCounts:
    n1: int  # vertices with t weights of C in each class
    n2: int  # vertices with ⌊q⌋ weights of C and one of ½ − ⌊q⌋C in each class

    @property
    def total(self) -> int:
        return self.n1 + self.n2


def quota(C: float) -> float:
    """q = 1/(2C), made whole if it is so up to rounding."""
    q = 1 / (2 * C)
    return float(round(q)) if isclose(q, round(q), rel_tol=1e-9) else q


def least_c(y: Floats | Integers, weights: Floats | None = None) -> float:
    """The least C at which Z is not empty, 1 / (2 min(n₋, n₊)); infinite if a class is missing.

    With bounds C · weights, a class's size is the sum of its weights.
    """
    smaller = float(np.bincount(np.asarray(y) > 0, weights, 2).min())
    return 1 / (2 * smaller) if smaller else np.inf


def check_not_empty(y: Floats | Integers, C: float, weights: Floats | None = None) -> None:
    least = least_c(y, weights)
    if least * (1 - 1e-9) > C:
        raise InputError(
            f"C = {C:g} leaves the set Z empty, so the L∞ SVM has no solution. "
            f"The least C that works is {least:.10g} = 1 / (2 × {0.5 / least:g}), "
            "from the smaller class's size."
        )


def vertex_counts(n_minus: int, n_plus: int, C: float) -> VertexCounts:
    """Proposition 1, corrected: the second family exists only when q is not an integer."""
    n_minus, n_plus, q = int(n_minus), int(n_plus), quota(C)
    if q > min(n_minus, n_plus):
        return VertexCounts(0, 0)
    n1, choices = 0, comb(n_minus, ceil(q)) * comb(n_plus, ceil(q))
    for t in range(ceil(q), min(n_minus, n_plus) + 1):
        n1 += choices
        choices = choices * (n_minus - t) * (n_plus - t) // (t + 1) ** 2  # C(n₋, t+1) C(n₊, t+1)
    k = floor(q)
    return VertexCounts(
        n1, 0 if k == q else (n_minus - k) * (n_plus - k) * comb(n_minus, k) * comb(n_plus, k)
    )


def vertices(y: Floats | Integers, C: float) -> Iterator[Floats]:
    """Every vertex z of Z, of shape (n,)."""
    q, fewer = quota(C), int(min(np.sum(y < 0), np.sum(y > 0)))
    if q > fewer:
        return
    families = [] if q == floor(q) else [(floor(q), 0.5 - floor(q) * C)]
    for full, rest in families + [(t, 0.0) for t in range(ceil(q), fewer + 1)]:
        for negative in _class_weights(np.asarray(y) < 0, full, C, rest):
            for positive in _class_weights(np.asarray(y) > 0, full, C, rest):
                yield negative + positive


def _class_weights(in_class: np.ndarray, full: int, C: float, rest: float) -> Iterator[Floats]:
    """Each way to give C to `full` members of a class and, unless it is 0, `rest` to one more."""
    members = np.flatnonzero(in_class).tolist()
    for chosen in combinations(members, full):
        z = np.zeros(len(in_class))
        z[list(chosen)] = C
        if not rest:
            yield z
            continue
        for extra in sorted(set(members) - set(chosen)):
            yield z + rest * (np.arange(len(z)) == extra)


def cheapest_vertex(costs: Floats, y: Floats, C: Floats | float) -> Floats:
    """The z in Z with the least Σ costsᵢ zᵢ: fill each class cheapest first, to ½ and while it pays."""
    bounds, z = np.full(len(y), C, dtype=float), np.zeros(len(y))
    classes = [np.flatnonzero(side)[np.argsort(costs[side])] for side in (y < 0, y > 0)]
    filled = [np.cumsum(bounds[members]) for members in classes]
    steps = np.unique(np.concatenate(filled))
    steps = steps[steps <= min(filled[0][-1], filled[1][-1])]
    rates = sum(
        costs[members[np.searchsorted(ends, steps)]] for members, ends in zip(classes, filled, strict=True)
    )
    total = steps[rates < 0].max(initial=0.5)
    for members, ends in zip(classes, filled, strict=True):
        shares = np.clip(1 + (total - ends) / bounds[members], 0, 1)
        z[members] = bounds[members] * np.where(np.abs(shares - 0.5) > 0.5 - 1e-9, shares.round(), shares)
    return z
