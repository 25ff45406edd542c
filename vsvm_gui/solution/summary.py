"""The lines of the result panel, which `vsvm solve` prints too."""

from vsvm_gui.scene.comparisons import distinction
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import Model
from vsvm_gui.solution.bundle import Solutions
from vsvm_gui.solution.model import Report, Solution


def is_withheld(scene: Scene, solution: Solution) -> bool:
    """Whether the solution's figures would give away a boundary that the scene hides."""
    return scene.overlays.hides_boundary and solution.report.unrevealed is not None


def shown_report(scene: Scene, solution: Solution) -> Report:
    report = solution.report
    return (report.unrevealed or report) if scene.overlays.hides_boundary else report


def second_title(first: Model, second: Model) -> str:
    """The second model, named by what sets it apart."""
    return distinction(second, [first]) or "Held settings"


def second_lines(solutions: Solutions) -> tuple[str, ...]:
    if solutions.second is None:
        return ()
    report = solutions.second.report
    title = second_title(solutions.main.problem.scene.model, solutions.second.problem.scene.model)
    return f"Dashed: {title}", report.headline, *report.details, *([report.notice] if report.notice else [])
