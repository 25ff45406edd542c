"""Marks on the test samples that the model gets wrong, or leaves unanswered."""

from functools import partial

import numpy as np

from vsvm_gui.evaluation.cases import Cases
from vsvm_gui.evaluation.scores import score
from vsvm_gui.picture.layer import DrawingContext, Layer
from vsvm_gui.picture.samples import marks_among
from vsvm_gui.solution.model import Solution

# More would slow a drag. A box costs about as much as this many points.
_MOST_IN_A_DRAFT, _POINTS_PER_BOX = 400, 10


def verdicts(solution: Solution, context: DrawingContext) -> Layer:
    problem = solution.problem
    tests = np.flatnonzero(problem.samples.is_test)
    if not len(tests) or not solution.has_model or solution.report.status == "round":
        return Layer()
    boxes = (problem.sample_hi[tests] > problem.sample_lo[tests]).any(axis=1).sum()
    if solution.is_draft and len(tests) + _POINTS_PER_BOX * boxes > _MOST_IN_A_DRAFT:
        return Layer()
    values = solution.remembered(
        "test scores", lambda: score(solution, Cases.of(problem.scene)[tests], context.monitor)
    ).values
    mark = partial(
        marks_among, problem.samples, nearness=context.slice.nearness(problem.sample_lo, problem.sample_hi)
    )
    if problem.scene.is_regression:
        return Layer((mark(tests[values["covered"] == 0], "test-wrong", "Test sample not covered"),))
    # If nothing is answered, the canvas says so already.
    unanswered = tests[(values["answered"] == 0) & (solution.report.status not in ("empty", "constant"))]
    return Layer(
        (
            mark(tests[values["wrong"] == 1], "test-wrong", "Test sample answered wrongly"),
            mark(unanswered, "test-unanswered", "Test sample not answered"),
        )
    )
