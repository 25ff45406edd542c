"""All the solutions that one picture needs, and a cache that spares solving them twice."""

import dataclasses
import threading
from collections import OrderedDict
from dataclasses import dataclass

from msgspec.structs import replace

from vsvm_gui.errors import InputError, SolverError
from vsvm_gui.scene.edits.adversary import has_adversary
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import Regression
from vsvm_gui.solution.model import Report, Solution, failed
from vsvm_gui.solution.one_class import with_one_class_warning
from vsvm_gui.solution.play.steps import Step
from vsvm_gui.solution.problem import Problem, solver_input
from vsvm_gui.solvers.monitor import Monitor, unmonitored
from vsvm_gui.solvers.version_space.starts import Starts


@dataclass(frozen=True, eq=False)
class Solutions:
    main: Solution  # at the step asked for, if any
    second: Solution | None  # the model compared
    steps: tuple[Step, ...] = ()  # of Play, while one of them is shown
    step_number: int = 0  # which, counting from 1
    worst_case: Solution | None = None  # minimax, while the student is the adversary

    @property
    def step(self) -> Step | None:
        return self.steps[self.step_number - 1] if self.steps else None

    @property
    def is_draft(self) -> bool:
        return any(each.is_draft for each in (self.main, self.second, self.worst_case) if each)


def second_scene(scene: Scene) -> Scene | None:
    model, overlays = scene.model, scene.overlays
    if overlays.compare is None or scene.is_regression != isinstance(overlays.compare, Regression):
        return None
    return replace(
        scene, model=overlays.compare.changed(positive=model.value("positive"), box_scale=model.box_scale)
    )


def worst_case_scene(scene: Scene) -> Scene | None:
    if not has_adversary(scene):
        return None
    return replace(
        scene, model=scene.model.changed(method="minimax", multiclass=scene.model.value("multiclass"))
    )


def in_passing(
    scene: Scene, earlier: Report, monitor: Monitor, starts: Starts | None = None
) -> Solutions | None:
    """A draft for one frame of a drag. Words that would be costly are those of an earlier frame.

    None where that would not do: with a second model, a step, a long search or another status.
    """
    from vsvm_gui.solution.solve import solve_problem

    if (
        second_scene(scene)
        or has_adversary(scene)
        or scene.overlays.is_at_a_step
        or scene.model.is_long_search
    ):
        return None
    problem = Problem.of(scene)
    solution = solve_problem(dataclasses.replace(problem, is_brief=True, starts=starts), monitor, draft=True)
    if solution.report.status != earlier.status:
        return None
    report = solution.report if solution.report.headline else earlier
    return Solutions(dataclasses.replace(solution, problem=problem, report=report), None)


class SolutionCache:
    """The last few solutions. Threads may share it, since a solution never changes."""

    def __init__(self, size: int = 6) -> None:
        self._size = size
        self._solutions: OrderedDict[Scene, Solution] = OrderedDict()
        # Kept apart, or a drag would push out the results that took longest.
        self._searches: OrderedDict[Scene, Solution] = OrderedDict()
        self._played: tuple[Solution, object, tuple[Step, ...]] | None = None
        self._lock = threading.Lock()

    def keep(self, solution: Solution, *, was_quick: bool = False) -> None:
        scene = solution.problem.scene
        store = self._searches if scene.model.is_long_search and not was_quick else self._solutions
        with self._lock:
            store[scene] = solution
            store.move_to_end(scene)
            if len(store) > self._size:
                store.popitem(last=False)

    def solution(
        self, scene: Scene, monitor: Monitor = unmonitored, *, draft: bool = False, run_search: bool = True
    ) -> Solution:
        """Without `run_search`, a long search gives what is known: its size, or its best result so far."""
        from vsvm_gui.solution.solve import solve

        key = solver_input(scene)
        with self._lock:
            known = self._searches.get(key) or self._solutions.get(key)
        if scene.model.is_long_search and not run_search:
            solution = known or solve(scene, monitor, run_search=False)
            if known is None and solution.has_model:
                self.keep(solution, was_quick=True)
            return solution
        if known is None or known.report.status == "unfinished":
            solution = solve(scene, monitor, draft=draft)
        else:
            solution = known if draft else with_one_class_warning(known.finished(monitor))
        self.keep(solution)
        return solution

    def with_offers(self, solutions: Solutions, monitor: Monitor = unmonitored) -> Solutions:
        if not solutions.main.lacks_offers or solutions.steps:
            return solutions
        main = solutions.main.with_offers(monitor)
        self.keep(main)
        return dataclasses.replace(solutions, main=main)

    def solutions(
        self, scene: Scene, monitor: Monitor = unmonitored, *, draft: bool = False, run_search: bool = True
    ) -> Solutions:
        main = self.solution(scene, monitor, draft=draft, run_search=run_search)
        shown = self._at_step(scene, main, monitor) if scene.overlays.is_at_a_step else Solutions(main, None)

        def beside(other: Scene | None) -> Solution | None:
            if other is None:
                return None
            try:
                return self.solution(other, monitor, draft=draft, run_search=run_search)
            except (InputError, SolverError) as error:
                if run_search:
                    raise
                return failed(other, error)

        return dataclasses.replace(
            shown, second=beside(second_scene(scene)), worst_case=beside(worst_case_scene(scene))
        )

    def _at_step(self, scene: Scene, solution: Solution, monitor: Monitor) -> Solutions:
        from vsvm_gui.solution.play.choosing import at_step, play_of, step_asked

        if (play := play_of(scene, solution)) is None:
            return Solutions(solution, None)
        played, place = self._played, (scene.overlays.probe, scene.slice_through)
        if played is None or played[:2] != (solution, place):
            played = self._played = solution, place, tuple(play.make_steps(monitor))
        steps = played[2]
        if (number := step_asked(scene.overlays, steps)) is None:
            return Solutions(solution, None)
        return Solutions(at_step(solution, steps[number - 1]), None, steps, number)
