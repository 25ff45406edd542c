"""How large the long searches may be. Each is refused before it starts."""

from decimal import Decimal

from vsvm_gui.errors import LimitError
from vsvm_gui.limits import MAX_PROGRAMS, check_limit
from vsvm_gui.solvers.arrays import Floats, Integers
from vsvm_gui.solvers.interval.boxes import Boxes
from vsvm_gui.solvers.interval.l2.published import corner_choices
from vsvm_gui.solvers.interval.linf.milp import count_binaries
from vsvm_gui.solvers.interval.linf.polytope import vertex_counts
from vsvm_gui.solvers.kernels import Kernel

# The programs of linf's long searches have variables for every pair of samples.
MAX_SAMPLES = 150
MAX_INTERVALS = 300
MAX_BINARIES = 1_000

_FEW_SAMPLES = 12
# Searches of so few samples, and up to these sizes, take a fraction of a second.
_INSTANT_SIZES = {("l2", "published"): 4096, ("linf", "published"): 50, ("linf", "milp"): 20}
_MOST_LISTED = 256


def search_size(
    boxes: Boxes, y: Floats | Integers, method: str, search: str, C: float, sigma2: float = 1.0
) -> int:
    """The programs that a published search enumerates, or the MILP's binary variables; 1 for the rest.

    Only the MILP's size depends on the kernel's width `sigma2`.
    """
    match method, search:
        case "l2", "published":
            return corner_choices(boxes)
        case "linf", "published":
            return vertex_counts(int((y < 0).sum()), int((y > 0).sum()), C).total
        case "linf", "milp":
            return count_binaries(boxes, y.astype(float), float(sigma2), C)
    return 1


def ends_at_once(samples: int, method: str, search: str, size: int) -> bool:
    """`size` is as `search_size` gives it."""
    return samples <= _FEW_SAMPLES and size <= _INSTANT_SIZES[method, search]


def is_listable(samples: int, size: int) -> bool:
    """Whether every program of a published search can be kept and looked at."""
    return samples <= _FEW_SAMPLES and size <= _MOST_LISTED


def check_size(boxes: Boxes, y: Floats, method: str, search: str, kernel: Kernel, C: float) -> None:
    intervals = int((boxes.lo < boxes.hi).sum())
    if search == "published" and (count := search_size(boxes, y, method, search, C)) > MAX_PROGRAMS:
        kind = "quadratic" if method == "l2" else "linear" if kernel.name == "triangular" else "nonlinear"
        needed = f"{count:,}" if count < 10**21 else f"about {Decimal(count):.1e}"
        raise LimitError(
            f"The published search would need {needed} {kind} programs: the limit is {MAX_PROGRAMS:,}. "
            f"Use fewer boxes{' or features' if method == 'l2' else ''}, or the ascent."
        )
    if method == "linf" and search != "ascent":
        check_limit(len(boxes), MAX_SAMPLES, f"samples for the {search} search")
        if intervals > MAX_INTERVALS:
            raise LimitError(
                f"{len(boxes):,} boxes of {boxes.dimension:,} features have {intervals:,} intervals, too "
                f"many for the {search} search: the limit is {MAX_INTERVALS:,}. "
                "Use fewer features, or the ascent."
            )
        if search == "milp":
            binaries = search_size(boxes, y, method, search, C, kernel.sigma2)
            check_limit(binaries, MAX_BINARIES, "binary variables for the milp search")
