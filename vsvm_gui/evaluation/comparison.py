"""Several methods on the same folds of one scene, beside the best constant."""

from collections.abc import Sequence
from dataclasses import replace

from vsvm_gui.errors import InputError, SolverError
from vsvm_gui.evaluation.choosing import Chooser, completed
from vsvm_gui.evaluation.choosing.aim import AIMED_NAMES
from vsvm_gui.evaluation.constant import score_best_constant
from vsvm_gui.evaluation.folds import is_test, training_only
from vsvm_gui.evaluation.held_out import Trial, held_out_scores, made_choices
from vsvm_gui.evaluation.results import Comparison, Result, methods_for
from vsvm_gui.evaluation.tuning.ladders import tuned_parameters
from vsvm_gui.evaluation.tuning.losses import is_judged_by_class, usual_loss
from vsvm_gui.evaluation.tuning.search import gains_by_shrinking
from vsvm_gui.scene.automatic import Aimed, ChoiceName, Rates, Tuned
from vsvm_gui.scene.edits import changed, relabelled_rows, with_model
from vsvm_gui.scene.edits.automatic import remembered
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import Model
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.time_left import portion


def compare(
    scene: Scene,
    methods: Sequence[str],
    *,
    tuned: bool = False,
    rates: Rates | None = None,
    seed: int = 0,
    monitor: Monitor = unmonitored,
) -> Comparison:
    """Each method starts from the scene's settings. What is chosen for a fold sees only its training rows."""
    if unfit := [name for name in methods if name not in methods_for(scene.model)]:
        task = "a regression" if scene.is_regression else "of classes"
        raise InputError(
            f"The scene is {task}, so it takes {', '.join(methods_for(scene.model))}, not {unfit[0]}."
        )
    if rates and "tolerant" not in methods:
        raise InputError("An error rate sets the tolerance of the method tolerant, which is not among these.")
    if rates and len(scene.groups) < len(scene.classes):
        raise InputError(
            "An error rate needs a model for each pair of classes, and not one against the rest."
        )
    if is_test(scene).all():
        raise InputError("Every sample is a test sample. Make some of them training samples.")
    grouped, chooser = _with_groups_as_classes(made_choices(scene)), Chooser()
    trial, results = Trial.of(grouped, seed, monitor), []
    for place, method in enumerate(methods):
        start = changed(grouped, model=_starting_model(grouped, method))
        entry = _with_plans(start, tuned, rates, seed)
        watch = _named(portion(monitor, *_part(place, len(methods))), start.model.title)
        try:
            result = _evaluated(entry, trial, chooser, watch)
        except (InputError, SolverError) as error:
            result = Result(start.model, failure=str(error))
        results.append(replace(result, model=_with_classes_of(scene, result.model or start.model)))
    baseline = Result(None, tuple(score_best_constant(trial.folds)))
    return Comparison(scene, tuple(results), baseline, tuned, rates, seed, trial.remarks)


def best_without_tests(comparison: Comparison, monitor: Monitor = unmonitored) -> Result | None:
    """The row to adopt. Test samples that chose it would no longer be held out, so the others choose."""
    rows = {each.model.method: each for each in comparison.results if each.model and each.folds}
    if len(rows) < 2 or len(comparison.baseline.folds) > 1:
        return comparison.best
    best = compare(
        training_only(comparison.scene),
        list(rows),
        tuned=comparison.is_tuned,
        rates=comparison.rates if "tolerant" in rows else None,
        seed=comparison.seed,
        monitor=monitor,
    ).best
    return rows[best.model.method] if best and best.model else None


def _with_plans(scene: Scene, tuned: bool, rates: Rates | None, seed: int) -> Scene:
    """With the choices that each fold is to make, after those that the scene remembers."""
    model = scene.model
    rate = rates if model.has("tolerance") else None
    if tuned:
        # With a rate the tolerance is chosen last, and the forced choice does not depend on it.
        loss = usual_loss(model) if rate is None else "error"
        may_shrink = gains_by_shrinking(model) and Problem.of(scene).is_box.any()
        names: list[ChoiceName] = [*tuned_parameters(model)]
        if scene.has_rare_class and not is_judged_by_class(model):
            names.append("class_weight")
        if may_shrink:
            names.append("box_scale")
        size = model.box_scale if may_shrink else None
        scene = remembered(scene, Tuned, names, loss=loss, shrinks_from=size, seed=seed, pending=True)
    if rate is not None:
        guarded = with_model(scene, guard_far=True)
        scene = remembered(guarded, Aimed, AIMED_NAMES, rates=rate, seed=seed, pending=True)
    return scene


def _evaluated(scene: Scene, trial: Trial, chooser: Chooser, monitor: Monitor) -> Result:
    # The settings to report come from all training samples, which is as much work as one more fold.
    steps, scores = len(trial.folds) + 1, []
    for place, fold in enumerate(trial.folds):
        watch = portion(monitor, *_part(place, steps))
        watch(Progress())
        choices = tuple(each for each in scene.automatic if each.pending or fold.scene.automatic)
        own = changed(fold.scene, model=scene.model, automatic=choices)
        scores.append(held_out_scores(replace(fold, scene=own), chooser, watch))
    final = completed(scene, portion(monitor, *_part(steps - 1, steps)), chooser).scene
    return Result(final.model, tuple(scores), choices=final.automatic)


def _part(place: int, count: int) -> tuple[float, float]:
    return place / count, (place + 1) / count


def _named(monitor: Monitor, stage: str) -> Monitor:
    return lambda progress: monitor(Progress(progress.done, progress.total, stage=stage))


def _starting_model(scene: Scene, method: str) -> Model:
    if method == scene.model.method:
        return scene.model
    model = scene.model.changed(method=method, multiclass="pairs")
    return model if gains_by_shrinking(model) else model.changed(box_scale=1.0)


def _with_groups_as_classes(scene: Scene) -> Scene:
    """So that every method has the scene's task, also where that sets one class against the rest."""
    if scene.is_regression or len(scene.groups) == len(scene.classes):
        return scene
    groups = scene.groups
    names = {label: str(place) for place, group in enumerate(groups) for label in group.labels}
    classes, model = (
        tuple(map(str, range(len(groups)))),
        scene.model.changed(positive=None, multiclass="pairs"),
    )
    return relabelled_rows(scene, names, classes=classes, model=model)


def _with_classes_of(scene: Scene, model: Model) -> Model:
    return model.changed(positive=scene.model.value("positive"), multiclass=scene.model.value("multiclass"))
