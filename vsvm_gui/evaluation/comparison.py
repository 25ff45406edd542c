"""Several methods on the same folds of one scene, beside the best constant."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec.structs import replace as replace_fields

from vsvm_gui.errors import InputError, SolverError
from vsvm_gui.evaluation.folds import Fold, held_out_folds, samples_by_role, validation_folds
from vsvm_gui.evaluation.losses import Loss, usual_loss
from vsvm_gui.evaluation.results import Comparison, Result, methods_for
from vsvm_gui.evaluation.scores import score, score_best_constant
from vsvm_gui.evaluation.tuning import gains_by_shrinking, tune
from vsvm_gui.scene.edits import changed
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import Model
from vsvm_gui.solution.problem import solver_input
from vsvm_gui.solution.reliability.calibration import validated_tolerance
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.time_left import portion
from vsvm_gui.solvers.version_space.tolerant.calibration import rows_needed


def compare(
    scene: Scene,
    methods: Sequence[str],
    *,
    tuned: bool = False,
    error_rate: float | None = None,
    seed: int = 0,
    monitor: Monitor = unmonitored,
) -> Comparison:
    """Each method starts from the scene's settings. What is chosen for a fold sees only its training rows."""
    if unfit := [name for name in methods if name not in methods_for(scene.model)]:
        task = "a regression" if scene.is_regression else "of classes"
        raise InputError(
            f"The scene is {task}, so it takes {', '.join(methods_for(scene.model))}, not {unfit[0]}."
        )
    if error_rate is not None:
        rows_needed(error_rate)
        if "tolerant" not in methods:
            raise InputError(
                "An error rate sets the tolerance of the method tolerant, which is not among these."
            )
    grouped = _with_groups_as_classes(solver_input(scene))
    folds = held_out_folds(grouped, seed, monitor)
    training, tests = samples_by_role(scene)
    if not len(training):
        raise InputError("Every sample is a test sample. Make some of them training samples.")
    # The settings to report come from all training samples: under cross-validation, that is a further fold.
    trainings = folds if len(tests) else [*folds, Fold.of(grouped, training, tests)]
    inner = [validation_folds(grouped, f.problem.training, seed, monitor) if tuned else [] for f in trainings]
    results = []
    for place, method in enumerate(methods):
        model, watch = _starting_model(grouped, method), portion(monitor, *_part(place, len(methods)))
        try:
            result = _evaluated(model, trainings, inner, error_rate, watch)
        except (InputError, SolverError) as error:
            result = Result(model, failure=str(error))
        results.append(replace(result, model=_with_classes_of(scene, result.model or model)))
    baseline = Result(None, tuple(score_best_constant(fold.problem, fold.held_out) for fold in folds))
    return Comparison(scene, tuple(results), baseline, tuned, error_rate, seed)


def _evaluated(
    model: Model,
    folds: Sequence[Fold],
    inner: Sequence[Sequence[Fold]],
    error_rate: float | None,
    monitor: Monitor,
) -> Result:
    rate = error_rate if model.has("tolerance") else None
    # The tolerance is then chosen last, and the forced choice does not depend on it.
    loss: Loss = usual_loss(model) if rate is None else "error"
    scores, chosen = [], model
    for place, (fold, own_folds) in enumerate(zip(folds, inner, strict=True)):
        watch = _named(portion(monitor, *_part(place, len(folds))), model.title)
        watch(Progress())
        chosen = tune(fold.problem.with_model(model), own_folds, loss, watch) if own_folds else model
        if rate is not None:
            tolerance = validated_tolerance(fold.problem.with_model(chosen), rate, _silent(watch))
            chosen = chosen.changed(tolerance=tolerance, guard_far=True)
        if len(fold.held_out):
            scores.append(score(fold.fit(chosen, _silent(watch)), fold.held_out, _silent(watch)))
    return Result(chosen, tuple(scores))


def _part(place: int, count: int) -> tuple[float, float]:
    return place / count, (place + 1) / count


def _named(monitor: Monitor, stage: str) -> Monitor:
    return lambda progress: monitor(Progress(progress.done, progress.total, stage=stage))


def _silent(monitor: Monitor) -> Monitor:
    """For a step whose own count of progress says nothing of the whole."""
    return lambda progress: monitor(Progress())


def _starting_model(scene: Scene, method: str) -> Model:
    if method == scene.model.method:
        return scene.model
    model = scene.model.changed(method=method, multiclass="pairs")
    return model if gains_by_shrinking(model) else model.changed(box_scale=1.0)


def _with_groups_as_classes(scene: Scene) -> Scene:
    """So that every method has the scene's task, also where that sets one class against the rest."""
    if scene.is_regression:
        return scene
    groups = scene.groups
    names = {label: str(place) for place, group in enumerate(groups) for label in group.labels}
    return changed(
        scene,
        classes=tuple(map(str, range(len(groups)))),
        samples=tuple(replace_fields(sample, label=names[sample.label]) for sample in scene.samples),
        model=scene.model.changed(positive=None, multiclass="pairs"),
    )


def _with_classes_of(scene: Scene, model: Model) -> Model:
    return model.changed(positive=scene.model.value("positive"), multiclass=scene.model.value("multiclass"))
