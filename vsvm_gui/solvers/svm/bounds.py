"""What a lower and an upper bound on an optimum allow a solver to claim."""

from typing import Literal

Status = Literal["optimal", "best found", "best corner"]

GAP = 1e-3  # a result is "optimal" when it is proved to be within this share of the optimum
_ROUNDING = 1e-5  # by which sound bounds may cross, as a share of them


def proved_gap(lower: float, upper: float) -> float | None:
    """(upper − lower) / upper. None if the bounds cross, since rounding has then spoilt one of them."""
    if not lower <= upper + _ROUNDING * abs(upper):
        return None
    return max(0.0, upper - lower) / upper if upper > 0 else 0.0


def status_of(gap: float | None) -> Status:
    return "optimal" if gap is not None and gap <= GAP else "best found"
