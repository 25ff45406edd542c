"""Volume extension (the paper's section 6): raise C until internal validation makes no wrong answer."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_X_y

from vsvm_gui.errors import InputError
from vsvm_gui.solvers.arrays import Booleans, Floats, Integers
from vsvm_gui.solvers.dealer import dealt_folds, parcels_of
from vsvm_gui.solvers.kernels import Kernel
from vsvm_gui.solvers.monitor import Monitor, Progress, unmonitored
from vsvm_gui.solvers.validation import checked_choice, checked_kernel, checked_number, checked_radius
from vsvm_gui.solvers.version_space.least_c import LARGEST_C, least_c_where
from vsvm_gui.solvers.version_space.model import KERNELS, MISFITS, VersionSpaces, fit_version_spaces

FOLDS = 5
NO_GUARANTEE = "This is no guarantee on new data."


@dataclass(frozen=True)
class Validation:
    """Every sample judged once at one C, by the version space of the other folds.

    A box is answered as a whole, or rejected.
    A misfit that the whole set leaves out is wrong too, whatever its fold says: the final model errs on it.
    """

    C: float
    samples: int
    wrong: int
    rejected: int
    set_aside: int  # misfits left out of the whole set at this C

    @property
    def rejection(self) -> float:
        return self.rejected / self.samples

    def __str__(self) -> str:
        wrong = f"{self.wrong or 'no'} wrong answer{'s' * (self.wrong > 1)}"
        return f"{wrong}, with {self.rejected:,} of {self.samples:,} samples ({self.rejection:.1%}) rejected"


@dataclass(frozen=True)
class VolumeExtension:
    """`start` and `end` are None when no C up to 10⁴ makes the whole set and every fold consistent."""

    start: Validation | None  # at the least such C
    end: Validation | None  # at `C`; failing that, at the largest consistent C tried
    misfits: str = "keep"

    @property
    def C(self) -> float | None:
        """The least C, to three digits, at which validation was seen to make no wrong answer."""
        return self.end.C if self.end and not self.end.wrong else None

    @property
    def summary(self) -> str:
        start, end = self.start, self.end
        if start is None or end is None:
            way_out = "Set the misfits aside, or try" if self.misfits == "keep" else "Try"
            return (
                f"No C up to {LARGEST_C:,.0f} makes the SVMs of the whole set and of every validation fold "
                f"consistent, so there is no volume to extend. {way_out} a more flexible kernel."
            )
        if end.wrong:
            sentences = [
                f"No C up to {LARGEST_C:,.0f} blocks every wrong answer: "
                f"at C = {end.C:g} validation still makes {end}."
            ]
        else:
            sentences = [f"At C = {end.C:g} validation makes {end}."]
        if start.C < end.C:
            sentences.append(
                f"At C = {start.C:g}, the least that leaves every fold consistent, it makes {start}."
            )
        elif not end.wrong:
            sentences.append("No smaller C leaves every fold consistent, so it costs no further rejections.")
        if end.rejected == end.samples:
            sentences.append("It answers nothing, so it shows nothing about the answers.")
        if self.misfits == "set-aside":
            aside = f"{end.set_aside:,}, counted as wrong" if end.set_aside else "none"
            sentences.append(f"Misfits set aside at C = {end.C:g}: {aside}.")
        return " ".join([*sentences, NO_GUARANTEE])


def extend_volume(
    X: ArrayLike,
    y: ArrayLike,
    *,
    kernel: str = "rbf",
    gamma: float | str = "scale",
    degree: int = 3,
    coef0: float = 1.0,
    radius: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    class_weight: Mapping[Any, float] | str | None = None,
    misfits: str = "keep",
    headroom: float = 1.0,
    random_state: int = 0,
    monitor: Monitor = unmonitored,
) -> VolumeExtension:
    """The least C at which seeded, stratified 5-fold validation makes no wrong answer, and its cost.

    The parameters mean what they do in `VersionSpaceSVC`. An empty version space never errs, so only
    values of C count at which the whole set and every fold are consistent. Equal rows share a fold, and so
    do those with the same entry in `groups`.

    The search begins at `headroom` times the least such C. Just above that C the SVM of the whole set
    is barely consistent, so that it answers more, and errs more, than its folds did.
    """
    if checked_number("headroom", headroom) < 1:
        raise InputError(f"headroom must be at least 1; got {headroom!r}.")
    centres, labels = check_X_y(X, y, dtype=np.float64)
    check_classification_targets(labels)
    names, classes = np.unique(labels, return_inverse=True)
    if len(names) < 2:
        raise InputError("Volume extension needs at least two classes; got 1 class.")
    radii = checked_radius("radius", radius, centres)
    parcels = parcels_of(np.hstack([centres, radii]), groups)
    counts = np.bincount(np.unique([classes, parcels], axis=1)[0])
    if counts.min() < 2:
        raise InputError(
            f'Class "{names[counts.argmin()]}" has only one sample. Validation needs at least two of each '
            "class: one to leave out and one to train on. Equal samples, or one subject's, count as one."
        )
    parameters: dict[str, Any] = {"kernel": kernel, "gamma": gamma, "degree": degree, "coef0": coef0}
    validator = _Validator(
        centres,
        classes,
        radii,
        checked_kernel(parameters, centres, KERNELS),
        checked_choice("misfits", misfits, MISFITS),
        compute_class_weight(class_weight, classes=names, y=labels),
        dealt_folds(classes, parcels, FOLDS, random_state),
        lambda progress: monitor(Progress(stage="Extending the volume")),
    )
    # Misfits count as wrong, so they are set aside only if no C does without that.
    first = replace(validator, misfits="keep").least_consistent_c()
    if first is None and misfits == "set-aside":
        first = validator.least_consistent_c()
    if first is None:
        return VolumeExtension(None, None, misfits)
    seen: dict[float, Validation] = {}

    def is_reliable(C: float) -> bool:
        if validation := seen.get(C) or validator.validate(C):
            seen[C] = validation
        return validation is not None and validation.wrong == 0

    is_reliable(first)
    last = least_c_where(is_reliable, min(headroom * first, LARGEST_C))
    return VolumeExtension(seen[first], seen[last or max(seen)], misfits)


@dataclass(frozen=True, eq=False)
class _Validator:
    X: Floats
    classes: Integers
    radius: Floats
    kernel: Kernel
    misfits: str
    class_weights: Floats
    folds: list[Booleans]
    monitor: Monitor

    def least_consistent_c(self) -> float | None:
        return least_c_where(lambda C: self.fit(C) is not None)

    def fit(self, C: float) -> list[VersionSpaces] | None:
        """The version spaces of the whole set and then of each fold; None if one is empty."""
        fitted = []
        for kept in (np.ones(len(self.X), bool), *(~fold for fold in self.folds)):
            spaces = fit_version_spaces(
                self.X[kept],
                self.classes[kept],
                self.kernel,
                C,
                radius=self.radius[kept] if self.radius.any() else None,
                class_weights=self.class_weights,
                misfits=self.misfits,
                monitor=self.monitor,
            )
            if spaces.is_empty:
                return None
            fitted.append(spaces)
        return fitted

    def validate(self, C: float) -> Validation | None:
        if (fitted := self.fit(C)) is None:
            return None
        wrong, unanswered = set(fitted[0].set_aside), set[int]()
        for fold, spaces in zip(self.folds, fitted[1:], strict=True):
            rows, answers = (
                np.flatnonzero(fold),
                spaces.answer(self.X[fold], self.monitor, radius=self.radius[fold]),
            )
            wrong.update(rows[(answers >= 0) & (answers != self.classes[fold])])
            unanswered.update(rows[answers < 0])
        return Validation(C, len(self.X), len(wrong), len(unanswered - wrong), len(fitted[0].set_aside))
