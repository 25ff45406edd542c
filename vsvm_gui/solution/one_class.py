"""A model can be optimal and still tell nothing, by giving nearly every sample the same class."""

from dataclasses import replace

import numpy as np

from vsvm_gui.solution.model import Report, Solution

_NEARLY_ALL = 0.9
_WARNING = "Gives "


def has_one_class_warning(report: Report) -> bool:
    return report.headline.startswith(_WARNING)


def with_one_class_warning(solution: Solution) -> Solution:
    """Such a model says so in its headline. The old one becomes the first detail."""
    problem, report = solution.problem, solution.report
    # A notice already says what is wrong.
    if not solution.has_model or report.notice or problem.is_brief or problem.scene.is_regression:
        return solution
    given = solution.training_choices
    usual = int(np.bincount(given).argmax())
    is_usual, is_other = given == usual, problem.arrays.groups != usual
    which = "every" if is_usual.all() else "nearly every"
    headline = f"{_WARNING}{which} sample the class {problem.scene.groups[usual].name}"
    # Where the other classes are rare, a model that finds them is right to give most samples one class.
    misses_the_others = 3 * (is_usual & is_other).sum() > 2 * is_other.sum()
    if is_usual.mean() < _NEARLY_ALL or not misses_the_others or report.headline == headline:
        return solution
    details = (report.headline, *report.details)
    return replace(solution, report=replace(report, headline=headline, caption=headline, details=details))
