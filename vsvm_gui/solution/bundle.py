"""All the solutions that one picture needs, and a cache that spares solving them twice."""

import dataclasses
import threading
from collections import OrderedDict
from dataclasses import dataclass

from msgspec.structs import replace

from vsvm_gui.errors import InputError, SolverError
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.settings import Regression
from vsvm_gui.solution.model import Report, Solution, failed
from vsvm_gui.solution.one_class import with_one_class_warning
from vsvm_gui.solution.problem import Problem, solver_input
from vsvm_gui.solvers.monitor import Monitor, unmonitored


@dataclass(frozen=True, eq=False)
class Solutions:
    main: Solution  # at the round asked for, if any
    second: Solution | None  # the model compared

    @property
    def is_draft(self) -> bool:
        return self.main.is_draft or (self.second is not None and self.second.is_draft)


def second_scene(scene: Scene) -> Scene | None:
    model, overlays = scene.model, scene.overlays
    if overlays.compare is None or scene.is_regression != isinstance(overlays.compare, Regression):
        return None
    return replace(
        scene, model=overlays.compare.changed(positive=model.value("positive"), box_scale=model.box_scale)
    )


def in_passing(scene: Scene, earlier: Report, monitor: Monitor) -> Solutions | None:
    """A draft for one frame of a drag. Words that would be costly are those of an earlier frame.

    None where that would not do: with a second model, a round, a long search or another status.
    """
    from vsvm_gui.solution.solve import solve_problem

    if second_scene(scene) or scene.overlays.round or scene.model.is_long_search:
        return None
    problem = Problem.of(scene)
    solution = solve_problem(dataclasses.replace(problem, is_fold=True), monitor, draft=True)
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
        self._lock = threading.Lock()

    def keep(self, solution: Solution) -> None:
        scene = solution.problem.scene
        store = self._searches if scene.model.is_long_search else self._solutions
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
            return known or solve(scene, monitor, run_search=False)
        if known is None or known.report.status == "unfinished":
            solution = solve(scene, monitor, draft=draft)
        else:
            solution = known if draft else with_one_class_warning(known.finished(monitor))
        self.keep(solution)
        return solution

    def with_offers(self, solutions: Solutions, monitor: Monitor = unmonitored) -> Solutions:
        if not solutions.main.lacks_offers:
            return solutions
        main = solutions.main.with_offers(monitor)
        self.keep(main)
        return Solutions(main, solutions.second)

    def solutions(
        self, scene: Scene, monitor: Monitor = unmonitored, *, draft: bool = False, run_search: bool = True
    ) -> Solutions:
        main = self.solution(scene, monitor, draft=draft, run_search=run_search)
        if scene.overlays.round and main.bounds and main.report.status != "unfinished":
            main = main.at_round(min(scene.overlays.round, len(main.bounds)))
        if (other := second_scene(scene)) is None:
            return Solutions(main, None)
        try:
            return Solutions(main, self.solution(other, monitor, draft=draft, run_search=run_search))
        except (InputError, SolverError) as error:
            if run_search:
                raise
            return Solutions(main, failed(other, error))
