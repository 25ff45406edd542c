"""The method and settings that make a scene's best first picture."""

from functools import partial
from itertools import product
from typing import Any, cast

import numpy as np
from msgspec.structs import replace

from vsvm_gui.errors import LimitError, SolverError
from vsvm_gui.scene.edits import with_model
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.parameters import Changes
from vsvm_gui.scene.settings import Model
from vsvm_gui.solution.kernel import kernel_of
from vsvm_gui.solution.model import Solution
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solution.solve import solve
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.regression import solve_regression
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.version_space.model import fit_version_spaces

# Settings are tried on at most this many samples, and the choice is then checked on all.
_MOST_POINTS, _MOST_BOXES = 400, 120
_FOLDS = 4
# The smoothest settings that validate within this of the best are taken.
_SCORE_SLACK = 0.02
# The paper's vote needs classes this well apart, or its consistent SVM only memorises the noise.
_CLEAN_SCORE = 0.95
_LEAST_PLANE_ANSWERED, _LEAST_SAMPLES_ANSWERED, _LEAST_OF_A_CLASS = 0.25, 0.6, 0.25
_TOLERANCES = (1.0, 0.5, 0.2, 0.1, 0.05, 0.02, 0.01)
_BOX_SCALES = (1.0, 0.75, 0.5, 0.25, 0.1, 0.05)
# Boxes may use up this much of what their midpoints gain over a constant.
_GAIN_GIVEN_UP = 0.5


def proposed_model(scene: Scene, given: Changes, monitor: Monitor = unmonitored) -> tuple[Scene, list[str]]:
    """The scene with the `given` settings and a proposal for the others, and the reasons in words."""
    has_boxes = bool(Problem.of(scene).is_box.any())
    usual = "regression" if scene.is_regression else "minimax" if has_boxes else "version-space"
    scene = with_model(scene, **cast(Changes, {"method": usual, "multiclass": "pairs", **given}))
    problem = Problem.of(scene)
    if len(problem.training) < 2 * _FOLDS - 2 or not (
        scene.is_regression or len(set(problem.arrays.groups)) > 1
    ):
        return scene, []
    proposal = _Proposal(scene, given, _MOST_BOXES if has_boxes else _MOST_POINTS, monitor)
    try:
        proposal.choose_kernel()
        if scene.model.method == "version-space":
            proposal.choose_vote()
        elif not has_boxes and scene.model.method == "tolerant":
            proposal.choose_tolerance()
        elif has_boxes and "method" not in given and not scene.is_regression:
            proposal.reasons.append("Proposed minimax, as the samples are boxes.")
        if has_boxes and "box_scale" not in given and scene.model.method in ("minimax", "regression"):
            proposal.choose_box_size()
    except (SolverError, LimitError) as error:
        proposal.reasons.append(f"The other settings are the defaults, as trying them failed: {error}")
    scene = replace(scene, model=proposal.model)
    return scene, [*proposal.reasons, f"Model: {_described(scene.model, has_boxes)}."]


def _described(model: Model, has_boxes: bool) -> str:
    names = (name for name in model.parameters if has_boxes or name != "box_scale")
    numbers = (f"{name} = {model.value(name):g}" for name in names)
    return ", ".join([model.title, f"kernel = {model.kernel}", *numbers])


