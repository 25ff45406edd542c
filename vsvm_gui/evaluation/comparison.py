"""Several methods on the same folds of one scene, beside the best constant."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from vsvm_gui.errors import InputError, SolverError
from vsvm_gui.evaluation.choosing import Chooser, completed
from vsvm_gui.evaluation.choosing.comparing import entered
from vsvm_gui.evaluation.constant import score_best_constant
from vsvm_gui.evaluation.folds import is_test
from vsvm_gui.evaluation.held_out import Trial, held_out_scores, made_choices, others_remark
from vsvm_gui.evaluation.results import Comparison, Result, adopting, methods_for
from vsvm_gui.scene.automatic import ALL_ROWS, ChoiceName, Rates
from vsvm_gui.scene.edits import changed, relabelled_rows, with_model
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import Model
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
    trial, results, planned = Trial.of(grouped, seed, monitor), [], list[ChoiceName]()
    if len(methods) > 1:
        grouped = _with_kind_given(grouped)
    for place, method in enumerate(methods):
        entry = entered(with_model(grouped, multiclass="pairs"), method, tuned, rates, seed)
        planned += [name for choice in entry.automatic if choice.pending for name in choice.names]
        watch = _named(portion(monitor, *_part(place, len(methods))), entry.model.title)
        try:
            result = _evaluated(entry, trial, chooser, watch)
        except (InputError, SolverError) as error:
            result = Result(entry.model, failure=str(error))
        results.append(replace(result, model=_with_classes_of(scene, result.model or entry.model)))
    baseline = Result(None, tuple(score_best_constant(trial.folds)))
    remarks = (
        *trial.remarks,
        *(others_remark(each.others, len(each.folds)) for each in results if each.others),
    )
    return Comparison(scene, tuple(results), baseline, tuned, rates, seed, remarks, tuple(planned))


def with_best(comparison: Comparison, monitor: Monitor = unmonitored) -> Scene:
    """Its scene with the best method, chosen without the test samples so that they stay held out."""
    assert comparison.best
    scene = adopting(comparison.scene, comparison, comparison.best)
    if comparison.best.folds[1:]:
        return scene
    choices = (msgspec.structs.replace(each, pending=each.rows == ALL_ROWS) for each in scene.automatic)
    return completed(changed(scene, automatic=tuple(choices)), monitor).scene


def _with_kind_given(scene: Scene) -> Scene:
    """Each row is of its own method in every fold, also where an earlier choice came upon that one."""
    choices = (
        msgspec.structs.replace(each, names=tuple(n for n in each.names if n not in ("method", "kernel")))
        for each in scene.automatic
    )
    return changed(scene, automatic=tuple(choices))


def _evaluated(scene: Scene, trial: Trial, chooser: Chooser, monitor: Monitor) -> Result:
    # The settings to report come from all training samples, which is as much work as one more fold.
    steps, found = len(trial.folds) + 1, []
    for place, fold in enumerate(trial.folds):
        watch = portion(monitor, *_part(place, steps))
        watch(Progress())
        choices = tuple(each for each in scene.automatic if each.pending or fold.scene.automatic)
        own = changed(fold.scene, model=scene.model, automatic=choices)
        found.append(held_out_scores(replace(fold, scene=own), chooser, watch))
    final = completed(scene, portion(monitor, *_part(steps - 1, steps)), chooser).scene
    scores, models = zip(*found, strict=True)
    others = tuple(model for model in models if model.method != final.model.method)
    return Result(final.model, scores, choices=final.automatic, others=others)


def _part(place: int, count: int) -> tuple[float, float]:
    return place / count, (place + 1) / count


def _named(monitor: Monitor, stage: str) -> Monitor:
    return lambda progress: monitor(Progress(progress.done, progress.total, stage=stage))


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
