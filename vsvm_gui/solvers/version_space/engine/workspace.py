"""Everything that the incremental solver reads and writes, as arrays that numba can take.

The unknowns are βᵢ = αᵢyᵢ, so f = Σ βⱼ K(·, xⱼ) + b and Σ βⱼ = 0. There are n + 1 places: the points, and
last the query. The *margin set* holds the points whose α is free to move, all with f(xᵢ) = yᵢ. Where several
points stand for one sample, budgets.py says what changes.

The query of a *challenger* is a sample like any other. That of a *rival* has no bound on its α, and needs
only a margin of 0: its f is stored with its label added, so that f = y stays the condition everywhere.
"""

from typing import Any, NamedTuple

import numpy as np

from vsvm_gui.errors import InputError, SolverError
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.kernel_rows import POLY, RBF, row_parameters
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.version_space.points import Points

# How a solve ended. EXCEEDED: the dual objective passed `dual_limit`, so the optimum lies above that too.
UNSOLVED, OPTIMAL, EXCEEDED, PAUSED, STALLED, IMPRECISE = range(6)

# Kernel values that one workspace may hold (128 MB), and those it keeps merely to save work (16 MB).
MOST_VALUES = 1 << 24
CACHED_VALUES = 1 << 21

# The watch list holds one sample from each bucket; see screening.py.
BUCKETS = 32

# The kernel's values must survive being squared.
LARGEST_VALUE = 1e150

TOO_LARGE = (
    "The kernel's values are too large to compute with. "
    "Try a smaller C, gamma or degree, or scale the features."
)

TOO_MANY = "Too many samples lie on the margin. Try a smaller gamma, or fewer samples."

# Those for which the engine knows K(x, x), and how far a query may move and still be near.
_KERNELS = ("rbf", "poly", "linear")

_SCALARS = np.dtype(
    [
        ("C", "f8"),
        ("is_shared", "i8"),  # some sample has several points
        ("all_weight", "f8"),  # above the sum of the samples' weights
        ("negative_weight", "f8"),  # of a challenger's query with that label
        ("positive_weight", "f8"),
        ("is_rival", "i8"),  # otherwise the query is a challenger's
        ("dual_limit", "f8"),
        ("slack", "f8"),  # by which a margin may violate the KKT conditions, where a rough optimum will do
        ("kind", "i8"),  # of the kernel; see kernel_rows.py
        ("gamma", "f8"),
        ("coef0", "f8"),
        ("degree", "i8"),
        ("shift", "f8"),  # ρ, a typical K(x, x); see cholesky.py
        ("bias", "f8"),  # the b that keeps the margin set on its margin
        ("size", "i8"),  # of the margin set
        ("drift", "f8"),  # Σ |β| ‖φ‖ over the updates of `fixed_part`, which bounds its rounding error
        ("noise", "f8"),  # f(xᵢ) is known to within noise · ‖φ(xᵢ)‖
        ("watching", "i8"),  # the length of the watch list
        ("watch_number", "i8"),  # rises whenever `watched_values` are outdated
        ("next_slot", "i8"),
        ("status", "i8"),
        ("steps", "i8"),  # in this solve
        ("work", "i8"),  # multiplications, roughly, since the solver was last called from Python
        # Of the last optimum:
        ("offset", "f8"),  # from `bias` to the midpoint of b's range, where b is not unique
        ("tie", "f8"),  # a value of f within this of 0 counts as 0
        ("least_margin", "f8"),  # min yᵢ f(xᵢ) − tie, so above 0 exactly when the SVM is consistent
    ]
)


class Frame(NamedTuple):
    """What a `Basis` is expressed in."""

    centre: Floats
    shift: float


class Workspace(NamedTuple):
    state: Any  # one record of _SCALARS
    points: Floats  # (m, n + 1), less `centre`
    centre: Floats  # (m,)
    y: Floats
    norm: Floats  # ‖φ(xᵢ)‖ = √(K(xᵢ, xᵢ) + ρ), the scale of rounding errors at xᵢ
    weights: Floats  # of each point's sample
    owners: Integers  # each point's sample
    keys: Integers  # each sample's key
    beta: Floats
    own: Floats  # each point's coefficient in f, as of the last time that f was computed
    lack: Floats  # at the members: what f lacks to meet their condition
    scratch: Floats
    side: Floats  # +1 where β is at its lower bound, −1 at its upper; 0 in the margin set, or if left out
    fixed_part: Floats  # the part of f(xᵢ) that comes from outside the margin set
    f: Floats
    members: Integers  # the margin set is members[:size]
    member_slots: Integers  # where their columns are
    watched: Integers  # the watch list is watched[:watching]
    scores: Floats  # (BUCKETS,)
    watched_values: Floats  # (slots, BUCKETS): each column at the head of the watch list
    watch_numbers: Integers  # (slots,): as of which those were copied
    R: Floats  # see cholesky.py
    vectors: Floats  # (4, capacity): rows that cholesky.py names
    columns: Floats  # (slots, n + 1): cached columns of K. Slot 0 is the query's
    slot_of: Integers  # (n + 1,), or −1
    column_keys: Integers  # (n + 1,): the key that a point had when its column was computed
    sample_in: Integers  # (slots,), or −1


