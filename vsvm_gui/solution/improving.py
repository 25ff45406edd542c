"""Solutions that are shown while the solver is still at work."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from vsvm_gui.solution.model import Report, Solution
from vsvm_gui.solution.wording import within
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.solvers.reporter import converting


def showing_drafts(monitor: Monitor, describe: Callable[[Any], Solution]) -> Monitor:
    """The monitor for a solver, whose partial results `monitor` then sees as drafts that claim no optimum."""

    def draft(result: Any) -> Solution:
        solution, gap = describe(result), "" if result.gap is None else f", now {within(result.gap)}"
        report = Report("best found", f"Still improving{gap}", unrevealed=solution.report.unrevealed)
        return replace(solution, report=report, is_draft=True)

    return converting(monitor, draft)
