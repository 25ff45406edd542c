"""Minimise ½‖f‖² + C Σξᵢ with s·f(x) ≥ t − ξᵢ at every lattice point x of box i, by cutting planes."""

from typing import NamedTuple

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.interval.literal.lattice import least_on
from vsvm_gui.solvers.kernels import Expansion, Kernel
from vsvm_gui.solvers.monitor import Monitor, Progress

MAX_ROUNDS = 12
VIOLATION = 1e-3  # of a constraint, below which its point is not added
EXACT = 1e-10  # a relative duality gap
_STEPS = 30  # of the interior-point method, each of which cuts the error about fivefold


class WorstCaseFit(NamedTuple):
    function: Expansion  # over the points with α > 0
    constraints: Integers  # the one that each of those points belongs to
    alpha: Floats
    value: float  # of the dual


def worst_case_svm(
    kernel: Kernel,
    lattice: Floats,
    signs: Floats,
    targets: Floats,
    boxes: Integers,
    C: float | Floats,
    monitor: Monitor,
) -> WorstCaseFit:
    """Constraint c asks signs[c] · f ≥ targets[c] − ξ[boxes[c]] at the points lattice[c]."""
    cuts, points = np.arange(len(signs)), lattice[:, lattice.shape[1] // 2]
    for _ in range(MAX_ROUNDS):
        monitor(Progress())
        s, t = signs[cuts], targets[cuts]
        Q = kernel(points, points) * np.outer(s, s)
        alpha, b, xi = dual_by_newton(Q, t, s, np.eye(boxes.max() + 1)[:, boxes[cuts]], C)
        used = alpha > 1e-6 * alpha.max()
        f = Expansion(kernel, points[used], (alpha * s)[used], b)
        fit = WorstCaseFit(f, cuts[used], alpha[used], float(alpha @ t - alpha @ Q @ alpha / 2))

        worst, least = least_on(lattice, f, signs)
        violated = np.flatnonzero(least < targets - xi[boxes] - VIOLATION)
        if not len(violated):
            break
        cuts, points = np.concatenate([cuts, violated]), np.vstack([points, worst[violated]])
    return fit


def dual_by_newton(
    Q: Floats, t: Floats, s: Floats, B: Floats, C: float | Floats, gap: float = EXACT
) -> tuple[Floats, float, Floats]:
    """max t·α − ½ αᵀQα with s·α = 0, α ≥ 0 and Bα ≤ C, by Newton's method on the central path.

    Returns α, and the multipliers b and ξ of the first and the last constraint.
    """
    N = len(t)
    A = np.vstack([np.eye(N), -B])  # the room to the bounds is Aα + limits
    limits = np.concatenate([np.zeros(N), np.full(len(B), C)])
    alpha, b, prices = np.min(C) / (1 + B.sum(axis=1) @ B), 0.0, np.ones(len(A))
    system, is_shared = np.zeros((N + 1, N + 1)), B.T @ B
    system[N, :N] = system[:N, N] = s
    for _ in range(_STEPS):
        room = A @ alpha + limits
        if room @ prices < gap * (abs(t @ alpha) + 1e-6 * np.min(C)):
            break
        pull = 0.15 * (room @ prices) / len(A) / room
        stiffness = prices / room
        system[:N, :N] = Q + is_shared * (stiffness[N:] @ B)
        system.flat[: -1 : N + 2] += stiffness[:N]
        system.flat[: -1 : N + 2] *= 1 + 1e-12  # Q is singular, and the optimum need not be unique
        step = np.linalg.solve(system, np.append(t - Q @ alpha - b * s + A.T @ pull, -s @ alpha))
        widening = A @ step[:N] / room
        rise = pull - prices * (1 + widening)
        length = 1 / max(1, -widening.min() / 0.99, -(rise / prices).min() / 0.99)
        alpha, b, prices = alpha + length * step[:N], b + length * step[N], prices + length * rise
    return alpha, float(b), prices[N:]
