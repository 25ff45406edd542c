"""The main window. It wires the parts together."""

from functools import partial

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QCursor, QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QMainWindow, QToolTip, QVBoxLayout, QWidget

from vsvm_gui.scene.model import Scene
from vsvm_gui.ui.appearance import Appearance
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.exporting.exports import Exports
from vsvm_gui.ui.jobs import stop_all_jobs
from vsvm_gui.ui.keyboard import TypedShortcuts
from vsvm_gui.ui.lab import Lab
from vsvm_gui.ui.menus.draw_menu import DrawMenu
from vsvm_gui.ui.menus.edit_menu import EditMenu
from vsvm_gui.ui.menus.explore_menu import ExploreMenu
from vsvm_gui.ui.menus.file_menu import add_file_menu
from vsvm_gui.ui.menus.help_menu import add_help_menu
from vsvm_gui.ui.menus.lessons_menu import LessonsMenu
from vsvm_gui.ui.menus.view_menu import add_view_menu
from vsvm_gui.ui.saving.autosave import Autosave
from vsvm_gui.ui.saving.recovery import AutosaveWarning
from vsvm_gui.ui.saving.scene_files import SceneFiles
from vsvm_gui.ui.state import preferences
from vsvm_gui.ui.tabs import Tabs
from vsvm_gui.ui.teaching.column import TeachingColumn
from vsvm_gui.ui.teaching.flow import LessonFlow
from vsvm_gui.ui.teaching.homework.hand_out import hand_out
from vsvm_gui.ui.teaching.homework.strip import TaskStrip
from vsvm_gui.ui.teaching.presenter import Presenter
from vsvm_gui.ui.teaching.stage import Stage
from vsvm_gui.ui.text import plain_label, tooltip

# Room for the title bar and border, which the screen must hold too.
_FRAME = QSize(16, 40)


class MainWindow(QMainWindow):
    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.appearance = Appearance(self)
        self.document = Document(scene, self)
        self.lab = Lab(self.document, self.appearance)
        self.side_view = self.lab.side_view
        self.tabs = Tabs(self.lab, self.document, self.appearance)
        self.setCentralWidget(centre := QWidget())
        page = QVBoxLayout(centre)
        page.setContentsMargins(0, 0, 0, 0)
        page.setSpacing(0)
        self.task = TaskStrip(self.document, self.lab.live)
        self.column = TeachingColumn(self, self.lab, self.tabs)
        page.addWidget(self.task)
        page.addLayout(row := QHBoxLayout(), 1)
        row.addWidget(self.tabs, 1)
        row.addWidget(self.column)
        self.readout = plain_label(wrap=False)
        self.readout.setMinimumWidth(1)
        self.statusBar().addPermanentWidget(self.readout)
        self._typed_shortcuts = TypedShortcuts([self, self.lab.canvas])
        self.files = SceneFiles(self, self.document, self.lab.canvas.framed_scene)
        self.exports = Exports(self, self.document, self.files, self.lab.live)
        self.lessons = LessonFlow(self.files, Stage(self.lab, self.tabs, self.files), self.column)
        self.autosave = Autosave(self, self.lessons.work, self.files.work)
        self.autosave_warning = AutosaveWarning(self.autosave)
        self.statusBar().addPermanentWidget(self.autosave_warning)
        self.autosave_warning.hide()
        self.presenter = Presenter(self, self.tabs.tabBar(), self.appearance, self.side_view, self.column)
        self._add_menus()

        self.document.controls_changed.connect(self._show_title)
        self.document.opened.connect(self.tabs.show_lab)
        self.document.opened.connect(self.lab.canvas.setFocus)
        self.document.refused.connect(self._refuse)
        self.task.hand_out_wanted.connect(partial(hand_out, self, self.document, self.files))
        self.side_view.export_asked.connect(self.exports.export_chart)
        self.lab.play.export_asked.connect(self.exports.export_steps)
        self.files.written.connect(lambda path: self.say(f"Wrote {path}"))
        self.lab.pending.said.connect(self.say)
        self.lab.prober.read_out.connect(self.readout.setText)
        self.lessons.changed.connect(lambda: self.task.list_locks(self.lessons.lesson is None))
        self._show_title()
        # Without this, large type could push the window past the edge of a small screen.
        self.setMinimumSize(640, 420)
        self.resize((self.screen().availableSize() - _FRAME).boundedTo(QSize(1280, 820)))
        if isinstance(geometry := preferences().value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        self.lab.canvas.setFocus()

    def _add_menus(self) -> None:
        bar, lab, document = self.menuBar(), self.lab, self.document
        add_file_menu(bar, self.files, self.exports, self.appearance, self.say)
        EditMenu(bar, document, lab.canvas, lab.search, self.files, self.say, self.presenter.leave)
        draw_menu = DrawMenu(bar, document, lab.canvas, self.appearance, self.say)
        self.addToolBar(draw_menu.toolbar)
        self.presenter.switched.connect(draw_menu.offer_pen)
        self.column.tools_offered.connect(draw_menu.offer_only)
        self.column.tool_wanted.connect(draw_menu.use_named)
        add_view_menu(
            bar, document, lab.canvas, lab.legend, lab.side_view, self.tabs, self.appearance, self.presenter
        )
        ExploreMenu(bar, document, lab.canvas, lab.side_view, lab.settings, lab.play, lab.notice)
        LessonsMenu(bar, self.lessons, self.files)
        add_help_menu(bar)

    def say(self, message: str) -> None:
        self.statusBar().showMessage(message, 12_000)

    def showEvent(self, event: QShowEvent) -> None:
        self.windowHandle().installEventFilter(self._typed_shortcuts)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        event.setAccepted(self.files.take(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not (self.lessons.may_discard() and self.files.may_discard()):
            event.ignore()
            return
        self.presenter.leave()
        preferences().setValue("geometry", self.saveGeometry())
        self.lab.live.close()
        self.autosave.close()
        self.hide()
        stop_all_jobs()

    def _show_title(self) -> None:
        self.setWindowTitle(f"{self.document.name}{'*' * self.document.is_modified} – VSVM Lab")

    def _refuse(self, reason: str) -> None:
        self.say(reason)
        if self.isActiveWindow():
            QToolTip.showText(QCursor.pos(), tooltip(reason), self)
