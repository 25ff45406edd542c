"""The best of several methods as a choice, and what a comparison plans for each of them."""

from contextlib import suppress

from vsvm_gui.errors import InputError, SolverError
from vsvm_gui.evaluation.choosing.aim import AIMED_NAMES
from vsvm_gui.evaluation.choosing.aiming import aimed
from vsvm_gui.evaluation.choosing.axes import search_folds
from vsvm_gui.evaluation.choosing.settings import tuned
from vsvm_gui.evaluation.results import Result, best_of
from vsvm_gui.evaluation.scores import score
from vsvm_gui.evaluation.tuning.ladders import tuned_parameters
from vsvm_gui.evaluation.tuning.losses import is_judged_by_class, usual_loss
from vsvm_gui.scene.automatic import Aimed, ChoiceName, Compared, Rates, Tuned
from vsvm_gui.scene.edits import changed, with_model
from vsvm_gui.scene.edits.automatic import remembered
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.monitor import Monitor, Progress


def entered(scene: Scene, method: str, is_tuned: bool, rates: Rates | None, seed: int) -> Scene:
    """With this method, and pending after the choices that the scene remembers, those that it is to make."""
    if method != scene.model.method:
        scene = with_model(scene, method=method, multiclass=scene.model.value("multiclass"))
        scene = scene if scene.model.seeks_worst_points else with_model(scene, box_scale=1.0)
    model = scene.model
    rate = rates if model.has("tolerance") else None
    if is_tuned:
        # With a rate the tolerance is chosen last, and the forced choice does not depend on it.
        loss = usual_loss(model) if rate is None else "error"
        may_shrink = model.seeks_worst_points and Problem.of(scene).is_box.any()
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


def compared(scene: Scene, choice: Compared, monitor: Monitor) -> tuple[Scene, list[str]]:
    def silent(_: Progress) -> None:
        monitor(Progress(stage="Choosing a method"))

    folds, results = search_folds(scene, choice.seed, silent), []
    for method in choice.methods if "method" in choice.names else (choice.made.model.method,):
        with suppress(InputError, SolverError):  # as in the table, where such a row has no figures
            entry = _planned_made(entered(scene, method, choice.tuned, choice.rates, choice.seed), silent)
            if entry.groups == scene.groups:  # not every method can set one class against the rest
                fits = ((fold.fit(entry.model, silent, draft=True), fold.held_out) for fold in folds)
                results.append(Result(entry.model, tuple(score(*fit, silent) for fit in fits)))
    if (best := best_of(results, scene.has_rare_class)) is None or best.model is None:
        raise SolverError("None of the compared methods could be validated.")
    return changed(scene, model=best.model), []


def _planned_made(scene: Scene, monitor: Monitor) -> Scene:
    for plan in scene.automatic:
        if plan.pending and isinstance(plan, Tuned):
            scene = tuned(scene, plan, monitor)[0]
        elif plan.pending and isinstance(plan, Aimed):
            scene = aimed(scene, plan, monitor)[0]
    return scene
