"""What a play is made of. Points are in the solvers' units, with the picture's axes first."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from vsvm_gui.solution.model import Report
from vsvm_gui.solvers.arrays import Floats
from vsvm_gui.solvers.monitor import Monitor

if TYPE_CHECKING:  # the window imports this module before the solvers have loaded
    from vsvm_gui.solvers.interval.result import Round
    from vsvm_gui.solvers.kernels import Expansion
    from vsvm_gui.solvers.version_space.space import Challenger


@dataclass(frozen=True, eq=False, kw_only=True)
class Step:
    title: str
    sentence: str
    lower: float | None = None  # the bounds proved so far on the optimum that a search seeks
    upper: float | None = None
    value: float | None = None  # the objective of an enumeration's choice
    ends_round: bool = False  # `overlays.round` counts these steps

    @property
    def report(self) -> Report:
        return Report("round", self.title, (self.sentence,), {"lower": self.lower, "upper": self.upper})


@dataclass(frozen=True, eq=False, kw_only=True)
class SearchStep(Step):
    round: "Round"  # whose f is drawn
    points: Floats  # (k, m): the adversary's, in boxes only
    weights: Floats | None = None  # (k,); None until a fit has weighed them
    came_from: Floats | None = None  # (k, m), if this step moved them


@dataclass(frozen=True, eq=False, kw_only=True)
class VoteStep(Step):
    """Each step fills in more than the one before."""

    base: "Expansion"
    base_name: str
    sides: tuple[int, int]  # the groups where `base` is above and below 0
    query: Floats  # (m,)
    added_as: int | None = None  # the group under which the query has joined the samples
    challenger: "Challenger | None" = None
    challenger_name: str = ""
    wrong_points: Floats | None = None
    answer: int | None = None  # a group, or −1 for no answer


@dataclass(frozen=True)
class Play:
    """It is quick to find. Its steps take work, and are made only when one is to be shown."""

    subject: str
    count: int
    make_steps: Callable[[Monitor], list[Step]]
