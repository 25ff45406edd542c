"""Volume extension for a scene."""

import numpy as np

from vsvm_gui.errors import InputError
from vsvm_gui.scene.automatic import Extended
from vsvm_gui.scene.edits import with_model
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.methods.version_space import VersionSpaceTraining
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.solvers.version_space.least_c import LARGEST_C
from vsvm_gui.study.volume_extension import VolumeExtension, extend_volume


def extend_scene_volume(scene: Scene, monitor: Monitor) -> VolumeExtension:
    training, model = VersionSpaceTraining.of(Problem.of(scene)), scene.model
    if len(training.groups) < 2:
        raise InputError("Volume extension needs samples of at least two classes.")
    return extend_volume(
        training.X,
        np.array([sample.label for sample in scene.samples if sample.role == "training"]),
        radius=training.radius,
        groups=np.array([sample.subject for sample in scene.samples if sample.role == "training"], object),
        class_weight=model.value("class_weight"),
        monitor=monitor,
        kernel=model.kernel,
        gamma=model.value("gamma"),
        degree=model.value("degree"),
        coef0=model.value("coef0"),
        misfits=model.value("misfits"),
        random_state=model.random_state,
    )


def extended(scene: Scene, choice: Extended, monitor: Monitor) -> tuple[Scene, list[str]]:
    end = extend_scene_volume(scene, monitor).end
    return with_model(scene, C=end.C if end else LARGEST_C), []
