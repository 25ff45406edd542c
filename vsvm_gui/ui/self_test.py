"""The self-test's checks, made in the real window. Each returns what it saw, or raises."""

import logging
import pkgutil
import sys
from collections.abc import Callable
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from time import monotonic

from msgspec.structs import replace
from PySide6.QtCore import QEventLoop, QTimer, qInstallMessageHandler
from PySide6.QtWidgets import QMessageBox

import vsvm_gui
from vsvm_gui.errors import SolverError
from vsvm_gui.scene.file import load_scene
from vsvm_gui.scene.lessons import bundled_lessons
from vsvm_gui.scene.model import Sample, Scene
from vsvm_gui.scene.presets import preset
from vsvm_gui.scene.settings import METHODS, Linf
from vsvm_gui.ui.application import Application
from vsvm_gui.ui.importing.dialog import ImportDialog

# The first launch compiles, perhaps on an old laptop.
_PATIENCE_SECONDS = 900
_ANSWERS = ("consistent", "tolerant", "optimal", "best found")
_BOXES = tuple(
    Sample((x, x + 0.1), (y, y + 0.1), label)
    for x, y, label in [(-0.7, -0.5, "+1"), (-0.4, -0.6, "+1"), (0.4, 0.3, "-1"), (0.6, 0.6, "-1")]
)
_ROWS = [(i + 0.5, i * 7 % 5 + 0.25, "élevée" if i > 5 else "réduite") for i in range(12)]
_SIGNATURES = {"png": b"\x89PNG", "svg": b"<?xml", "pdf": b"%PDF"}


