"""The lines of the result panel, which `vsvm solve` prints too."""

from dataclasses import replace

from vsvm_gui.scene.comparisons import distinction
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import Model
from vsvm_gui.solution.bundle import Solutions
from vsvm_gui.solution.counting import counted
from vsvm_gui.solution.model import Report, Solution
from vsvm_gui.solution.one_class import has_one_class_warning


def is_withheld(scene: Scene, solution: Solution) -> bool:
    """Whether the solution's figures would give away a boundary that the scene hides."""
    return scene.overlays.hides_boundary and solution.report.unrevealed is not None


def shown_report(scene: Scene, solution: Solution, held_out: str | None = None) -> Report:
    report = solution.report
    if scene.overlays.hides_boundary:
        return report.unrevealed or report
    if scene.imported:
        return table_report(scene, solution, held_out)
    # Whoever has made test samples wants to know how they fare, before how well the rest is fitted.
    if held_out and solution.problem.samples.is_test.any() and not report.notice and report.status != "round":
        return replace(report, headline=held_out, details=(report.headline, *report.details))
    return report


def table_report(scene: Scene, solution: Solution, held_out: str | None) -> Report:
    """For a table, what counts is `held_out`, once it is known, and no share of the plane or of its rows."""
    report, problem = solution.report, solution.problem
    if not solution.has_model or report.notice or report.status == "round":
        return report
    features = counted(len(problem.features) - scene.is_regression, "feature")
    trained = f"Trained on {problem.counted(len(problem.training))} of {features}"
    is_warned = has_one_class_warning(report)  # which has made the share in the headline a detail
    details = report.details[1 + is_warned :] if "answered_by_class" in report.figures else report.details
    details = (report.headline, *details) if is_warned or not scene.model.abstains else details
    if any(choice.pending for choice in scene.automatic):
        return replace(report, headline="Choosing a model…", details=(), caption=trained)
    return replace(
        report, headline=held_out or trained, details=(trained,) * bool(held_out) + details, caption=trained
    )


def second_title(first: Model, second: Model) -> str:
    """The second model, named by what sets it apart."""
    return distinction(second, [first]) or "Held settings"


def second_lines(solutions: Solutions) -> tuple[str, ...]:
    if solutions.second is None:
        return ()
    report = solutions.second.report
    title = second_title(solutions.main.problem.scene.model, solutions.second.problem.scene.model)
    return f"Dashed: {title}", report.headline, *report.details, *([report.notice] if report.notice else [])
