"""The method and settings that make a scene's best first picture."""

from typing import cast

from msgspec.structs import replace

from vsvm_gui.errors import LimitError, SolverError
from vsvm_gui.scene.edits import with_model, with_overlays
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.parameters import SettingChanges
from vsvm_gui.scene.settings import Model
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solution.proposal.boxes import against_the_rest, with_box_size
from vsvm_gui.solution.proposal.kernel import FOLDS, good_settings
from vsvm_gui.solution.proposal.points import useful_vote, with_tolerance
from vsvm_gui.solution.proposal.trials import Trials
from vsvm_gui.solvers.monitor import Monitor, unmonitored

_LEAST_SAMPLES = FOLDS + 2
# The paper's vote needs classes this well apart, or its consistent SVM only memorises the noise.
_CLEAN_SCORE = 0.95
_MOST_SIZED = 4
# In boxes this small, the worst-case points would cover the marks of the classes.
_TINY_SCALE = 0.1


def proposed_model(
    scene: Scene, given: SettingChanges, monitor: Monitor = unmonitored
) -> tuple[Scene, list[str]]:
    """The scene with the `given` settings and a proposal for the others, and the reasons in words."""
    has_boxes = bool(Problem.of(scene).is_box.any())
    usual = "regression" if scene.is_regression else "minimax" if has_boxes else "version-space"
    scene = with_model(scene, **cast(SettingChanges, {"method": usual, "multiclass": "pairs", **given}))
    problem, reasons = Problem.of(scene), list[str]()
    if len(problem.training) >= _LEAST_SAMPLES and (
        scene.is_regression or len(set(problem.arrays.groups)) > 1
    ):
        try:
            scene = replace(scene, model=_chosen(scene.model, Trials(problem, given, monitor), reasons))
        except (SolverError, LimitError) as error:
            reasons = [f"The settings are the defaults, as trying others failed: {error}"]
    model = scene.model
    if has_boxes and model.box_scale <= _TINY_SCALE and "worst" not in scene.overlays.hidden:
        scene = with_overlays(scene, hidden=(*scene.overlays.hidden, "worst"))
        reasons.append("The worst-case points are hidden, as they would cover such small boxes.")
    numbers = (
        f"{name} = {model.value(name):g}" for name in model.parameters if has_boxes or name != "box_scale"
    )
    return scene, [*reasons, f"Model: {model.title}, kernel = {model.kernel}, {', '.join(numbers)}."]


def _chosen(model: Model, trials: Trials, reasons: list[str]) -> Model:
    good, score, given = [model], 1.0, trials.given
    if model.kernel in ("rbf", "linear") and model.has("C"):
        good, score = good_settings(model, trials)
        if not {"kernel", "C", "gamma"} <= given.keys():
            reasons.append(f"Proposed the smoothest settings that do well in {FOLDS}-fold validation.")
    if model.method == "version-space":
        if score >= _CLEAN_SCORE and (vote := useful_vote(good, trials)):
            reasons += ["Proposed the paper's vote, as the classes are cleanly apart."] * (
                "method" not in given
            )
            return vote
        if "method" not in given:
            good = [each.changed(method="tolerant") for each in good]
            reasons.append(
                "Proposed the tolerant version space, as the paper's would answer little or nothing."
            )
    if good[0].method == "tolerant":
        # Unlike a line, the Gaussian kernel gives no answer far from the samples.
        curved = next((each for each in good if each.kernel == "rbf"), good[0])
        return with_tolerance(curved, trials)
    if trials.whole.is_box.any() and model.method in ("minimax", "l2", "linf", "regression"):
        return _for_boxes(good, trials, reasons)
    return good[0]


def _for_boxes(good: list[Model], trials: Trials, reasons: list[str]) -> Model:
    model = good[0]
    if model.method == "minimax" and "method" not in trials.given:
        reasons.append("Proposed minimax, as the samples are boxes.")
    if len(trials.whole.scene.groups) > 2 and (alone := against_the_rest(model, trials)):
        # Two groups may want other settings than many did.
        good = good_settings(alone, trials)[0]
        reasons.append(
            f"Proposed {alone.value('positive')} against the rest, as some classes cannot be told apart."
        )
    # Less smooth settings may leave the boxes some size.
    sized = (with_box_size(each, trials) for each in good[:_MOST_SIZED])
    model = next((each for each in sized if each.box_scale), trials.changed(good[0], box_scale=0.0))
    if model.box_scale < 1 and "box_scale" not in trials.given:
        reasons.append(
            f"Proposed boxes at {model.box_scale:.0%} of their size: with larger ones, the worst case "
            "is little better than a constant."
        )
    return model
