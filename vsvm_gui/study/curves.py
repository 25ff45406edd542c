"""Accuracy against rejection, class by class (the paper's section 7)."""

from dataclasses import dataclass

import numpy as np

from vsvm_gui.solvers.arrays import Floats, Integers


@dataclass(frozen=True, eq=False)
class Rates:
    """One class at each setting: PRr and TPr for the positives, NRr and TNr for the negatives."""

    size: int
    right: Integers
    wrong: Integers

    @property
    def rejection(self) -> Floats:
        return (self.size - self.right - self.wrong) / self.size

    @property
    def accuracy(self) -> Floats:
        """On the samples answered; NaN where there are none."""
        answered = self.right + self.wrong
        return self.right / np.where(answered > 0, answered, np.nan)

    @property
    def least_rejection(self) -> float | None:
        """PRr_m or NRr_m: the least rejection at which the accuracy is 1, if it ever is."""
        is_perfect = (self.wrong == 0) & (self.right > 0)
        return float(self.rejection[is_perfect].min()) if is_perfect.any() else None


@dataclass(frozen=True, eq=False)
class Curve:
    settings: Floats  # from the boldest to the most cautious
    positives: Rates
    negatives: Rates

    @property
    def sides(self) -> tuple[Rates, Rates]:
        return self.positives, self.negatives


def vote_curve(y: Floats, settings: Floats, votes: Integers) -> Curve:
    """From votes of ±1 or 0, of shape (len(settings), len(y))."""

    def rates(label: int) -> Rates:
        own = votes[:, y == label]
        return Rates(own.shape[1], np.sum(own == label, axis=1), np.sum(own == -label, axis=1))

    return Curve(settings, rates(+1), rates(-1))


def threshold_curve(y: Floats, scores: Floats) -> Curve:
    """Answer sign(score) where |score| is above the threshold, for every threshold that matters."""
    return _swept(y, np.sign(scores), np.abs(scores), 0.0)


def typicalness_curve(y: Floats, p_values: Floats) -> Curve:
    """Answer the label with the larger p-value where the other's is below the threshold."""
    return p_value_curve(y, np.sign(p_values[:, 1] - p_values[:, 0]), p_values.min(axis=1))


def p_value_curve(y: Floats, choices: Floats, p_values: Floats) -> Curve:
    """Answer the choice where the p-value of the other label is below the threshold."""
    curve = _swept(y, choices, -p_values, -1.0)
    return Curve(-curve.settings, curve.positives, curve.negatives)


def _swept(y: Floats, choices: Floats, confidence: Floats, least: float) -> Curve:
    thresholds = np.unique(np.append(confidence, least))

    def count_above(label: int, choice: int) -> Integers:
        own = np.sort(confidence[(y == label) & (choices == choice)])
        return len(own) - np.searchsorted(own, thresholds, side="right")

    def rates(label: int) -> Rates:
        return Rates(int(np.sum(y == label)), count_above(label, label), count_above(label, -label))

    return Curve(thresholds, rates(+1), rates(-1))
