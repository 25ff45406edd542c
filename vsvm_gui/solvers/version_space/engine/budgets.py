"""Budgets: the α of one sample's points sum to at most C · weight.

One point of each sample is its *key*, and `beta` there is the sum over the whole sample. Each other point is
a *shift*: `beta` there is the part of that sum which lies on it instead of on the key. So a key is bounded
like the only point of an ordinary sample, and a shift is a sample with the features φ(x) − φ(key), no part in
b, and the condition f(x) = f(key). What is new is that the key's *own* α must not fall below 0: when it
reaches 0, a shift takes over as the key. Outside the margin set a shift is 0.
"""

from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.compiled import inlined, inner
from vsvm_gui.solvers.version_space.engine.workspace import Workspace


@inlined
def key_of(ws: Workspace, i: int) -> int:
    return ws.keys[ws.owners[i]] if ws.state["is_shared"] else i


@inlined
def along(ws: Workspace, values: Floats, i: int) -> float:
    """A function's value at a key; for a shift, less that at its key."""
    key = key_of(ws, i)
    return values[i] if key == i else values[i] - values[key]


@inlined
def target(ws: Workspace, i: int) -> float:
    """What f is, `along` a member of the margin set."""
    return ws.y[i] if key_of(ws, i) == i else 0.0


@inlined
def largest_alpha(ws: Workspace, i: int) -> float:
    """The budget. For a rival's query a bound that is never met: Σβ = 0 keeps its α within the rest's sum."""
    state = ws.state
    return state["C"] * (state["all_weight"] if state["is_rival"] and i == len(ws.y) - 1 else ws.weights[i])


@inlined
def bound(ws: Workspace, i: int, direction: float) -> float:
    """The end of the range of beta[i] that lies in `direction`. A shift never meets its upper one."""
    return largest_alpha(ws, i) * (1 + (key_of(ws, i) != i)) * ws.y[i] * (direction * ws.y[i] > 0)


@inlined
def free_keys(ws: Workspace) -> int:
    """How many members of the margin set are keys. Only those fix b."""
    count = ws.state["size"]
    if ws.state["is_shared"]:
        for k in range(ws.state["size"]):
            count -= key_of(ws, ws.members[k]) != ws.members[k]
    return count


@inner
def heir_of(ws: Workspace, key: int, moving: int) -> int:
    """The largest of this key's shifts in the margin set; else `moving`, if that is one; or −1."""
    heir = -1
    for k in range(ws.state["size"]):
        i = ws.members[k]
        if i != key and key_of(ws, i) == key and (heir < 0 or abs(ws.beta[i]) > abs(ws.beta[heir])):
            heir = i
    return moving if heir < 0 and moving >= 0 and moving != key and key_of(ws, moving) == key else heir


@inlined
def find_own(ws: Workspace) -> None:
    """Each point's own coefficient in f."""
    for i in range(len(ws.y)):
        ws.own[i] = ws.beta[i]
    if ws.state["is_shared"]:
        for k in range(ws.state["size"]):
            i = ws.members[k]
            if key_of(ws, i) != i:
                ws.own[key_of(ws, i)] -= ws.beta[i]


@inlined
def first_emptied(ws: Workspace, rates: Floats, moving: int, sign: float, step: float) -> tuple[float, int]:
    """The step, up to the given one, at which a key's own α is 0, and that key or −1.

    The members move at `rates`, and `moving`, unless it is −1, at `sign`.
    """
    size, own, fall, emptied = ws.state["size"], ws.own, ws.scratch, -1
    count = size + (moving >= 0)
    for k in range(count):
        key = key_of(ws, ws.members[k] if k < size else moving)
        own[key], fall[key] = ws.beta[key], 0.0
    for k in range(count):
        i, rate = (ws.members[k], rates[k]) if k < size else (moving, sign)
        key = key_of(ws, i)
        if key == i:
            fall[key] -= rate
        else:
            own[key], fall[key] = own[key] - ws.beta[i], fall[key] + rate
    for k in range(count):
        i = ws.members[k] if k < size else moving
        key = key_of(ws, i)
        room, rate = max(0.0, own[key] * ws.y[i]), fall[key] * ws.y[i]
        if key != i and room < step * rate:
            step, emptied = room / rate, key
    return step, emptied