class SelfTest:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._errors: list[BaseException] = []
        sys.excepthook = lambda kind, error, trace: self._errors.append(error)
        qInstallMessageHandler(lambda kind, context, message: _relay(message))
        self._application = Application()
        self._window = self._application.window
        self._live = self._window.lab.live

    def run(self, say: Callable[[str], None]) -> None:
        checks = {
            "Window": self._open_window,
            "Modules": self._import_modules,
            "Methods": self._solve_with_every_method,
            "HiGHS": self._prove_by_milp,
            "Lesson": self._open_lesson,
            "Example": self._open_example,
            "Figures": self._export_figures,
            "Workbook": self._import_workbook,
            "Text table": self._import_text,
            "Study": self._study,
        }
        try:
            for name, check in checks.items():
                try:
                    say(f"{name:<11} {check()}")
                except Exception as error:
                    cause = f"{type(error).__name__}: {error}"
                    raise SolverError(f"The self-test failed at {name!r}. {cause}") from error
        finally:
            self._window.document.open(Scene(), "Untitled")  # so that closing asks nothing
            self._window.close()
            logging.shutdown()

    def _wait(self, is_done: Callable[[], bool]) -> None:
        deadline, loop = monotonic() + _PATIENCE_SECONDS, QEventLoop()
        while not is_done():
            QTimer.singleShot(20, loop.quit)
            loop.exec()
            if self._errors:
                raise self._errors[0]
            if isinstance(box := self._application.activeModalWidget(), QMessageBox):
                raise RuntimeError(box.text())
            _require(monotonic() < deadline, f"Nothing happened for {_PATIENCE_SECONDS} seconds.")

    def _answer(self) -> str:
        """The headline of the open scene, once it is solved and painted."""
        self._wait(lambda: self._live.is_settled)
        assert self._live.outcome
        report = self._live.outcome.solutions.main.report
        _require(report.status in _ANSWERS, f"{report.headline}. {report.notice}")
        _require(bool(self._live.outcome.layer.shapes), "Nothing was drawn.")
        self._window.repaint()
        return report.headline

    def _solve(self, scene: Scene) -> str:
        self._window.document.open(scene, "Self-test")
        return self._answer()

    def _open_window(self) -> str:
        self._application.open_window(None)
        self._wait(lambda: self._live.loader.is_done)
        _require(not self._application.windowIcon().pixmap(32).isNull(), "The icon is missing.")
        return f"open on {self._application.platformName()}: {self._answer()}"

    def _import_modules(self) -> str:
        """Most load on first use, so a missing library would show only then."""
        names = [module.name for module in pkgutil.walk_packages(vsvm_gui.__path__, "vsvm_gui.")]
        for name in names:
            if not name.endswith("__main__"):
                import_module(name)
        _require((files("vsvm_gui.resources") / "help" / "guide.md").is_file(), "The guide is missing.")
        return f"{len(names)} found"

    def _solve_with_every_method(self) -> str:
        for settings in METHODS.values():
            self._solve(Scene(samples=_BOXES, model=settings()))
        return ", ".join(METHODS)

    def _prove_by_milp(self) -> str:
        search = self._window.lab.search
        scene = Scene(samples=_BOXES, model=Linf(kernel="triangular", search="milp"))
        self._window.document.open(scene, "Self-test")
        self._wait(lambda: self._live.is_settled)
        search.start()
        self._wait(lambda: search.progress is None)
        return self._answer()

    def _open_lesson(self) -> str:
        lessons = bundled_lessons()
        _require(bool(lessons), "The lessons are missing.")
        self._window.lessons.start(lessons[0])
        _require(self._window.document.scene == lessons[0].steps[0].scene, "The lesson did not start.")
        return f"{lessons[0].title}: {self._answer()}"

    def _open_example(self) -> str:
        example = preset("iris")
        return f"{example.title}: {self._solve(example.scene())}"

    def _export_figures(self) -> str:
        from vsvm_gui.export.figure import export_figure

        scene = self._window.document.scene
        scene = replace(scene, figure=replace(scene.figure, dpi=100.0, title="γ and ν"))
        for format, signature in _SIGNATURES.items():
            path = self._folder / f"figure.{format}"
            export_figure(scene, path, self._live.cache)
            _require(path.read_bytes().startswith(signature), f"{path.name} is not what its name says.")
        _require(load_scene(self._folder / "figure.png").samples == scene.samples, "The PNG lost its scene.")
        return ", ".join(_SIGNATURES)

    def _import_workbook(self) -> str:
        from openpyxl import Workbook

        workbook, path = Workbook(), self._folder / "table.xlsx"
        for row in [("width", "height", "class"), *_ROWS]:
            workbook.active.append(row)
        workbook.save(path)
        return self._import(path)

    def _import_text(self) -> str:
        """As a French spreadsheet saves it, so that encoding and dialect have to be told."""
        path = self._folder / "table.csv"
        lines = ["width;height;class", *(f"{x};{y};{label}".replace(".", ",") for x, y, label in _ROWS)]
        path.write_text("\n".join(lines), encoding="cp1252")
        return self._import(path)

    def _import(self, path: Path) -> str:
        document = self._window.document
        document.open(Scene(), "Untitled")
        self._window.files.open(path)
        dialog = self._window.findChildren(ImportDialog)[-1]
        self._wait(lambda: dialog.import_button.isEnabled() or dialog.problem.isVisible())
        _require(dialog.import_button.isEnabled(), dialog.problem.text())
        dialog.import_button.click()
        self._wait(lambda: bool(document.scene.samples) or dialog.problem.isVisible())
        read = [(sample.x, sample.y, sample.label) for sample in document.scene.samples]
        _require(read == _ROWS, f"{path.name} was misread: {read[:2]}.")
        return f"{len(_ROWS)} rows: {self._answer()}"

    def _study(self) -> str:
        from vsvm_gui.data.tables.reader import read_table
        from vsvm_gui.evaluation.study_data import table_dataset
        from vsvm_gui.study.protocols import run_study

        study = run_study(table_dataset(read_table(self._folder / "table.csv"), None, None))
        return ", ".join(outcome.protocol for outcome in study.outcomes)


def _relay(message: str) -> None:
    """Qt's warnings, but for the one that it gives for each window when there is no display."""
    if "propagateSizeHints" not in message:
        print(message, file=sys.stderr)


def _require(holds: bool, complaint: str) -> None:
    if not holds:
        raise RuntimeError(complaint)
