import subprocess
import sys
import threading
from pathlib import Path

import pytest
from PIL import Image
from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QGuiApplication

from tests.export.figure_scenes import BOXES, POINTS, figured
from vsvm_gui.export.figure import render_figure
from vsvm_gui.scene.edits import with_model, with_overlays
from vsvm_gui.scene.figure import Sweep
from vsvm_gui.scene.file import load_scene, save_scene
from vsvm_gui.solution.bundle import SolutionCache
from vsvm_gui.solvers.monitor import Progress
from vsvm_gui.ui.exporting import dialog as export_dialog
from vsvm_gui.ui.exporting.dialog import ExportDialog
from vsvm_gui.ui.exporting.fields import NumberField
from vsvm_gui.ui.jobs import any_job_is_busy


@pytest.fixture
def settle(qtbot):
    return lambda dialog: qtbot.waitUntil(lambda: not dialog.is_busy, timeout=300_000)


@pytest.fixture
def opened(qtbot, settle, tmp_path, monkeypatch):
    """Opens a dialog whose file chooser takes the name suggested."""
    monkeypatch.setattr(export_dialog, "ask_save_path", lambda parent, title, suggested, filters: suggested)

    def open_dialog(scene, name="figure.png", cache=None):
        dialog = ExportDialog(scene, cache or SolutionCache(), tmp_path / name, None)
        qtbot.addWidget(dialog)
        dialog.open()
        settle(dialog)
        return dialog

    yield open_dialog
    qtbot.waitUntil(lambda: not any_job_is_busy(), timeout=60_000)


def retype(qtbot, field, text):
    field.selectAll()
    qtbot.keyClicks(field, text)


def click(qtbot, button):
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)


def test_the_choices_reach_the_preview_the_file_and_the_scene(opened, qtbot, settle, tmp_path):
    dialog = opened(POINTS)
    form = dialog.form
    assert not dialog.preview.frames[0].allGray()
    retype(qtbot, form.page.numbers["width_mm"], "85")
    retype(qtbot, form.page.title, "<b>$a$</b>")
    for switch in (form.style_tab.greyscale, form.style_tab.layers["support"]):
        qtbot.keyClick(switch, Qt.Key.Key_Space)
    settle(dialog)
    assert dialog.preview.frames[0].allGray()
    assert dialog.size_label.text().startswith("85 × ")
    assert "1,004 × " in dialog.size_label.text()

    qtbot.keyClick(form.format_choice, Qt.Key.Key_Down)
    with (
        qtbot.waitSignal(dialog.settings_chosen) as chosen,
        qtbot.waitSignal(dialog.exported, timeout=60_000) as done,
    ):
        qtbot.keyClick(form.page.title, Qt.Key.Key_Return)
    wanted = figured(with_overlays(POINTS, hidden=("support",)), dpi=300, greyscale=True, title="<b>$a$</b>")
    assert (chosen.args, done.args) == ([wanted], [tmp_path / "figure.svg"])
    assert done.args[0].read_bytes() == render_figure(wanted, "svg")
    assert not dialog.isVisible()


@pytest.mark.parametrize("sweep", [None, Sweep("gamma", (1e-5, 2.5)), Sweep("C", tuple(range(1, 15)))])
def test_saved_settings_come_back_unchanged(qtbot, sweep):
    scene = with_overlays(POINTS, hidden=("worst", "volume"))
    scene = figured(scene, width_mm=84.667, font_size=7.5, legend=False, embed_scene=False, sweep=sweep)
    dialog = ExportDialog(scene, SolutionCache(), Path("figure.pdf"), None)
    assert dialog.form.scene() == scene
    assert dialog.form.format == ("gif" if sweep and len(sweep.values) > 12 else "pdf")
    dialog.reject()


def test_copying_puts_the_full_size_image_on_the_clipboard(opened, qtbot, settle):
    dialog = opened(figured(POINTS, dpi=254))
    click(qtbot, dialog.copy_button)
    settle(dialog)
    image = QGuiApplication.clipboard().image()
    QGuiApplication.clipboard().clear()
    assert (image.width(), image.dotsPerMeterX()) == (850, 10_000)
    assert "vsvm-scene" not in image.textKeys()
    assert dialog.isVisible()
    assert "Copied" in dialog.message.text()


