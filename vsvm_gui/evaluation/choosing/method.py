"""Proposing the method, with its tolerance or its boxes' size, once the kernel is chosen."""

from dataclasses import dataclass

import numpy as np

from vsvm_gui.evaluation.cases import Cases
from vsvm_gui.evaluation.folds import Fold, at_most, validation_folds, without
from vsvm_gui.evaluation.tuning.grid import validated
from vsvm_gui.evaluation.tuning.losses import Losses
from vsvm_gui.evaluation.tuning.search import SHRINKINGS
from vsvm_gui.scene.automatic import Proposed
from vsvm_gui.scene.edits import changed, with_model
from vsvm_gui.scene.edits.roles import scene_parcels, strata
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import Model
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
_FEW_WORLDS = 9
_SMALL_ERROR = 0.01  # worth paying for what a method says of the boxes
# The midpoints discard the boxes' sizes. Validation must show, within a standard error, that this costs no
# more accuracy than so much: among few rows, finding no difference shows nothing.
_MOST_RISKED = 0.05


def with_method(
    scene: Scene,
    choice: Proposed,
    error: float | None,
    by_size: Model | None,
    reasons: list[str],
    monitor: Monitor,
) -> Scene:
    """`error` is that of the ordinary SVM in validation, or None if it is no better than a constant.

    `by_size` is the SVM on the boxes' endpoints, with settings of its own.
    """
    names, problem = choice.names, Problem.of(scene)
    if "method" in names and problem.is_box.any():
        return _for_boxes(scene, problem, choice, error is not None, by_size, reasons, monitor)
    if "method" in names or scene.model.method == "version-space":
        is_promising = error is not None and error <= _CLEAN_ERROR and not scene.is_sliced
        if (is_promising or "method" not in names) and (vote := _useful_vote(scene, "C" in names, monitor)):
            reasons += ["Proposed the paper's vote, as the classes are cleanly apart."] * ("method" in names)
            return vote
    if "method" in names:
        scene = with_model(scene, method="tolerant")
        reasons.append("Proposed the tolerant version space, as the paper's would answer little or nothing.")
    if "box_scale" in names and problem.is_box.any() and scene.model.seeks_worst_points:
        sized = _Trials.of(scene, choice, monitor).first_as_good(scene.model, (1.0, *SHRINKINGS))
        scene = changed(scene, model=sized or scene.model.changed(box_scale=0.0))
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
    scene: Scene,
    problem: Problem,
    choice: Proposed,
    beats_constant: bool,
    by_size: Model | None,
    reasons: list[str],
    monitor: Monitor,
) -> Scene:
    """The method that says most of the boxes, among those that guess about as well as their midpoints."""
    scene = with_model(scene, method="midpoint", multiclass="pairs")
    trials, model = _Trials.of(scene, choice, monitor), scene.model
    sides = int((problem.hi > problem.lo).any(axis=0).sum())
    worlds = model.changed(method="worlds")
    # Beside midpoints that know nothing, even a constant worst case would be as good.
    may_try_worst = beats_constant and (model.kernel == "linear" or sides <= _MOST_SIDES)
    if by_size and (excess := trials.excess(by_size)).error - excess.mean > _MOST_RISKED:
        model, why = by_size.changed(multiclass="pairs"), "their sizes may help to tell the classes apart"
    elif may_try_worst and (
        worst := trials.first_as_good(model.changed(method="minimax"), (model.box_scale,))
    ):
        model, why = worst, "their worst case still parts them"
    elif trials.is_as_good(worlds.changed(n_worlds=_FEW_WORLDS)):
        model, why = worlds, "their worst case is too poor, or too slow to find"
    else:
        why = "their widths only make the guesses worse"
    reasons.append(f"Proposed the method {model.method}, as the samples are boxes and {why}.")
    return changed(scene, model=model)


@dataclass(frozen=True, eq=False)
class _Trials:
    """Validates a model beside the same one on the boxes' midpoints."""

    folds: list[Fold]
    midpoints: Losses
    is_c_open: bool
    monitor: Monitor

    @classmethod
    def of(cls, scene: Scene, choice: Proposed, monitor: Monitor) -> "_Trials":
        folds = validation_folds(at_most(scene, _MOST_BOXES, choice.seed), choice.seed, monitor)
        return cls(
            folds, validated(folds, scene.model.changed(box_scale=0.0), monitor), "C" in choice.names, monitor
        )

    def excess(self, model: Model) -> Losses:
        return validated(self.folds, model, self.monitor) - self.midpoints

    def is_as_good(self, model: Model) -> bool:
        excess = self.excess(model)
        return excess.mean <= excess.error / 2 + _SMALL_ERROR

    def first_as_good(self, model: Model, sizes: tuple[float, ...]) -> Model | None:
        """The worst case may need a larger C than the midpoints did."""
        is_low = self.is_c_open and model.has("C") and model.value("C") < 10
        models = [model.changed(C=10.0), model] if is_low else [model]
        return next(
            filter(self.is_as_good, (m.changed(box_scale=size) for size in sizes for m in models)), None
        )
