"""Following one SVM as C changes."""

from vsvm_gui.solvers.arrays import Booleans, Floats
from vsvm_gui.solvers.compiled import entry
from vsvm_gui.solvers.version_space.engine.incremental import optimise
from vsvm_gui.solvers.version_space.engine.workspace import OPTIMAL, PAUSED, Workspace


@entry
def change_c(ws: Workspace, C: float) -> None:
    """Scale every α with C, which keeps them feasible and the margin set as it is."""
    state = ws.state
    ratio = C / state["C"]
    for i in range(len(ws.y)):
        ws.beta[i] = C * ws.weights[i] * ws.y[i] if ws.side[i] == -ws.y[i] else ws.beta[i] * ratio
        ws.fixed_part[i] *= ratio
    state["C"], state["drift"], state["watching"] = C, state["drift"] * ratio, 0


@entry
def stays_consistent(ws: Workspace) -> bool:
    """Whether the optimum in `ws` proves that the SVM is consistent at this C and every larger one.

    The total slack Σξ never grows with C, and while it is below 1 no sample can be misfit. Every sample
    must be one point, of weight 1.
    """
    state, slack = ws.state, 0.0
    for i in range(len(ws.y)):
        if abs(ws.beta[i]) > state["C"] / 2:  # no other has any
            slack += max(0.0, 1 - ws.y[i] * (ws.f[i] + state["offset"])) + 2 * state["tie"]
    return slack < 1


@entry
def follow(ws: Workspace, Cs: Floats, step: int, is_consistent: Booleans) -> int:
    """From the solve at Cs[step], finished or paused, go on through the rising `Cs`.

    Returns how far `is_consistent` is filled. If not to its end, the status is PAUSED or tells what failed.
    """
    state = ws.state
    state["work"] = 0
    while True:
        if state["status"] == PAUSED:
            optimise(ws)
        if state["status"] != OPTIMAL:
            return step
        is_consistent[step] = state["least_margin"] > 0
        step += 1
        if step == len(Cs) or stays_consistent(ws):
            for later in range(step, len(Cs)):
                is_consistent[later] = True
            return len(Cs)
        change_c(ws, Cs[step])
        state["steps"], state["status"] = 0, PAUSED
