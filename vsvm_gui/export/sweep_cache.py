"""A cache for sweeps, which would otherwise push the window's own solutions out of its cache."""

from vsvm_gui.scene.model import Scene
from vsvm_gui.solution.bundle import SolutionCache, second_scene
from vsvm_gui.solution.model import Solution, essence
from vsvm_gui.solvers.monitor import Monitor, unmonitored

MOST_PANELS = 12


class SweepCache(SolutionCache):
    """Asks `shared` for the solutions of `scene`, and keeps all others to itself."""

    def __init__(self, scene: Scene, shared: SolutionCache) -> None:
        super().__init__(size=MOST_PANELS + 1)
        self._shared = shared
        self._shown = [essence(each) for each in (scene, second_scene(scene)) if each]

    def solution(
        self, scene: Scene, monitor: Monitor = unmonitored, *, draft: bool = False, patient: bool = True
    ) -> Solution:
        find = self._shared.solution if essence(scene) in self._shown else super().solution
        return find(scene, monitor, draft=draft, patient=patient)
