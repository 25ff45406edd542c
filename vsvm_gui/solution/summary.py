"""The lines of the result panel, which `vsvm solve` prints too."""

from vsvm_gui.scene.parameters import SEARCH_TITLES
from vsvm_gui.scene.settings import Model
from vsvm_gui.solution.bundle import Solutions


def second_title(first: Model, second: Model) -> str:
    """The second model, named by what sets it apart."""
    if first.method != second.method:
        return second.title
    if second.searches and first.search != second.search:
        return SEARCH_TITLES[second.search]
    if first.kernel != second.kernel:
        return f"{second.title}, {second.kernel}"
    name = second.own_parameters[0]
    return f"{'ν' if name == 'nu' else name} = {second.value(name):g}"


def second_lines(solutions: Solutions) -> tuple[str, ...]:
    if solutions.second is None:
        return ()
    report = solutions.second.report
    title = second_title(solutions.main.problem.scene.model, solutions.second.problem.scene.model)
    return f"Dashed: {title}", report.headline, *report.details, *([report.notice] if report.notice else [])
