"""Choosing a scene's tolerances for stated error rates."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from vsvm_gui.errors import InputError
from vsvm_gui.evaluation.cases import Cases
from vsvm_gui.evaluation.choosing.aim import Aim, with_tolerances
from vsvm_gui.evaluation.choosing.axes import search_folds
from vsvm_gui.evaluation.folds import Fold, unseen_tests
from vsvm_gui.scene.automatic import Aimed, Rates
from vsvm_gui.scene.edits import changed
from vsvm_gui.scene.edits.automatic import (
    has_lost_candidates,
    is_blind_to_tests,
    standing_choices,
)
from vsvm_gui.scene.edits.roles import scene_parcels
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.methods.tolerant import TolerantSolution
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.version_space.tolerant.calibration import (
    FOLDS,
    Calibration,
    calibrate,
    growth_of_costs,
    rounded_up,
    rows_needed,
    with_answers,
)

# More would keep the user waiting. They bear out rates down to 0.1% in all, and 0.5% in each class.
_ENOUGH_ROWS, _ENOUGH_OF_A_CLASS = 1000, 200


@dataclass(frozen=True, eq=False)
class SceneCalibration:
    """Everything that is slow, so that any rate can then be tried at once."""

    scene: Scene
    by_validation: Calibration
    by_test_samples: Calibration | None

    def aim(self, rates: Rates) -> Aim:
        """On the test samples if they bear out as many of the rates, else by validation."""
        tests, validation, asked = self.by_test_samples, self.by_validation, _by_group(self.scene, rates)
        is_proved = tests and _borne_out(tests, asked, rates.pooled) >= max(
            1, _borne_out(validation, asked, rates.pooled)
        )
        found = tests if tests and is_proved else validation
        return Aim(self.scene, rates, asked, _tolerances(found, asked, rates.pooled), found)


def _by_group(scene: Scene, rates: Rates) -> list[float]:
    return [rates.of(scene.classes.index(group.name)) for group in scene.groups]


def _borne_out(found: Calibration, rates: list[float], pooled: bool) -> int:
    counts = [len(found.classes)] if pooled else found.counts
    return sum(count >= rows_needed(rate) for count, rate in zip(counts, rates, strict=False))


def _tolerances(found: Calibration, rates: list[float], pooled: bool) -> Floats:
    return np.array([rounded_up(each) for each in found.tolerances_for(rates, pooled=pooled)])


def calibrate_scene(scene: Scene, monitor: Monitor = unmonitored) -> SceneCalibration:
    # An earlier aim is about to be replaced.
    scene = changed(scene, automatic=tuple(c for c in standing_choices(scene) if not isinstance(c, Aimed)))
    if len({sample.label for sample in scene.samples if sample.role == "training"}) < 2:
        raise InputError("An error rate needs training samples of at least two classes.")
    if has_lost_candidates(scene):
        raise InputError(
            "The axes were chosen among columns that this scene no longer has. Import the table again."
        )
    by_validation = with_answers(_by_validation(scene, scene.model.random_state, monitor))
    by_tests = _by_tests(scene, monitor) if is_blind_to_tests(scene) else None
    return SceneCalibration(scene, by_validation, by_tests and with_answers(by_tests))


def aimed(scene: Scene, choice: Aimed, monitor: Monitor) -> tuple[Scene, list[str]]:
    asked, pooled = _by_group(scene, choice.rates), choice.rates.pooled
    run = _by_tests(scene, monitor) if choice.on_tests else None
    if run is None or not _borne_out(found := run(scores_only=True), asked, pooled):
        found = _by_validation(scene, choice.seed, monitor)(scores_only=True)
    return with_tolerances(scene, _tolerances(found, asked, pooled), pooled), []


def _by_tests(scene: Scene, monitor: Monitor) -> Callable[..., Calibration] | None:
    """A proof needs rows that are independent, so it takes one of each subject and no copies.

    That one is drawn at random: first visits need not be like the later ones.
    """
    parcels = scene_parcels(scene)
    tests = np.random.RandomState(0).permutation(np.flatnonzero(unseen_tests(scene, parcels)))
    cases = Cases.of(scene)[tests[np.unique(parcels[tests], return_index=True)[1]]]
    fold = Fold(scene, cases)
    # Every answer to a class that the model has never seen is wrong, so such test samples leave no proof.
    if not len(cases) or not np.isin(cases.groups, fold.problem.arrays.groups).all():
        return None
    return partial(_calibrated, [_fitted(fold, monitor)], monitor, None)


def _by_validation(scene: Scene, seed: int, monitor: Monitor) -> Callable[..., Calibration]:
    folds = search_folds(scene, seed, monitor, FOLDS)
    counts = np.cumsum([np.bincount(fold.held_out.groups, minlength=len(scene.groups)) for fold in folds], 0)
    is_enough = (counts.sum(axis=1) >= _ENOUGH_ROWS) & (
        counts >= counts[-1].clip(max=_ENOUGH_OF_A_CLASS)
    ).all(axis=1)
    used = int(is_enough.argmax()) + 1 if is_enough.any() else len(folds)
    return partial(
        _calibrated, [_fitted(fold, monitor) for fold in folds[:used]], monitor, int(counts[-1].sum())
    )


def _fitted(fold: Fold, monitor: Monitor) -> tuple[TolerantSolution, Cases]:
    solution = fold.fit(fold.scene.model, lambda _: monitor(Progress(stage="Validating")), draft=True)
    assert isinstance(solution, TolerantSolution)
    return solution, fold.held_out[np.isin(fold.held_out.groups, solution.training.groups)]


def _calibrated(
    fitted: Sequence[tuple[TolerantSolution, Cases]],
    monitor: Monitor,
    rows: int | None,
    scores_only: bool = False,
    limit: float = np.inf,
) -> Calibration:
    """Each model on its cases, with the classes numbered as the scene's groups.

    The models are folds of so many `rows`; or with None, the one model is the scene's own.
    """
    parts = []
    for done, (solution, cases) in enumerate(fitted):
        problem, groups = solution.problem, solution.training.groups
        lo, hi = problem.scaling.boxes(cases.seen_by(problem.scene))
        own = (cases.groups[:, None] == groups).argmax(axis=1)
        growth = growth_of_costs(len(problem.training), rows or len(problem.training))
        watch = partial(_report, monitor, Progress(done, len(fitted), stage="Validating"))
        found = calibrate(
            solution.spaces,
            (lo + hi) / 2,
            own,
            radius=(hi - lo) / 2,
            scores_only=scores_only,
            limit=limit,
            monitor=watch,
        )
        costs = np.full((len(cases), len(problem.scene.groups)), np.inf)
        costs[:, groups] = found.costs * growth
        parts.append(replace(found, costs=costs, classes=cases.groups))
    costs, classes = np.vstack([p.costs for p in parts]), np.concatenate([p.classes for p in parts])
    return Calibration(costs, classes, is_proved=rows is None)


def _report(monitor: Monitor, progress: Progress, _: Progress) -> None:
    monitor(progress)
