"""The tolerances that some error rates take: what they cost, class by class, and what they promise."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv

from vsvm_gui.data.tables.cells import quoted
from vsvm_gui.evaluation.scores import figure_text
from vsvm_gui.scene.automatic import Aimed, ChoiceName, Rates
from vsvm_gui.scene.edits import with_model
from vsvm_gui.scene.edits.automatic import remembered
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.counting import counted
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.version_space.tolerant.calibration import FOLDS, Calibration, rows_needed, too_few_rows

AIMED_NAMES: tuple[ChoiceName, ...] = ("tolerance", "class_tolerances")


@dataclass(frozen=True)
class ClassRow:
    name: str
    count: int  # of the samples that chose the tolerances
    tolerance: str
    answered: str
    wrong: str


@dataclass(frozen=True, eq=False)
class Aim:
    scene: Scene
    rates: Rates
    asked: list[float]  # these and `tolerances` are by the scene's groups
    tolerances: Floats
    found: Calibration

    @property
    def is_proved(self) -> bool:
        return self.found.is_proved

    def taken(self, scene: Scene) -> Scene:
        scene = with_model(with_tolerances(scene, self.tolerances, self.rates.pooled), guard_far=True)
        seed = scene.model.random_state
        return remembered(scene, Aimed, AIMED_NAMES, rates=self.rates, on_tests=self.is_proved, seed=seed)

    @property
    def rows(self) -> list[ClassRow]:
        answers, classes, rows = self.found.answers(self.tolerances), self.found.classes, []
        for place, (group, tolerance) in enumerate(zip(self.scene.groups, self.tolerances, strict=True)):
            own = answers[classes == place]
            shares = (
                share_text(int(each.sum()), len(own)) for each in (own >= 0, (own >= 0) & (own != place))
            )
            rows.append(
                ClassRow(group.name, len(own), "∞" if np.isinf(tolerance) else f"{tolerance:g}", *shares)
            )
        return rows

    @property
    def remarks(self) -> list[str]:
        """What the rows were counted on, and what is promised."""
        count, where = len(self.found.classes), "all classes together" if self.rates.pooled else "each class"
        rows = (
            counted(count, "test sample")
            if self.is_proved
            else f"{counted(count, 'sample')} in {FOLDS}-fold validation"
        )
        needed = f"{rows_needed(min(self.asked)):,} test samples{' of each class' * (not self.rates.pooled)}"
        if any(sample.subject is not None for sample in self.scene.samples):
            needed += ", counting each subject once"
        promise = (
            f"Proved: on average the rate holds in {where}, if new samples and the test samples come from "
            "one source. The test samples are then used, and no longer held out."
            if self.is_proved
            else f"Estimated, not proved: the rate holds roughly in {where}. A proof takes {needed}."
        )
        return [
            *self._too_few(),
            f"Counted on {rows}, with 95% intervals. A rate is a share of all samples, answered or not.",
            promise,
        ]

    @property
    def lines(self) -> list[str]:
        rows = (
            f"  {row.name} ({row.count:,}): {row.tolerance}; answered {row.answered}, wrong {row.wrong}"
            for row in self.rows
        )
        return ["The tolerances, by class:", *rows, *self.remarks]

    def _too_few(self) -> Iterator[str]:
        for place in np.flatnonzero(np.isinf(self.tolerances) & (self.found.counts > 0)):
            yield too_few_rows(
                quoted(self.scene.groups[place].name), int(self.found.counts[place]), self.asked[place]
            )


def with_tolerances(scene: Scene, by_group: Floats, pooled: bool) -> Scene:
    by_name = {
        group.name: tolerance for group, tolerance in zip(scene.groups, by_group.tolist(), strict=True)
    }
    each = tuple(None if np.isinf(by_name[name]) else by_name[name] for name in scene.classes)
    greatest = float(by_group[np.isfinite(by_group)].max())
    return with_model(scene, tolerance=greatest, class_tolerances=() if pooled else each)


def share_text(count: int, total: int) -> str:
    """With Clopper and Pearson's 95% interval."""
    if not total:
        return "–"
    low = betaincinv(count, total - count + 1, 0.025) if count else 0.0
    high = betaincinv(count + 1, total - count, 0.975) if count < total else 1.0
    return f"{figure_text('wrong', count / total)} ({np.floor(100 * low):.0f} to {np.ceil(100 * high):.0f}%)"
