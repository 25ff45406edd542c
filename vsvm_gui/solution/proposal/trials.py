"""Trying models on a scene, with what the user gave held fixed."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

import numpy as np
from msgspec.structs import replace

from vsvm_gui.scene.parameters import SettingChanges
from vsvm_gui.scene.settings import Model
from vsvm_gui.solution.model import Solution
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solution.solve import solve_problem
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.monitor import Monitor, Progress

_MOST_POINTS, _MOST_BOXES = 400, 200
# A model tells classes apart if it gives at least this share of two of them their own class.
_LEAST_OF_A_CLASS = 0.3


@dataclass(frozen=True)
class Trials:
    whole: Problem
    given: SettingChanges
    outer_monitor: Monitor

    @cached_property
    def few(self) -> Problem:
        """Few enough training samples for many fits, taken evenly from the classes."""
        scene, most = self.whole.scene, _MOST_BOXES if self.whole.is_box.any() else _MOST_POINTS
        samples = [sample for sample in scene.samples if sample.role == "training"]
        if len(samples) > most:
            shuffled = (samples[index] for index in np.random.RandomState(0).permutation(len(samples)))
            by_class = sorted(shuffled, key=lambda sample: sample.label or "")
            one_of_each = {sample.label: index for index, sample in enumerate(by_class)}.values()
            places = {*np.linspace(0, len(samples) - 1, most, dtype=int).tolist(), *one_of_each}
            samples = [by_class[index] for index in sorted(places)]
        return Problem.of(replace(scene, samples=tuple(samples)))

    def monitor(self, _: Progress) -> None:
        self.outer_monitor(Progress(stage="Choosing a model"))

    def changed(self, model: Model, **changes: Any) -> Model:
        return model.changed(**cast(SettingChanges, {**changes, **self.given}))

    def solved(self, model: Model, problem: Problem) -> Solution:
        self.monitor(Progress())
        return solve_problem(problem.with_model(model), self.monitor, draft=True)

    def answers(self, solution: Solution) -> tuple[Integers, Integers]:
        """What the solution says at the centres of the few samples, and their own groups."""
        few = self.few.with_model(solution.problem.scene.model)
        centres = (few.lo + few.hi) / 2
        return solution.answers(centres, centres, self.monitor).answer, few.arrays.groups


def shares_right(answers: Integers, groups: Integers) -> Floats:
    """For each class that has samples."""
    return np.array([np.mean(answers[groups == group] == group) for group in np.unique(groups)])


def tells_apart(answers: Integers, groups: Integers) -> bool:
    return bool(np.count_nonzero(shares_right(answers, groups) >= _LEAST_OF_A_CLASS) > 1)