class _Proposal:
    def __init__(self, scene: Scene, given: Changes, most: int, monitor: Monitor) -> None:
        self.model, self.reasons = scene.model, list[str]()
        self._scene, self._given, self._monitor = scene, given, monitor
        self._few, self._score = _thinned(scene, most), 1.0

    def _with(self, **changes: Any) -> Model:
        """What the user gave goes before any proposal."""
        return self.model.changed(**cast(Changes, {**changes, **self._given}))

    def _relay(self, whole: Progress, _: Progress) -> None:
        self._monitor(whole)

    def _solved(self, model: Model, scene: Scene) -> Solution:
        self._monitor(Progress(stage="Choosing a model"))
        return solve(replace(scene, model=model), self._monitor, draft=True)

    def choose_kernel(self) -> None:
        """By the validation of an ordinary SVM on the midpoints."""
        if self.model.kernel not in ("rbf", "linear") or not self.model.has("C"):
            return
        problem = Problem.of(self._few)
        X = (problem.lo + problem.hi) / 2
        if self._scene.is_regression:
            X, target = np.delete(X, 1, axis=1), X[:, 1]
        else:
            target = problem.arrays.groups.astype(float)
        # In many dimensions, or in the table's own units, distances are on another scale.
        spread = float(X.var(axis=0).sum()) or 1.0
        unit = 1.0 if X.shape[1] <= 2 and not self._scene.own_units else 0.3 / spread
        gammas = [float(f"{gamma * unit:.1g}") for gamma in (1, 3, 10, 0.3)]
        candidates = [
            self._with(kernel="rbf", gamma=gamma, C=C) for gamma, C in product(gammas, (10.0, 1.0, 100.0))
        ]
        if "linear" in self.model.kernels and not self._scene.own_units:
            is_first = self._scene.is_regression or problem.is_box.any()
            candidates.insert(0 if is_first else len(candidates), self._with(kernel="linear", C=10.0))
        scores: dict[Model, float] = {}
        for model in dict.fromkeys(candidates):
            monitor = partial(self._relay, Progress(len(scores), len(candidates), stage="Choosing a model"))
            scores[model] = _validated(model, X, target, monitor)
        self.model = next(model for model in scores if scores[model] >= max(scores.values()) - _SCORE_SLACK)
        self._score = scores[self.model]
        if len(scores) > 1:
            self.reasons.append(
                f"Proposed the kernel's settings by {_FOLDS}-fold validation of an ordinary SVM."
            )

    def choose_vote(self) -> None:
        for C in (
            dict.fromkeys((self.model.value("C"), 10.0, 100.0, 1000.0)) if self._score >= _CLEAN_SCORE else ()
        ):
            solution = self._solved(self._with(C=C), self._scene)
            if solution.report.status == "consistent":
                shares = list(solution.report.figures["answered_by_class"].values())
                if sum(shares) >= _LEAST_PLANE_ANSWERED and np.count_nonzero(shares) > 1:
                    self.model = solution.problem.scene.model
                    self.reasons.append("Proposed the paper's vote, as the classes are cleanly apart.")
                    return
                break
        if "method" not in self._given:
            self.model = self._with(method="tolerant")
            self.reasons.append(
                "Proposed the tolerant version space, as the paper's would answer little or nothing."
            )
            self.choose_tolerance()

    def choose_tolerance(self) -> None:
        """The largest at which most samples, and some of more than one class, get their answer."""
        if "tolerance" in self._given:
            return
        for tolerance in _TOLERANCES:
            self.model = self._with(tolerance=tolerance)
            few = Problem.of(self._few)
            answers = self._solved(self.model, self._scene).answers(few.lo, few.hi, self._monitor).answer
            groups = few.arrays.groups
            right = sorted(np.mean(answers[groups == group] == group) for group in np.unique(groups))
            if np.mean(answers >= 0) >= _LEAST_SAMPLES_ANSWERED and right[-2] >= _LEAST_OF_A_CLASS:
                break
        if tolerance < _TOLERANCES[0]:
            self.reasons.append("Proposed a lower tolerance, so that most samples are answered.")

    def choose_box_size(self) -> None:
        """The largest at which the worst case is still clearly better than a constant's."""
        needed = (1 - _GAIN_GIVEN_UP) * self._gain(0.0)
        scale = next((scale for scale in _BOX_SCALES if self._gain(scale) > needed), 0.0)
        self.model = self._with(box_scale=scale)
        if scale < 1:
            self.reasons.append(
                f"Proposed boxes at {scale:.0%} of their size: with larger ones, the worst case "
                "is little better than a constant."
            )

    def _gain(self, scale: float) -> float:
        """The share of the best constant's worst-case loss that the model saves."""
        solution = self._solved(self._with(box_scale=scale), self._few)
        problem = solution.problem
        if self._scene.is_regression:
            return float(not solution.report.figures["is_constant"])
        counts = np.bincount(problem.arrays.groups)
        counts = counts[counts > 0]
        constant = sum(2 * min(a, b) for place, a in enumerate(counts) for b in counts[:place])
        return float(1 - solution.report.figures["objective"] / (self.model.value("C") * constant))


def _thinned(scene: Scene, most: int) -> Scene:
    """Training samples only, taken evenly from each class."""
    samples = [sample for sample in scene.samples if sample.role == "training"]
    if len(samples) > most:
        shuffled = (samples[index] for index in np.random.RandomState(0).permutation(len(samples)))
        by_class = sorted(shuffled, key=lambda sample: sample.label or "")
        firsts = {sample.label: index for index, sample in enumerate(by_class)}.values()
        samples = [
            by_class[index] for index in sorted({*np.linspace(0, len(samples) - 1, most, dtype=int), *firsts})
        ]
    return replace(scene, samples=tuple(samples), slice_through=None)


def _validated(model: Model, X: Floats, target: Floats, monitor: Monitor) -> float:
    """The held-out share right, each class counting equally; or for a regression, R²."""
    kernel, C, is_regression = kernel_of(model), model.value("C"), model.method == "regression"
    folds = np.empty(len(X), int)
    order = np.random.RandomState(0).permutation(len(X))
    folds[order[np.argsort(target[order], kind="stable")]] = np.arange(len(X)) % _FOLDS
    predicted = np.full(len(X), np.inf)
    for held in (folds == fold for fold in range(_FOLDS)):
        points, known = X[~held], target[~held]
        names, classes = np.unique(known, return_inverse=True)
        if is_regression:
            boxes = Boxes(points, points)
            fitted = solve_regression(
                boxes, known, known, kernel, C, model.epsilon, quick=True, monitor=monitor
            )
            predicted[held] = fitted.function(X[held])
        elif len(names) > 1:
            predicted[held] = names[
                fit_version_spaces(points, classes, kernel, C, monitor=monitor).predict(X[held])
            ]
    if is_regression:
        return float(1 - np.mean((predicted - target) ** 2) / (target.var() or 1))
    return float(np.mean([np.mean(predicted[target == name] == name) for name in np.unique(target)]))
