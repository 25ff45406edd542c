"""The lines of the result panel, which `vsvm solve` prints too."""

from vsvm_gui.scene.comparisons import distinction
from vsvm_gui.scene.settings import Model
from vsvm_gui.solution.bundle import Solutions


def second_title(first: Model, second: Model) -> str:
    """The second model, named by what sets it apart."""
    return distinction(second, [first]) or "Held settings"


def second_lines(solutions: Solutions) -> tuple[str, ...]:
    if solutions.second is None:
        return ()
    report = solutions.second.report
    title = second_title(solutions.main.problem.scene.model, solutions.second.problem.scene.model)
    return f"Dashed: {title}", report.headline, *report.details, *([report.notice] if report.notice else [])