def test_panels_and_their_mistakes(opened, qtbot, settle):
    dialog = opened(POINTS)
    qtbot.keyClick(dialog.form.panels.source, Qt.Key.Key_Down)
    settle(dialog)
    assert dialog.form.scene().figure.sweep == Sweep("C", (1, 10, 100))
    assert dialog.preview.frames[0].width() > 1.5 * dialog.preview.frames[0].height()
    for values, cause in (("1, x", "'x' is not a number"), ("1, -2", "Cannot sweep C to -2")):
        retype(qtbot, dialog.form.panels.sweep.values, values)
        settle(dialog)
        assert cause in dialog.problem.text()
        assert not dialog.preview.frames
        assert not dialog.export_button.isEnabled()
    qtbot.keyClick(dialog.form.panels.sweep.parameter, Qt.Key.Key_Down)
    settle(dialog)
    assert dialog.form.scene().figure.sweep == Sweep("gamma", (0.25, 2.5, 25))
    assert dialog.export_button.isEnabled()
    assert not dialog.problem.isVisible()


@pytest.mark.parametrize(
    ("locale", "typed", "value"),
    [
        *((locale, typed, 8.5) for locale in ("de_DE", "fr_FR", "en_US") for typed in ("8.5", "8,5")),
        ("en_US", "1,200", 1200),
        ("de_DE", "1,200", 1.2),
    ],
)
def test_a_number_reads_the_same_with_a_point_or_a_comma(qtbot, locale, typed, value):
    field = NumberField("Size", "", 1, 2000, 10, "pt")
    field.setLocale(QLocale(locale))
    retype(qtbot, field, typed)
    qtbot.keyClick(field, Qt.Key.Key_Return)
    field.interpretText()
    assert field.value() == value


def test_a_preset_and_the_style_reach_the_settings(opened, qtbot, settle):
    dialog = opened(POINTS)
    form = dialog.form
    qtbot.keyClick(form.preset, Qt.Key.Key_End)
    qtbot.keyClicks(form.style_tab.mark_choices[1], "Ci")
    settle(dialog)
    assert "1,920 × 1,080" in dialog.size_label.text()
    assert (form.scene().figure.marks, form.scene().figure.colours) == (("up", "circle"), ())
    assert form.preset.currentData() == "slide"
    retype(qtbot, form.page.numbers["height_mm"], "0")
    assert (form.preset.currentData(), form.scene().figure.height_mm) == ("", None)


def test_scenes_are_added_ordered_and_captioned(opened, qtbot, settle, tmp_path, monkeypatch):
    save_scene(BOXES, tmp_path / "boxes.vsvm")
    monkeypatch.setattr("vsvm_gui.ui.exporting.tabs.panels.ask_open_path", lambda *_: tmp_path / "boxes.vsvm")
    dialog = opened(figured(POINTS))
    tab = dialog.form.panels
    dialog.form.tabs.setCurrentWidget(tab)
    qtbot.keyClick(tab.source, Qt.Key.Key_End)
    for text in ("Add This", "Add This", "Remove", "Add File…"):
        click(qtbot, tab.buttons[text])
    qtbot.keyClicks(tab.caption, "Boxes")
    click(qtbot, tab.buttons["Earlier"])
    tab.list.setCurrentRow(1)
    qtbot.keyClick(tab.has_caption, Qt.Key.Key_Space)
    click(qtbot, dialog.export_button)
    settle(dialog)
    carried = load_scene(tmp_path / "figure.png")
    assert (carried.panels, carried.figure.captions) == ((BOXES, POINTS), ("Boxes", ""))
    again = opened(carried)
    assert again.form.scene() == carried


def test_too_large_an_image_is_refused_before_a_name_is_asked(opened, qtbot, settle):
    dialog = opened(POINTS)
    retype(qtbot, dialog.form.page.numbers["dpi"], "4000")
    settle(dialog)
    qtbot.keyClick(dialog.form.page.numbers["dpi"], Qt.Key.Key_Return)
    assert "16,000" in dialog.problem.text()
    assert not dialog.is_busy


