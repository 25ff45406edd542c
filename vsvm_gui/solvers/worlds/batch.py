"""Many small SVMs in one compiled call: from Python, setting one up would cost more than solving it."""

import numpy as np

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.compiled import compiled
from vsvm_gui.solvers.kernel_rows import kernel_row
from vsvm_gui.solvers.svm.block import new_block
from vsvm_gui.solvers.svm.smo import smo


@compiled()
def smo_in_each(
    kernel: tuple[int, float, float, int],
    worlds: Floats,
    y: Floats,
    budgets: Floats,
    tolerance: float,
    max_steps: int,
    alpha: Floats,
    margins: Floats,
    biases: Floats,
    violations: Floats,
) -> None:
    """Fill the last four, a row for each of `worlds`, which is (N, n, m). `margins` are yᵢ f(xᵢ)."""
    count, n, m = worlds.shape
    K, columns, starts = np.empty((n, n)), np.empty((m, n)), np.empty(n + 1, np.int64)
    nothing, gradient = np.zeros(n), np.empty(n)
    starts[n] = n
    for i in range(n):
        starts[i], gradient[i] = i, 1.0
    for w in range(count):
        for i in range(n):
            for k in range(m):
                columns[k, i] = worlds[w, i, k]
        for i in range(n):
            kernel_row(kernel[0], kernel[1], kernel[2], kernel[3], columns, worlds[w, i], K[i])
        block = new_block(K, starts, budgets, y, nothing, gradient)
        violations[w], biases[w] = smo(block, tolerance, max_steps)
        for i in range(n):
            alpha[w, i], margins[w, i] = block.alpha[i], 1 - block.gradient[i] + y[i] * biases[w]
