"""The figures of a solved scene: on its training samples, and on samples that it has not seen."""

from dataclasses import dataclass

from vsvm_gui.errors import InputError, SolverError
from vsvm_gui.evaluation.folds import validation_folds
from vsvm_gui.evaluation.scores import Scores, score
from vsvm_gui.solution.counting import counted
from vsvm_gui.solution.model import Solution
from vsvm_gui.solvers.monitor import Monitor, unmonitored


@dataclass(frozen=True, eq=False)
class Assessment:
    solution: Solution
    training: Scores
    held_out: Scores | None
    basis: str  # what `held_out` was counted on, or why there is none


def assess(solution: Solution, monitor: Monitor = unmonitored, seed: int = 0) -> Assessment:
    """Held out are the test samples if there are any, and otherwise each sample once, by cross-validation."""
    problem = solution.problem
    scene, tests = problem.scene, problem.samples.is_test.nonzero()[0]
    training = score(solution, problem.training, monitor)
    if len(tests):
        basis = f"Held out: {counted(len(tests), 'test sample')}."
        return Assessment(solution, training, score(solution, tests, monitor), basis)
    if scene.model.is_long_search:
        basis = "This search is too long to repeat on folds. Add test samples for held-out figures."
        return Assessment(solution, training, None, basis)
    try:
        folds = validation_folds(scene, problem.training, seed, monitor)
    except InputError:
        return Assessment(solution, training, None, "Too few samples to hold any out.")
    try:
        # One after another, which leaves the other cores to the next picture.
        parts = [score(fold.fit(scene.model, monitor), fold.held_out, monitor) for fold in folds]
    except (InputError, SolverError) as error:
        return Assessment(solution, training, None, f"No held-out figures, as a fold failed. {error}")
    basis = f"Held out: {len(folds)}-fold cross-validation of {problem.counted(len(training))}."
    return Assessment(solution, training, Scores.pooled(parts), basis)