def test_an_animation_plays_and_is_exported(opened, qtbot, settle, tmp_path):
    dialog = opened(figured(BOXES))
    animation = dialog.form.animation
    qtbot.keyClicks(dialog.form.format_choice, "Anim")
    qtbot.keyClicks(animation.parameter, "Box")
    retype(qtbot, animation.frames, "5")
    settle(dialog)
    assert dialog.form.scene().figure.sweep == Sweep("box_scale", (0, 0.25, 0.5, 0.75, 1))
    qtbot.waitUntil(lambda: dialog.preview.frame > 0)
    click(qtbot, dialog.export_button)
    settle(dialog)
    with Image.open(tmp_path / "figure.gif") as gif:
        assert gif.n_frames == 5


def test_the_preview_never_starts_a_long_search(opened, monkeypatch):
    monkeypatch.setattr("vsvm_gui.solution.methods.interval.ends_at_once", lambda *_: False)
    scene, cache = (
        figured(with_model(BOXES, method="linf", kernel="triangular", search="milp")),
        SolutionCache(),
    )
    dialog = opened(scene, cache=cache)
    assert "has to be run first" in dialog.problem.text()
    assert dialog.export_button.text().startswith("Run the search")
    assert cache.solution(scene, run_search=False).report.status == "waiting"
    cache.solution(scene)
    assert opened(scene, cache=cache).preview.frames


def test_a_failed_export_says_why_and_keeps_the_dialog(opened, qtbot, settle, tmp_path):
    (tmp_path / "figure.png").mkdir()
    dialog = opened(figured(POINTS))
    with qtbot.assertNotEmitted(dialog.exported):
        click(qtbot, dialog.export_button)
        settle(dialog)
    assert dialog.problem.isVisible()
    assert "Cannot write" in dialog.problem.text()
    assert dialog.export_button.isEnabled()


@pytest.mark.parametrize("closing", [False, True])
def test_an_export_shows_progress_and_can_be_cancelled(opened, qtbot, settle, tmp_path, monkeypatch, closing):
    def endless(scene, format, cache, monitor):
        assert threading.current_thread() is not threading.main_thread()
        while not threading.Event().wait(0.005):
            monitor(Progress(1, 4, stage="Drawing"))

    dialog = opened(figured(POINTS))
    monkeypatch.setattr("vsvm_gui.export.figure.render_figure", endless)
    click(qtbot, dialog.export_button)
    qtbot.waitUntil(lambda: dialog.progress.value() == 25)
    if closing:
        qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    else:
        click(qtbot, dialog.close_button)
    settle(dialog)
    assert dialog.isVisible() != closing
    assert not list(tmp_path.iterdir())


def test_it_fits_a_small_screen_and_the_keyboard_visits_it_in_order(opened):
    dialog = opened(figured(POINTS, sweep=Sweep("C", (2, 20))))
    form = dialog.form
    assert dialog.minimumSizeHint().width() < 1000
    assert dialog.height() < 680
    stops = [dialog.focusWidget()]
    while dialog.focusNextChild() and dialog.focusWidget() not in stops:
        stops.append(dialog.focusWidget())
    page = form.page
    assert stops[:-3] == [
        *(form.format_choice, form.preset, form.tabs.tabBar(), *page.numbers.values(), page.title),
        *page.axis_titles.values(),
        *page.switches.values(),
        page.embedding.box,
    ]
    assert set(stops[-3:]) == {dialog.export_button, dialog.copy_button, dialog.close_button}
    assert all(stop.accessibleName() for stop in stops)


def test_importing_it_loads_nothing_slow():
    program = (
        "import sys, vsvm_gui.ui.exporting.dialog\n"
        "assert not {'matplotlib', 'scipy', 'sklearn', 'numba'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_scene_is_included_while_the_picture_shows_it_all_or_on_request(opened):
    dialog = opened(figured(POINTS))
    form = dialog.form
    embedding, samples = form.page.embedding, form.style_tab.layers["samples"]
    assert embedding.box.isChecked() and form.scene().figure.embed_scene is None
    samples.click()
    assert not embedding.box.isChecked() and embedding.reason.text().endswith(": hidden samples.")
    embedding.box.click()
    assert form.scene().figure.embed_scene is True
