"""The plain SVM, shown while the fast solvers are still being compiled."""

import numpy as np

from vsvm_gui.errors import SolverError
from vsvm_gui.picture.layer import Layer
from vsvm_gui.picture.model import Curves, View
from vsvm_gui.picture.outlines import level_lines
from vsvm_gui.solution.kernel import kernel_of
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.libsvm import fit_svm

_NOTE = "The first launch compiles them, which takes up to a minute. You can already draw."


def plain_svm_layer(problem: Problem, view: View) -> Layer:
    model, frame = problem.scene.model, problem.frame
    y = np.where(problem.arrays.groups == 0, 1, -1)
    try:
        svm = fit_svm(
            kernel_of(model), (problem.lo + problem.hi) / 2, y, getattr(model, "C", 1.0), 1e-3, 100_000
        )
    except SolverError:  # as with one class
        return Layer(notes=(_NOTE,))
    field = svm.function.grid(frame.to_unit(view.xs, 0), frame.to_unit(view.ys, 1), problem.rest(None))
    return Layer(
        (Curves(role="base-boundary", legend="Plain SVM", lines=level_lines(view, field)),), (_NOTE,)
    )
