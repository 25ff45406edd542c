"""The two ways in which boxes reach an estimator: as `radius`, or as pairs of bounds within X."""

import re
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from vsvm_gui.data.tables.part_names import readings
from vsvm_gui.errors import InputError
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.validation import checked_choice, checked_radius

Input = Literal["centres", "bounds"]


def boxes_around(centres: Floats, radii: Floats) -> Boxes:
    return Boxes(centres - radii, centres + radii)


def split_bounds(B: Floats) -> tuple[Floats, Floats]:
    """The lower and the upper bounds in the columns lo₁, hi₁, lo₂, hi₂, …"""
    if B.shape[1] % 2:
        raise InputError(
            "Bounds come in pairs of columns, lower then upper, "
            f"so their number must be even; X has {B.shape[1]} feature(s)."
        )
    lo, hi = B[:, 0::2], B[:, 1::2]
    if (lo > hi).any():
        row, k = np.argwhere(lo > hi)[0]
        raise InputError(
            f"In row {row}, the lower bound {lo[row, k]:g} (column {2 * k}) is above the upper bound "
            f"{hi[row, k]:g} (column {2 * k + 1}). The columns must run lo₁, hi₁, lo₂, hi₂, …"
        )
    return lo, hi


def check_bound_names(names: Sequence[str]) -> None:
    """In the order a_lo, b_lo, a_hi, b_hi the numbers may well pass for bounds, and only the names tell."""
    lower, upper = (
        {r.key: place for place, name in enumerate(names) for r in readings(name, part) if r.is_sure}
        for part in ("lower", "upper")
    )
    pairs = {(lower[stem], upper[stem]) for stem in lower.keys() & upper.keys()}
    in_order = {place for low, high in pairs if low % 2 == 0 and high == low + 1 for place in (low, high)}
    for low, high in sorted(pairs):
        if in_order.isdisjoint((low, high)):
            raise InputError(
                f"{names[low]!r} and {names[high]!r} are columns {low} and {high}, and so would not be taken "
                "as one feature's bounds. The columns must run lo₁, hi₁, lo₂, hi₂, …"
            )


def centres_and_radii(
    X: Floats, radius: ArrayLike | None, input: Input, names: ArrayLike | None
) -> tuple[Floats, Floats]:
    """The boxes that a validated X stands for. `names` are those of its columns, if it has any."""
    if checked_choice("input", input, ("centres", "bounds")) == "centres":
        return X, checked_radius("radius", _matched_by_name(radius, names), X)
    if radius is not None:
        raise InputError('With input="bounds" the widths are in X, so radius must be left out.')
    lo, hi = split_bounds(X)
    return (lo + hi) / 2, (hi - lo) / 2


def _matched_by_name(radius: Any, names: ArrayLike | None) -> ArrayLike | None:
    """A DataFrame or Series in the order of `names`, as such or as in `a_err`. Other names go by position."""
    own = getattr(radius, "columns", getattr(radius, "index", None))
    if names is None or own is None or callable(own):
        return radius
    wanted = np.asarray(names).tolist()
    if set(own).isdisjoint(wanted):
        first = str(next(iter(own), ""))
        for found in (each for name in wanted for each in re.finditer(re.escape(name), first)):
            dressed = [first[: found.start()] + name + first[found.end() :] for name in wanted]
            if len(own) == len(wanted) and set(dressed) == set(own):
                return radius[dressed]
        return radius
    if len(own) != len(wanted) or set(own) != set(wanted):
        raise InputError(f"radius must name the features of X, {wanted}; it names {list(own)}.")
    return radius[wanted]
