"""Possible worlds as the method is stated: one libsvm fit for each world. Nothing here compiles."""

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.fan import Fan
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.libsvm import fit_svm


def literal_fan(kernel: Kernel, lo: Floats, hi: Floats, y: Floats, C: float, fractions: Floats) -> Fan:
    """The SVM of each world. `fractions`, of shape (N, n, m), are uniform draws from 0 to 1."""
    return Fan.of([fit_svm(kernel, lo + u * (hi - lo), y, C).function for u in fractions])


def literal_vote(fan: Fan, Q: Floats) -> Integers:
    """+1 or −1 where all worlds agree, and otherwise 0."""
    f = fan(Q)
    return np.all(f > 0, axis=0).astype(int) - np.all(f < 0, axis=0)
