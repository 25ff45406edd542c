"""Kernel matrices and expansions at many points, several times faster than numpy."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.compiled import compiled_in_place, entry
from vsvm_gui.solvers.kernel_rows import RBF, decay, kernel_row, row_parameters
from vsvm_gui.solvers.kernels import Expansion, Kernel
from vsvm_gui.solvers.monitor import Monitor, Progress

_WORK_PER_CALL = 10_000_000  # coordinates of kernel terms between two calls of the monitor
_BAND = 128  # rows
# From so many features on, a matrix product gives the distances in about half the time.
MANY_FEATURES = 32
# Its rounding errors grow with γ‖x − mean‖², so beyond this the differences themselves are squared.
_WIDEST = 30


def kernel_matrix(kernel: Kernel, X: Floats, monitor: Monitor) -> Floats:
    """It is symmetric, so each band of rows is computed only as far as the diagonal, and mirrored."""
    K, X = np.empty((len(X), len(X))), np.array(X, order="C")
    factors = _exponent_factors(kernel, X, X)
    for start in range(0, len(X), _BAND):
        monitor(Progress())
        end = min(start + _BAND, len(X))
        if factors:
            np.matmul(factors[0][start:end], factors[1][:end].T, out=K[start:end, :end])
            _decay_rows(K[start:end], end)
        else:
            _fill_matrix(*row_parameters(kernel), X[:end].T.copy(), X[start:end], K[start:end])
        K[:start, start:end] = K[start:end, :start].T
    return K


def values_at(f: Expansion, Q: Floats, monitor: Monitor) -> Floats:
    """f(Q)."""
    if f.kernel.name == "linear":
        return f(Q)
    values = np.empty(len(Q))
    if factors := _exponent_factors(f.kernel, Q, f.points):
        for start in range(0, len(Q), _BAND):
            monitor(Progress())
            band = factors[0][start : start + _BAND] @ factors[1].T
            _decay_rows(band, len(f.points))
            values[start : start + _BAND] = band @ f.coefficients
        return values + f.bias
    columns, Q = f.points.T.copy(), np.array(Q, order="C")
    scratch, coefficients = np.empty(len(f.points)), f.coefficients.copy()
    for rows in _slices(Q, f.points, monitor):
        _fill_sums(*row_parameters(f.kernel), columns, coefficients, Q[rows], scratch, values[rows])
    return values + f.bias


def norm_squared_of(f: Expansion, monitor: Monitor) -> float:
    """f.norm_squared()."""
    if f.kernel.name == "linear":
        return f.norm_squared()
    return float(f.coefficients @ values_at(replace(f, bias=0.0), f.points, monitor))


def _exponent_factors(kernel: Kernel, Q: Floats, points: Floats) -> tuple[Floats, Floats] | None:
    """A and B with ABᵀ = γ‖qᵢ − pⱼ‖², where that is both quicker and as exact."""
    if row_parameters(kernel)[0] != RBF or Q.shape[1] < MANY_FEATURES or not (len(Q) and len(points)):
        return None
    mean, gamma = points.mean(axis=0), kernel.gamma
    q, p = Q - mean, points - mean
    q_squares, p_squares = (gamma * np.einsum("ij,ij->i", X, X) for X in (q, p))
    if not (q_squares.max() <= _WIDEST and p_squares.max() <= _WIDEST):
        return None
    return (
        np.column_stack([-2 * gamma * q, np.ones(len(q)), q_squares]),
        np.column_stack([p, p_squares, np.ones(len(p))]),
    )


def _slices(Q: Floats, points: Floats, monitor: Monitor) -> Iterator[slice]:
    rows = 1 + _WORK_PER_CALL // (1 + len(points) * (points.shape[1] + 8))
    for start in range(0, len(Q), rows):
        monitor(Progress())
        yield slice(start, start + rows)


@compiled_in_place(fastmath={"contract"})  # as `decay` must not be reordered
def _decay_rows(exponents: Floats, columns: int) -> None:
    for i in range(len(exponents)):
        for j in range(columns):
            exponents[i, j] = decay(max(exponents[i, j], 0.0))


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
