"""What an import proposes: the axes, the features that train, the kernel and its settings, the method."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from vsvm_gui.errors import InputError, SolverError
from vsvm_gui.evaluation.choosing.axes import with_best_axes
from vsvm_gui.evaluation.choosing.method import with_method
from vsvm_gui.evaluation.folds import FOLDS, Fold, TooFewSamples, at_most, validation_folds
from vsvm_gui.evaluation.tuning.grid import search_grid
from vsvm_gui.evaluation.tuning.ladders import Ladder, ladder
from vsvm_gui.evaluation.tuning.losses import Losses, with_rare_classes_weighed
from vsvm_gui.limits import MAX_COLUMNS
from vsvm_gui.scene.automatic import ChoiceName, Proposed
from vsvm_gui.scene.edits import changed, with_model
from vsvm_gui.scene.edits.automatic import OF_FEATURES, setup_of, value_in, with_values
from vsvm_gui.scene.edits.features import with_training
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.parameters import ParameterName
from vsvm_gui.scene.settings import Endpoints, Model, Regression, Svm
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.monitor import Monitor, Progress

_MOST_ROWS = 500
# Among fewer rows the best of a grid is mostly luck, and does no better on new ones than a smooth default.
_FEW_ROWS = 30
_EPSILONS = (0.02, 0.1)
# All features cost the picture its plane, and a curve its plainness. They must save this share of a
# constant's error.
_WORTH_IT = 0.02


@dataclass(frozen=True, eq=False)
class _Candidate:
    scene: Scene  # with the best settings
    errors: Losses
    beats_constant: bool
    constant: float
    by_size: Model | None  # the best SVM on the boxes' endpoints, if the method may be that


def proposed(scene: Scene, choice: Proposed, monitor: Monitor) -> tuple[Scene, list[str]]:
    def watch(_: Progress) -> None:
        monitor(Progress(stage="Choosing a model"))

    names = choice.names
    # What was chosen before must have no say.
    scene = with_model(scene, method="tolerant") if "method" in names else scene
    usual = setup_of(changed(scene, model=type(scene.model)()))
    scene = with_values(scene, {name: value_in(usual, name) for name in names if name not in OF_FEATURES})
    scene = with_training(scene, "axes") if "train_on" in names else scene
    scene, reasons = with_best_axes(scene, names, watch)
    if "class_weight" in names and (weighed := with_rare_classes_weighed(scene)) != scene:
        scene = weighed
        reasons.append("Proposed to weigh the classes equally, as one is rare.")
    try:
        best = _best_candidate(scene, choice, reasons, watch)
        if not best.beats_constant:
            guess = "the median" if scene.is_regression else "the commonest class"
            reasons.append(f"No model does clearly better in validation than always answering {guess}.")
        error = best.errors.mean if best.beats_constant else None
        scene = with_method(best.scene, choice, error, best.by_size, reasons, watch)
    except TooFewSamples:
        reasons.append("The settings are the defaults, as there are too few samples to validate others.")
    except (SolverError, InputError) as failure:
        reasons.append(f"The settings are the defaults, as trying others failed: {failure}")
    return scene, reasons


def _best_candidate(scene: Scene, choice: Proposed, reasons: list[str], monitor: Monitor) -> _Candidate:
    """Each fold chooses its own pair, or the best of many pairs would seem to beat all the features."""
    names, features = choice.names, scene.all_features
    fits = sum(len(feature.categories) or 1 for feature in features) <= MAX_COLUMNS
    may_widen = "train_on" in names and len(features) > 2 and fits
    few = at_most(with_training(scene, "all") if may_widen else scene, _MOST_ROWS, choice.seed)
    folds = validation_folds(few, choice.seed, monitor)
    own = [with_training(fold.scene, scene.train_on) for fold in folds]
    if scene.train_on == "axes":
        own = [with_best_axes(each, names, monitor)[0] for each in own]
    best = _tuned(scene, [replace(f, scene=each) for f, each in zip(folds, own, strict=True)], names, monitor)
    if may_widen:
        wide = _tuned(with_training(scene, "all"), folds, names, monitor)
        gain = best.errors - wide.errors
        is_clear = gain.mean > max(gain.error / 4, _WORTH_IT * best.constant)
        # Where neither knows anything, the plane at least shows that.
        if is_clear and (wide.beats_constant or gain.mean > gain.error):
            reasons.append("Proposed to train on all features, as that validates better than the best pair.")
            best = wide
    if {"kernel", "C", "gamma"} & set(names):
        reasons.append(f"Proposed the smoothest settings that do well in {FOLDS}-fold validation.")
    return best


def _tuned(
    scene: Scene, folds: Sequence[Fold], names: Collection[ChoiceName], monitor: Monitor
) -> _Candidate:
    """By the ordinary SVM on the midpoints, which most methods come down to as their boxes shrink.

    Where the boxes' sizes may count, it takes their endpoints, lest it miss a class that only they tell.
    """
    model, problem = scene.model, Problem.of(scene)
    is_plain = model.kernel in Svm.kernels
    plain = model.changed(box_scale=0.0) if isinstance(model, Regression) else _as_svm(model, is_plain)
    curved = model if model.sees_sizes else plain
    is_open = "method" in names and model.kernel in Endpoints.kernels and model.box_scale == 1
    if may_see_sizes := is_open and problem.is_box.any():
        curved = plain.changed(method="endpoints")

    def best_of(trial: Model) -> tuple[dict[str, Any], Losses, bool, float]:
        # The ends of Tune's ladders are slow, and seldom win.
        ladders: dict[ParameterName, Ladder] = {
            name: ladder(name, problem.with_model(trial))[1:-1] if name in names else (trial.value(name),)
            for name in ("C", "gamma")
            if name in trial.parameters
        }
        if "epsilon" in names and trial.has("epsilon"):
            ladders["epsilon"] = _EPSILONS
        grid = search_grid(folds, trial, ladders, monitor, loss="error")
        cell, usual = grid.chosen("error"), tuple(min(1, size - 1) for size in grid.shape)
        if len(problem.training) < _FEW_ROWS and not scene.is_regression and usual in grid.cells:
            gain = grid.losses_at(usual, "error") - grid.losses_at(cell, "error")
            cell = cell if gain.is_clear else usual
        return (
            grid.settings(cell),
            grid.losses_at(cell, "error"),
            grid.beats_constant,
            grid.constant_loss("error"),
        )

    settings, errors, beats_constant, constant = best_of(curved)
    by_size = curved.changed(**settings) if may_see_sizes else None
    if by_size and not beats_constant:  # sizes that are mere noise can hide what the midpoints tell
        settings, errors, beats_constant, constant = best_of(plain)
    # Unlike a line, the Gaussian kernel lets a version space give no answer far from the samples.
    may_be_straight = problem.is_box.any() if "method" in names else not model.abstains
    if "kernel" in names and "linear" in model.kernels and may_be_straight and not scene.own_units:
        straight, its_errors, *_ = best_of(plain.changed(kernel="linear"))
        if (excess := its_errors - errors).mean <= max(excess.error / 2, _WORTH_IT * constant):
            settings, errors = settings | straight | {"kernel": "linear"}, its_errors
    chosen = {name: settings[name] for name in names if name in settings and is_plain}
    return _Candidate(with_values(scene, chosen), errors, beats_constant, constant, by_size)


def _as_svm(model: Model, is_plain: bool) -> Model:
    return (
        model.changed(method="svm", box_scale=1.0)
        if is_plain
        else Svm(class_weight=model.value("class_weight"))
    )
