import threading
from time import sleep

import numpy as np
import pytest
from PySide6.QtWidgets import QDialogButtonBox

from tests.scenes import four_boxes, one_misfit, overlapping_boxes, scene_of, two_points
from tests.ui.driver import wait_until
from vsvm_gui.errors import SolverError
from vsvm_gui.scene.generators import generate
from vsvm_gui.scene.model import Origin
from vsvm_gui.scene.presets import preset
from vsvm_gui.scene.settings import L2, METHODS, Linf, Minimax, VersionSpace
from vsvm_gui.solvers.interval.solve import solve_interval
from vsvm_gui.solvers.monitor import Progress
from vsvm_gui.ui.dialogs.extension import ExtensionDialog
from vsvm_gui.ui.live.solver import draw


def many_boxes(count, model):
    rows = np.linspace(-0.8, 0.8, count // 2).tolist()
    return scene_of(
        [((0.1, 0.6), (y, y + 0.1)) for y in rows], [((-0.6, -0.1), (y, y + 0.1)) for y in rows], model
    )


@pytest.mark.parametrize("offer", ["Raise C to", "Set it aside"])
def test_an_empty_version_space_offers_ways_out_that_work(lab, offer):
    lab.open(one_misfit())
    assert {"empty", "misfit"} <= lab.roles()
    assert "1 ringed point is misfit" in lab.lab.notice.label.text()
    lab.offer(offer)
    assert lab.report.status == "consistent"
    assert ("set-aside" in lab.roles()) == (offer == "Set it aside")


def test_a_constant_solution_marks_the_overlap_and_offers_a_scale_that_works(lab):
    lab.open(overlapping_boxes(Minimax()))
    assert "boundary" not in lab.roles()
    (ring,) = lab.shape("overlap").rings
    assert [*ring.min(axis=0), *ring.max(axis=0)] == pytest.approx([-0.2, -0.2, 0.2, 0.2], abs=0.005)
    lab.offer("Shrink the boxes")
    assert {"boundary", "worst", "drawn-box"} <= lab.roles()


def test_every_method_and_kernel_draws_and_shows_only_its_parameters(lab):
    lab.open(four_boxes(Minimax()))
    for method, kind in METHODS.items():
        lab.choose("method", method)
        for kernel in kind.kernels:
            lab.choose("kernel", kernel)
            assert lab.roles() & {"boundary", "base-boundary"}, (method, kernel)
            shown = {name for name, slider in lab.lab.settings.sliders.items() if slider.isVisible()}
            assert shown == set(lab.scene.model.parameters)


def test_the_probe_shows_a_consistent_challenger_only_in_the_volume(lab):
    lab.open(scene_of([(1.0, 0.0)], [(-1.0, 0.0)], VersionSpace(kernel="linear", C=1)))
    lab.keys("Q")
    lab.mouse("press", (0.2, 0.0))
    assert "challenger" in lab.roles()
    assert "challenger-error" not in lab.roles()
    assert "No answer" in lab.lab.result.notes.text()
    lab.mouse("move", (0.5, 0.0))
    assert "challenger-error" in lab.roles()
    assert "Answers +1" in lab.lab.result.notes.text()
    lab.mouse("release", (0.5, 0.0))
    lab.keys("Esc")
    assert "probe" not in lab.roles()


def test_hovering_reads_out_the_vote(lab):
    lab.mouse("hover", (0.5, 0.0))
    wait_until(lambda: lab.window.readout.text() == "x1 = 0.5, x2 = 0    Answers +1", 20)
    lab.menu("Clear All")
    assert lab.window.readout.text() == ""


def test_a_notice_can_be_put_away_until_it_changes(lab):
    lab.open(one_misfit())
    lab.lab.notice.close_button.click()
    lab.keys("Ctrl+=")
    lab.settle()
    assert not lab.lab.notice.isVisible()
    lab.menu("Clear All")
    lab.settle()
    assert lab.lab.notice.isVisible()


def test_the_overlays_of_the_explore_menu(lab):
    lab.open(preset("moons").scene())
    lab.keys("V", "]", "K", "T")
    assert {"pinned", "contradicted", "concept"} <= lab.roles()
    assert "Dashed: C =" in lab.lab.result.second.text()
    lab.keys("V", "K", "T", "M")
    assert lab.roles() & {"reliability", "volume", "pinned"} == {"reliability"}
    assert lab.live.outcome.layer.colour_bar


def test_a_hidden_layer_is_not_drawn(lab):
    lab.menu("Support vectors")
    assert "support" not in lab.roles()


def test_volume_extension_offers_its_c(lab):
    lab.open(generate(Origin(generator="blobs", size=30, noise=0.1)))
    lab.menu("Extend the Volume")
    dialog = lab.dialog(ExtensionDialog)
    wait_until(lambda: "guarantee" in dialog.text.text())
    (button,) = (
        b for b in dialog.buttons.buttons() if dialog.buttons.buttonRole(b) == QDialogButtonBox.AcceptRole
    )
    text = button.text()
    button.click()
    assert text == f"Use C = {lab.scene.model.C:g}"


def test_a_comparison_has_its_own_figures_and_follows_the_sliders(lab):
    lab.open(four_boxes(Minimax()))
    lab.choose("compare", "Midpoints")
    lab.type_value("gamma", "4")
    assert "second-boundary" in lab.roles()
    assert lab.scene.overlays.compare.gamma == 4
    assert "Worst-case hinge" in lab.lab.result.second.text()


def test_a_long_search_shows_its_size_and_waits_to_be_started(lab):
    lab.open(many_boxes(8, L2(kernel="triangular", search="published")))
    assert "65,536 programs" in lab.lab.notice.label.text()
    assert "boundary" not in lab.roles()
    lab.offer("Start")
    wait_until(lambda: lab.report.status == "best corner")
    lab.keys("N", "Up")
    assert lab.report.status == "waiting"
    lab.keys("Ctrl+Z")
    assert lab.report.status == "best corner"


def test_a_long_search_shows_its_best_so_far_and_cancels(lab, monkeypatch):
    def never_ending(*arguments, monitor, **options):
        def linger(progress):
            monitor(progress)
            while progress.partial:
                sleep(0.01)
                monitor(Progress(progress.done, progress.total))

        return solve_interval(*arguments, monitor=linger, **options)

    monkeypatch.setattr("vsvm_gui.solution.methods.interval.solve_interval", never_ending)
    lab.open(many_boxes(8, L2(kernel="triangular", search="published")))
    lab.offer("Start")
    wait_until(lambda: lab.live.outcome.solutions.main.report.status == "unfinished")
    assert "of at most 65,536" in lab.lab.notice.label.text()
    lab.keys("Esc")
    assert lab.report.headline == "Best so far"
    lab.keys("Ctrl+=")
    assert "boundary" in lab.roles()
    assert "stopped" in lab.lab.notice.label.text()


def test_too_long_a_search_is_refused_with_its_count(lab):
    lab.open(many_boxes(10, L2(kernel="triangular", search="published")))
    assert "1,048,576" in lab.lab.notice.label.text()
    lab.offer("Use the ascent")
    assert lab.report.status == "best found"


def test_the_views_of_z_and_of_the_kernels(lab):
    lab.open(
        scene_of([(0.5, 0.5), (0.5, -0.5)], [(-0.5, 0.0)], Linf(kernel="triangular", sigma2=2, nu=1 / 3))
    )
    lab.menu("The Set Z")
    view = lab.window.side_view.views["z"]
    assert view.drawing.isVisible()
    assert len(view.chart().parts[-1].points) == 4
    assert all(text in view.counts.text() for text in ("N₁ = 2", "N₂ = 2", "= 64"))
    assert not view.grab().isNull()
    lab.choose("method", "midpoint")
    assert (view.drawing.isVisible(), "C =" in view.counts.text()) == (False, False)
    lab.keys("Ctrl+K")
    plot = lab.window.side_view.views["kernel"].plot
    assert np.interp(1, *plot.chart.parts[1].points.T) == pytest.approx(0.5)
    lab.choose("kernel", "poly")
    assert np.interp(0.5, *plot.chart.parts[0].points.T) == pytest.approx(1.5**3)


def test_a_failed_solve_takes_the_old_picture_down(lab, monkeypatch):
    def fail(*arguments, **options):
        raise SolverError("It ran out of iterations.")

    monkeypatch.setattr("vsvm_gui.solution.methods.version_space.fit_version_spaces", fail)
    lab.click((0.1, 0.7))
    assert lab.roles() == {"sample"}
    assert "ran out of iterations" in lab.lab.notice.label.text()


def test_a_failed_comparison_leaves_the_main_result(lab, monkeypatch):
    def fail(*arguments, **options):
        raise SolverError("It ran out of iterations.")

    monkeypatch.setattr("vsvm_gui.solution.methods.interval.solve_interval", fail)
    lab.keys("V")
    lab.choose("compare", "Midpoints")
    assert lab.report.status == "consistent"
    assert "ran out of iterations" in lab.lab.result.second.text()


def test_figures_of_an_earlier_scene_stay_grey_while_the_solver_works(lab, monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(
        "vsvm_gui.ui.live.solver.draw", lambda *given, **named: release.wait(60) and draw(*given, **named)
    )
    lab.type_value("C", "3")
    wait_until(lambda: not lab.lab.result.headline.isEnabled(), 20)
    lab.keys("Q")
    lab.click((0.2, 0.2))
    wait_until(lambda: lab.lab.prober.layer.notes, 20)
    assert not lab.lab.result.headline.isEnabled()
    release.set()
    lab.settle()
    assert lab.lab.result.headline.isEnabled()


def test_closing_in_mid_solve_leaves_no_thread(lab):
    lab.document.open(generate(Origin(generator="moons", size=3000, noise=0.05)), "Large")
    assert any(thread.name == "vsvm-job" for thread in threading.enumerate())
    assert lab.window.close()
    assert not any(thread.name == "vsvm-job" for thread in threading.enumerate())


def test_an_old_picture_never_stands_behind_a_new_scene(lab):
    lab.document.open(two_points(Minimax()), "Other")
    assert {shape.role for shape in lab.canvas.surface.shapes} == {"sample"}
