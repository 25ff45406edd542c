"""Kernel matrices and expansions at many points, several times faster than numpy and on one thread."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.compiled import entry
from vsvm_gui.solvers.kernel_rows import kernel_row, row_parameters
from vsvm_gui.solvers.kernels import Expansion, Kernel
from vsvm_gui.solvers.monitor import Monitor, Progress

_WORK_PER_CALL = 10_000_000  # coordinates of kernel terms between two calls of the monitor
_BAND = 128  # rows


def kernel_matrix(kernel: Kernel, X: Floats, monitor: Monitor) -> Floats:
    """It is symmetric, so each band of rows is computed only as far as the diagonal, and mirrored."""
    K, X = np.empty((len(X), len(X))), np.array(X, order="C")
    for start in range(0, len(X), _BAND):
        monitor(Progress())
        end = start + _BAND
        _fill_matrix(*row_parameters(kernel), X[:end].T.copy(), X[start:end], K[start:end])
        K[:start, start:end] = K[start:end, :start].T
    return K


def values_at(f: Expansion, Q: Floats, monitor: Monitor) -> Floats:
    """f(Q)."""
    if f.kernel.name == "linear":
        return f(Q)
    values, columns, Q = np.empty(len(Q)), f.points.T.copy(), np.array(Q, order="C")
    scratch, coefficients = np.empty(len(f.points)), f.coefficients.copy()
    for rows in _slices(Q, f.points, monitor):
        _fill_sums(*row_parameters(f.kernel), columns, coefficients, Q[rows], scratch, values[rows])
    return values + f.bias


def norm_squared_of(f: Expansion, monitor: Monitor) -> float:
    """f.norm_squared()."""
    if f.kernel.name == "linear":
        return f.norm_squared()
    return float(f.coefficients @ values_at(replace(f, bias=0.0), f.points, monitor))


def _slices(Q: Floats, points: Floats, monitor: Monitor) -> Iterator[slice]:
    rows = 1 + _WORK_PER_CALL // (1 + len(points) * (points.shape[1] + 8))
    for start in range(0, len(Q), rows):
        monitor(Progress())
        yield slice(start, start + rows)


@entry
def _fill_matrix(
    kind: int, gamma: float, coef0: float, degree: int, columns: Floats, Q: Floats, K: Floats
) -> None:
    for i in range(len(Q)):
        kernel_row(kind, gamma, coef0, degree, columns, Q[i], K[i, : columns.shape[1]])


@entry
def _fill_sums(
    kind: int,
    gamma: float,
    coef0: float,
    degree: int,
    columns: Floats,
    coefficients: Floats,
    Q: Floats,
    row: Floats,
    values: Floats,
) -> None:
    for i in range(len(Q)):
        kernel_row(kind, gamma, coef0, degree, columns, Q[i], row)
        total = 0.0
        for j in range(len(row)):
            total += coefficients[j] * row[j]
        values[i] = total