class Basis(NamedTuple):
    """An optimum, saved so that any workspace of the same problem can go on from it."""

    keys: Integers
    beta: Floats
    own: Floats
    side: Floats
    fixed_part: Floats
    f: Floats
    members: Integers
    R: Floats
    vectors: Floats
    frame: Frame
    bias: float
    offset: float
    tie: float
    noise: float


def new_workspace(given: Points, kernel: Kernel, C: float, frame: Frame | None = None) -> Workspace:
    """A workspace with every α = 0 and an empty margin set."""
    X, y, samples = given.X, given.y, len(given.weights)
    n, features = X.shape
    state = np.zeros(1, _SCALARS)[0]
    state["C"], state["dual_limit"] = C, np.inf
    state["is_shared"], state["all_weight"] = given.is_shared, given.weights.sum() + 1
    state["negative_weight"], state["positive_weight"] = given.query_weights
    if kernel.name not in _KERNELS:
        raise InputError(f"The kernel must be one of {', '.join(_KERNELS)}, not {kernel.name!r}.")
    is_linear = kernel.name == "linear"
    state["kind"], state["gamma"], state["coef0"], state["degree"] = (
        (POLY, 1, 0, 1) if is_linear else row_parameters(kernel)
    )
    # A linear SVM does not depend on the origin, but its rounding errors do.
    centre = np.sort(X, axis=0)[n // 2] if is_linear else np.zeros(features)
    centre = frame.centre if frame else centre
    points = np.zeros((features, n + 1))
    points[:, :n] = (X - centre).T
    with np.errstate(over="ignore", invalid="ignore"):
        squares = np.square(points).sum(axis=0)
        diagonal = (state["gamma"] * squares + abs(state["coef0"])) ** state["degree"]
    if state["kind"] == RBF:
        diagonal = np.ones(n + 1)
    if not max(diagonal.max(), squares.max()) < LARGEST_VALUE:
        raise SolverError(TOO_LARGE)
    # The median ignores far samples, but would be too small where most samples sit at the origin.
    typical = max(np.sort(diagonal[:n])[n // 2], min(1e-6 * diagonal.max(), 1.0)) or 1.0
    state["shift"] = frame.shift if frame else typical

    capacity = min(n + 1, MOST_VALUES // samples)
    slots = capacity + 2
    slot_of = np.full(n + 1, -1)
    slot_of[n] = 0
    owners, keys = np.append(given.owners, samples), np.empty(samples + 1, np.int64)
    keys[owners] = np.arange(n + 1)
    # Pages that are never written cost no memory.
    columns = np.empty((slots, n + 1))
    columns[0] = 0
    return Workspace(
        state=state,
        points=points,
        centre=centre,
        y=np.append(y, 1.0),
        norm=np.sqrt(diagonal + state["shift"]),
        weights=np.append(given.weights, 1.0)[owners],
        owners=owners,
        keys=keys,
        beta=np.zeros(n + 1),
        own=np.zeros(n + 1),
        lack=np.zeros(n + 1),
        scratch=np.zeros(n + 1),
        side=np.append(y, 0.0),
        fixed_part=np.zeros(n + 1),
        f=np.zeros(n + 1),
        members=np.zeros(capacity, np.int64),
        member_slots=np.zeros(capacity, np.int64),
        watched=np.zeros(BUCKETS + capacity, np.int64),
        scores=np.zeros(BUCKETS),
        watched_values=np.empty((slots, BUCKETS)),
        watch_numbers=np.full(slots, -1),
        R=np.empty((capacity, capacity)),
        vectors=np.zeros((4, capacity)),
        columns=columns,
        slot_of=slot_of,
        column_keys=np.arange(n + 1),
        sample_in=np.full(slots, -1),
    )


def saved(ws: Workspace) -> Basis:
    state, size = ws.state, ws.state["size"]
    return Basis(
        keys=ws.keys.copy(),
        beta=ws.beta.copy(),
        own=ws.own.copy(),
        side=ws.side.copy(),
        fixed_part=ws.fixed_part.copy(),
        f=ws.f.copy(),
        members=ws.members[:size].copy(),
        R=np.triu(ws.R[:size, :size]),
        vectors=ws.vectors[:, :size].copy(),
        frame=Frame(ws.centre, float(state["shift"])),
        bias=float(state["bias"]),
        offset=float(state["offset"]),
        tie=float(state["tie"]),
        noise=float(state["noise"]),
    )
