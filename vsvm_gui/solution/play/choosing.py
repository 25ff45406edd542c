"""Which algorithm a solution can play."""

from dataclasses import replace

from vsvm_gui.scene.display import Overlays
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.methods.interval import IntervalSolution
from vsvm_gui.solution.methods.regression import RegressionSolution
from vsvm_gui.solution.methods.version_space import VersionSpaceSolution
from vsvm_gui.solution.model import Solution
from vsvm_gui.solution.play.searches import regression_play, search_play
from vsvm_gui.solution.play.steps import Play, SearchStep, Step
from vsvm_gui.solution.play.vote import vote_play


def play_of(scene: Scene, solution: Solution) -> Play | None:
    if solution.report.status == "unfinished" or not scene.has_plane:
        return None
    if isinstance(solution, IntervalSolution):
        return None if solution.result.is_constant else search_play(solution)
    if isinstance(solution, RegressionSolution):
        return regression_play(solution)
    probe = None if any(scene.overlays.probe_size) else scene.overlays.probe
    if isinstance(solution, VersionSpaceSolution) and probe:
        return vote_play(solution, probe, scene.slice_through)
    return None


def step_asked(overlays: Overlays, steps: tuple[Step, ...]) -> int | None:
    """Counting from 1. A number past the end gives the last."""
    if overlays.step:
        return min(overlays.step, len(steps))
    ends = [number for number, step in enumerate(steps, 1) if step.ends_round]
    return ends[min(overlays.round, len(ends)) - 1] if overlays.round and ends else None


def at_step(solution: Solution, step: Step) -> Solution:
    """With the step's words, and in a search with its f."""
    if isinstance(step, SearchStep) and isinstance(solution, IntervalSolution | RegressionSolution):
        return replace(solution, round=step.round, report=step.report)  # type: ignore[arg-type]
    return replace(solution, report=step.report)
