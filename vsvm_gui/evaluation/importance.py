"""Which features matter: how much worse the best guess gets on held-out rows when one feature is shuffled."""

from dataclasses import dataclass, replace

import numpy as np

from vsvm_gui.data.features import Rows
from vsvm_gui.errors import InputError
from vsvm_gui.evaluation.cases import Cases
from vsvm_gui.evaluation.choosing import Chooser
from vsvm_gui.evaluation.held_out import Trial
from vsvm_gui.evaluation.scores import score
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.counting import counted
from vsvm_gui.solution.model import Solution
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored

# Each feature is shuffled often enough to try about this many rows.
_ROWS_TRIED, _MOST_SHUFFLES = 3000, 20


@dataclass(frozen=True)
class Share:
    """One feature's."""

    feature: str
    rise: float  # of the loss
    error: float  # the standard error of that, over the rows

    @property
    def is_clear(self) -> bool:
        return self.rise > max(2 * self.error, 1e-12)


@dataclass(frozen=True)
class Importance:
    shares: tuple[Share, ...]  # the greatest first
    loss: float  # with nothing shuffled
    is_regression: bool
    rows: str  # that were held out

    @property
    def scale(self) -> float:
        """From a loss to the number that is shown."""
        return 1.0 if self.is_regression else 100.0

    @property
    def title(self) -> str:
        return "Rise in mean error" if self.is_regression else "Rise in error, points"

    @property
    def basis(self) -> str:
        loss = (
            f"mean error, {self.loss:.3g},"
            if self.is_regression
            else f"error, {self.loss:.0%} with each class counting equally,"
        )
        words = f"How much the best guess's {loss} rises when one feature is shuffled. Held out: {self.rows}."
        if not any(share.is_clear for share in self.shares):
            return f"{words} No single feature clearly matters."
        return f"{words} Features that can stand in for each other each seem to matter less."


def importance(
    scene: Scene, seed: int = 0, monitor: Monitor = unmonitored, chooser: Chooser | None = None
) -> Importance:
    """Each fold makes the automatic choices again, so a feature counts wherever a fold trains on it."""
    if scene.model.is_long_search:
        raise InputError(
            "This search is too long to repeat on folds. Choose the ascent, to see what matters."
        )
    trial, chooser = Trial.of(scene, seed, monitor), chooser or Chooser()
    held = [fold.held_out for fold in trial.folds]
    lo, hi = (np.vstack([getattr(cases.rows, end) for cases in held]) for end in ("lo", "hi"))
    groups, random = np.concatenate([cases.groups for cases in held]), np.random.RandomState(seed)
    count = int(np.clip(_ROWS_TRIED // len(groups), 1, _MOST_SHUFFLES))
    shuffles = np.array([random.permutation(len(groups)) for _ in range(count)])
    losses, rises, used, first = np.zeros(len(groups)), np.zeros(lo.shape), set[int](), 0
    for done, fold in enumerate(trial.folds):

        def watch(_: Progress, done: int = done) -> None:
            monitor(Progress(done, len(held), stage="Shuffling"))

        fold = replace(fold, scene=chooser(fold.scene, watch).scene)
        solution, own = fold.fit(fold.scene.model, watch), slice(first, first := first + len(fold.held_out))
        losses[own] = _losses(solution, fold.held_out, watch)
        tiled = fold.held_out[np.tile(np.arange(len(fold.held_out)), count)]
        for place in set(fold.scene.trained_places) - (
            {scene.axis_places[1]} if scene.is_regression else set()
        ):
            watch(Progress())
            rows, others = Rows(tiled.rows.lo.copy(), tiled.rows.hi.copy()), shuffles[:, own].ravel()
            rows.lo[:, place], rows.hi[:, place] = lo[others, place], hi[others, place]
            shuffled = _losses(solution, replace(tiled, rows=rows), watch)
            rises[own, place] = shuffled.reshape(count, -1).mean(axis=0) - losses[own]
            used.add(place)
    classes = [groups == group for group in np.unique(groups)]
    means = np.mean([rises[own].mean(axis=0) for own in classes], axis=0)
    errors = np.sqrt(sum(rises[own].var(axis=0) / max(1, own.sum() - 1) for own in classes)) / len(classes)
    names = [
        feature.name or side for feature, side in zip(scene.all_features, "xy" * len(means), strict=False)
    ]
    shares = (Share(names[place], float(means[place]), float(errors[place])) for place in sorted(used))
    rows_held = (
        counted(len(groups), "test sample") if trial.is_of_tests else f"{len(held)}-fold cross-validation"
    )
    loss = float(np.mean([losses[own].mean() for own in classes]))
    return Importance(
        tuple(sorted(shares, key=lambda share: -share.rise)), loss, scene.is_regression, rows_held
    )


def _losses(solution: Solution, cases: Cases, monitor: Monitor) -> Floats:
    values = score(solution, cases, monitor, forced_only=True).values
    return values["error"] if "error" in values else 1 - values["accuracy"]
