"""Proposing the method, with its tolerance or its boxes' size, once the kernel is chosen."""

import numpy as np

from vsvm_gui.evaluation.cases import Cases
from vsvm_gui.evaluation.folds import Fold, at_most, validation_folds, without
from vsvm_gui.evaluation.tuning.grid import validated
from vsvm_gui.evaluation.tuning.search import SHRINKINGS, gains_by_shrinking
from vsvm_gui.scene.automatic import Proposed
from vsvm_gui.scene.edits import changed, with_model
from vsvm_gui.scene.edits.roles import scene_parcels, strata
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.methods.tolerant import TolerantSolution
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solution.solve import solve
from vsvm_gui.solvers.dealer import dealt_share
from vsvm_gui.solvers.monitor import Monitor

# The paper's vote needs classes this well apart, or its consistent SVM only memorises the noise.
_CLEAN_ERROR = 0.05
_LEAST_PLANE_ANSWERED = 0.25
_TOLERANCES = (1.0, 0.5, 0.2, 0.1, 0.05, 0.02, 0.01)
_ROWS_ASKED, _MOST_BOXES = 150, 150
# The search for a curve's worst point in a box grows steeply with the box's sides.
_MOST_SIDES = 3
_SMALL_ERROR = 0.02  # worth paying for the worst case


def with_method(
    scene: Scene, choice: Proposed, error: float | None, reasons: list[str], monitor: Monitor
) -> Scene:
    """`error` is that of the ordinary SVM in validation, or None if it is no better than a constant."""
    names, problem = choice.names, Problem.of(scene)
    if "method" in names and problem.is_box.any():
        return _for_boxes(scene, problem, choice, reasons, monitor)
    if "method" in names or scene.model.method == "version-space":
        is_promising = error is not None and error <= _CLEAN_ERROR and not scene.is_sliced
        if (is_promising or "method" not in names) and (vote := _useful_vote(scene, "C" in names, monitor)):
            reasons += ["Proposed the paper's vote, as the classes are cleanly apart."] * ("method" in names)
            return vote
    if "method" in names:
        scene = with_model(scene, method="tolerant")
        reasons.append("Proposed the tolerant version space, as the paper's would answer little or nothing.")
    if "box_scale" in names and problem.is_box.any() and gains_by_shrinking(scene.model):
        sized = _with_box_size(scene, (1.0, *SHRINKINGS), choice, monitor)
        scene = sized or with_model(scene, box_scale=0.0)
        if (size := scene.model.box_scale) < 1:
            reasons.append(
                f"Proposed boxes at {size:.0%} of their size: with larger ones, the worst case errs more."
            )
    if "tolerance" in names and scene.model.has("tolerance"):
        tolerance = _TOLERANCES[0] if error is None else _tolerance(scene, error, choice.seed, monitor)
        scene = with_model(scene, tolerance=tolerance)
    return scene


def _useful_vote(scene: Scene, is_c_open: bool, monitor: Monitor) -> Scene | None:
    """At a C that is consistent, and still leaves it much to answer."""
    for C in (10.0, 100.0, 1000.0) if is_c_open else (scene.model.value("C"),):
        trial = with_model(scene, method="version-space", C=C)
        report = solve(trial, monitor, draft=True).report
        shares = list(report.figures["answered_by_class"].values())
        if report.status == "consistent":
            return trial if sum(shares) >= _LEAST_PLANE_ANSWERED and np.count_nonzero(shares) > 1 else None
    return None


def _tolerance(scene: Scene, error: float, seed: int, monitor: Monitor) -> float:
    """The largest that leaves about twice as many held-out samples unanswered as the SVM gets wrong."""
    share = min(0.25, _ROWS_ASKED / len(scene.samples))
    if not (held := dealt_share(strata(scene), scene_parcels(scene), share, seed)).any():
        return _TOLERANCES[0]
    fold = Fold(without(scene, held), Cases.of(scene)[held])
    solution = fold.fit(scene.model, monitor, draft=True)
    assert isinstance(solution, TolerantSolution)
    lo, hi = solution.problem.scaling.boxes(fold.held_out.rows)
    C, most = scene.model.value("C"), min(0.4, 0.05 + 2 * error)
    costs = solution.spaces.flip_cost((lo + hi) / 2, monitor, limit=_TOLERANCES[0] * C) / C
    return next((each for each in _TOLERANCES if np.mean(costs <= each) <= most), _TOLERANCES[-1])


def _for_boxes(
    scene: Scene, problem: Problem, choice: Proposed, reasons: list[str], monitor: Monitor
) -> Scene:
    scene, sides = (
        with_model(scene, method="minimax", multiclass="pairs"),
        int((problem.hi > problem.lo).any(axis=0).sum()),
    )
    is_quick = scene.model.kernel == "linear" or sides <= _MOST_SIDES
    if is_quick and (sized := _with_box_size(scene, (scene.model.box_scale,), choice, monitor)):
        reasons.append("Proposed minimax, as the samples are boxes and their worst case still parts them.")
        return sized
    why = "errs more than their midpoints" if is_quick else "would take too long to find"
    reasons.append(f"Proposed possible worlds, as the samples are boxes whose worst case {why}.")
    return with_model(scene, method="worlds")


def _with_box_size(
    scene: Scene, sizes: tuple[float, ...], choice: Proposed, monitor: Monitor
) -> Scene | None:
    """The first at which the model validates about as well as on the midpoints. That may take a larger C."""
    folds = validation_folds(at_most(scene, _MOST_BOXES, choice.seed), choice.seed, monitor)
    models = [scene.model]
    if "C" in choice.names and scene.model.has("C") and scene.model.value("C") < 10:
        models.insert(0, scene.model.changed(C=10.0))
    midpoints = validated(folds, scene.model.changed(box_scale=0.0), monitor)
    for trial in (model.changed(box_scale=size) for size in sizes for model in models):
        excess = validated(folds, trial, monitor) - midpoints
        if excess.mean <= excess.error / 2 + _SMALL_ERROR:
            return changed(scene, model=trial)
    return None
