import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from tests.scenes import one_misfit, scene_of
from tests.solvers.version_space.problems import moons
from tests.ui.driver import LEFT
from vsvm_gui.errors import InputError
from vsvm_gui.scene import edits
from vsvm_gui.scene.edits import roles
from vsvm_gui.scene.edits.locks import check_locks
from vsvm_gui.scene.settings import Tolerant
from vsvm_gui.ui.dialogs.error_rate import ErrorRateDialog


def noisy_moons(count=60):
    X, classes = moons(count, noise=0.35)
    return scene_of(*(list(map(tuple, X[classes == c].tolist())) for c in (1, 0)), Tolerant(C=3))


def test_the_empty_card_offers_to_tolerate_the_noise_first(lab):
    lab.open(one_misfit())
    assert not lab.action("Aim for").isVisible()
    assert lab.lab.notice.buttons[0].text() == "Tolerate the noise"
    lab.offer("Tolerate the noise")
    assert lab.report.status == "tolerant"
    assert lab.report.figures["answered"] > 0
    assert {"answered", "volume"} <= lab.roles()
    assert lab.action("Aim for").isVisible()


def test_a_pinned_volume_stays_while_the_tolerance_rises(lab):
    lab.open(noisy_moons())
    answered = lab.report.figures["answered"]
    lab.keys("V")
    lab.type_value("tolerance", "3")
    assert lab.report.figures["answered"] < answered
    assert lab.shape("pinned").legend == "Edge of the volume: Tolerance = 1"
    assert lab.live.outcome.solutions.second.report.figures["answered"] == answered
    lab.keys("V")
    assert "pinned" not in lab.roles()


def test_the_probe_draws_the_cheapest_rival_through_its_point(lab):
    scene = scene_of([(1, 0)], [(-1, 0)], Tolerant(kernel="linear", C=1, tolerance=0.3))
    lab.open(edits.with_overlays(scene, probe=(0.5, 0.0)))
    assert np.allclose(np.vstack(lab.shape("challenger").lines)[:, 0], 0.5)
    assert "costs 0.389, more than the tolerance of 0.3" in lab.lab.result.notes.text()  # 7 / 18


def test_the_flip_cost_map_takes_the_place_of_the_fills(lab):
    lab.open(noisy_moons(30))
    lab.menu("Flip Cost Map")
    assert lab.roles() & {"reliability", "answered", "answered-edge"} == {"reliability", "answered-edge"}


def aiming(lab, scene, rate):
    lab.open(scene)
    lab.menu("Aim for an Error Rate")
    dialog = lab.dialog(ErrorRateDialog)
    QTest.keyClicks(dialog.rate, rate)
    lab.settle()
    return dialog


def test_aiming_shows_each_classs_cost_and_gives_each_its_slider(lab):
    dialog = aiming(lab, noisy_moons(), "10")
    QTest.keyClicks(dialog.class_rates["-1"], "2")
    assert (
        "never ruled out: 2% takes 49 of its rows, and it has 30. Its rows allow 3.23%" in dialog.text.text()
    )
    QTest.keyClicks(dialog.class_rates["-1"], "0")
    assert all(words in dialog.text.text() for words in ("a share of all samples", "Estimated, not proved"))
    cells = [[cell.text() for cell in row] for row in dialog.cells.values()]
    assert cells[0][::3] == ["30", "7% (0 to 23%)"]  # two rows, as 31 × 10% allows
    assert int(cells[1][3].partition("%")[0]) <= 20
    QTest.mouseClick(dialog.use, LEFT)
    assert [f"{each:g}" for each in lab.scene.model.class_tolerances] == [row[1] for row in cells]
    settings = lab.lab.settings
    assert settings.sliders["tolerance"].isHidden()
    lab.settle()
    assert not settings.class_tolerances.geometry().intersects(settings.sliders["gamma"].geometry())
    field = settings.class_tolerances.sliders[0].field
    field.selectAll()
    QTest.keyClicks(field, "inf\r")
    lab.settle()
    assert lab.report.figures["answered_by_class"]["-1"] == 0 < lab.report.figures["answered_by_class"]["+1"]
    settings.by_class.click()
    assert (lab.scene.model.class_tolerances, settings.sliders["tolerance"].isHidden()) == ((), False)


def test_the_guard_withholds_far_answers_and_the_probe_says_so(lab):
    scene = scene_of([(-0.2, 0), (0.2, 0)], [(0, 0)], Tolerant(gamma=20, tolerance=0.001, guard_far=False))
    lab.open(edits.with_overlays(scene, probe=(0.9, 0.9)))
    assert lab.report.figures["answered"] > 0.9
    QTest.mouseClick(lab.lab.settings.guard_far, LEFT, pos=QPoint(8, 8))
    lab.settle()
    assert 0.05 < lab.report.figures["answered"] < 0.25
    assert all(words in lab.lab.result.notes.text() for words in ("No answer", "far from every sample"))


def test_a_locked_tolerance_locks_the_guard(lab):
    lab.open(edits.changed(noisy_moons(), locked=("tolerance",)))
    assert not lab.lab.settings.guard_far.isEnabled()
    with pytest.raises(InputError, match="locked: Tolerance"):
        check_locks(lab.scene, edits.with_model(lab.scene, guard_far=False))


def test_test_samples_prove_a_rate_only_if_they_are_enough(lab):
    dialog = aiming(lab, roles.split(noisy_moons(), 0.25), "15")
    assert "on 15 test samples" in dialog.text.text()
    assert "Proved" in dialog.text.text()
    for rate, words in (
        ("5", "Estimated"),
        ("1", "takes at least 99"),
        ("many", "many"),
        ("100", "below 100"),
    ):
        dialog.rate.setText(rate)
        assert words in dialog.text.text()
        assert dialog.use.isEnabled() == (rate == "5")
    dialog.reject()
