import pytest

from tests.export.figure_scenes import POINTS, figured
from vsvm_gui.errors import InputError
from vsvm_gui.export.panels.cache import SweepCache
from vsvm_gui.export.panels.sweep import parse_values, spaced_values
from vsvm_gui.export.panels.variants import variants
from vsvm_gui.scene.edits import with_model
from vsvm_gui.scene.figure import Sweep
from vsvm_gui.solution.bundle import SolutionCache


def test_steps_follow_the_parameters_slider():
    assert spaced_values("C", 1, 100, 5) == (1, 3.2, 10, 32, 100)
    assert spaced_values("box_scale", 1, 0, 5) == (1, 0.75, 0.5, 0.25, 0)
    assert spaced_values("degree", 1, 3, 20) == (1, 2, 3)
    assert len(set(spaced_values("C", 10, 10.01, 120))) == 120


def test_values_are_read_however_they_are_set_apart():
    assert parse_values(" 0.5, 5;50  1e3,") == (0.5, 5, 50, 1000)
    assert parse_values("0,5; 1,5") == parse_values("0,5 1,5") == parse_values("0.5,1.5") == (0.5, 1.5)
    assert parse_values("1,10,100") == (1, 10, 100)


@pytest.mark.parametrize("text", ["", "1, ten", "nan", "1e999", "10; 1,000", "1,10, 100,2,3", "1 " * 121])
def test_unusable_values_are_refused(text):
    with pytest.raises(InputError):
        parse_values(text)


def test_a_degree_is_whole():
    scene = with_model(POINTS, kernel="poly")
    assert [
        each.scene.model.degree for each in variants(figured(scene, sweep=Sweep("degree", (1.0, 2.0))))
    ] == [1, 2]
    with pytest.raises(InputError, match=r"degree to 1\.5"):
        variants(figured(scene, sweep=Sweep("degree", (1.5,))))


def test_a_sweep_leaves_the_shared_cache_alone():
    shared = SolutionCache(size=1)
    shown, cache = shared.solution(POINTS), SweepCache(POINTS, shared)
    other = cache.solution(with_model(POINTS, C=3))
    assert cache.solution(with_model(POINTS, C=3)) is other
    assert cache.solution(figured(POINTS)) is shared.solution(POINTS) is shown
