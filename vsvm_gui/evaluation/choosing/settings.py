"""Tuning as a choice."""

from vsvm_gui.evaluation.choosing.axes import search_folds
from vsvm_gui.evaluation.tuning.ladders import ladder
from vsvm_gui.evaluation.tuning.losses import with_rare_classes_weighed
from vsvm_gui.evaluation.tuning.search import tune
from vsvm_gui.scene.automatic import Tuned
from vsvm_gui.scene.edits import changed
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.monitor import Monitor


def tuned(scene: Scene, choice: Tuned, monitor: Monitor) -> tuple[Scene, list[str]]:
    scene = with_rare_classes_weighed(scene) if "class_weight" in choice.names else scene
    model, problem = scene.model, Problem.of(scene)
    names = [name for name in choice.names if name in model.parameters]
    if choice.shrinks_from is not None:
        model = model.changed(box_scale=choice.shrinks_from)
        names.remove("box_scale")
    ladders = {name: ladder(name, problem) for name in names}
    folds, may_shrink = search_folds(scene, choice.seed, monitor), choice.shrinks_from is not None
    return changed(scene, model=tune(model, folds, ladders, choice.loss, monitor, may_shrink)), []
