"""A cache for sweeps, which would otherwise push the window's own solutions out of its cache."""

from vsvm_gui.scene.figure import MOST_PANELS
from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.bundle import SolutionCache, second_scene
from vsvm_gui.solution.model import Solution
from vsvm_gui.solution.problem import solver_input
from vsvm_gui.solvers.monitor import Monitor, unmonitored

_MOST_SAMPLES_KEPT = 20_000  # in all the solutions together


class SweepCache(SolutionCache):
    """Asks `shared` for the solutions of `scene`, and keeps all others to itself."""

    def __init__(self, scene: Scene, shared: SolutionCache) -> None:
        super().__init__(size=min(MOST_PANELS, _MOST_SAMPLES_KEPT // max(1, len(scene.samples))))
        self._shared = shared
        self._shown = [solver_input(each) for each in (scene, second_scene(scene)) if each]

    def solution(
        self, scene: Scene, monitor: Monitor = unmonitored, *, draft: bool = False, run_search: bool = True
    ) -> Solution:
        find = self._shared.solution if solver_input(scene) in self._shown else super().solution
        return find(scene, monitor, draft=draft, run_search=run_search)
