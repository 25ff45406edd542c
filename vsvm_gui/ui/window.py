"""The main window. It wires the parts together."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QMimeData, QSize, Qt
from PySide6.QtGui import QCloseEvent, QCursor, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QScrollArea, QTabWidget, QToolTip, QVBoxLayout, QWidget

from vsvm_gui.scene.model import Scene
from vsvm_gui.ui.appearance import Appearance
from vsvm_gui.ui.autosave import Autosave
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.jobs import stop_all_jobs
from vsvm_gui.ui.lab import Lab
from vsvm_gui.ui.menus.actions import entry
from vsvm_gui.ui.menus.draw_menu import DrawMenu
from vsvm_gui.ui.menus.edit_menu import EditMenu
from vsvm_gui.ui.menus.explore_menu import ExploreMenu
from vsvm_gui.ui.menus.file_menu import FileMenu
from vsvm_gui.ui.menus.learn_menu import LearnMenus
from vsvm_gui.ui.menus.view_menu import ViewMenu
from vsvm_gui.ui.panels.side_views import TITLES
from vsvm_gui.ui.state import preferences
from vsvm_gui.ui.text import plain_label, tooltip

if TYPE_CHECKING:
    from vsvm_gui.ui.study.panel import StudyPanel

# Room for the title bar and border, which the screen must hold too.
_FRAME = QSize(16, 40)


class MainWindow(QMainWindow):
    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.appearance = Appearance(self)
        self.document = Document(scene, self)
        self.autosave = Autosave(self.document)
        self.lab = Lab(self.document, self.appearance)
        self.study: StudyPanel | None = None
        self.side_view = self.lab.side_view
        self.tabs = QTabWidget(documentMode=True, tabPosition=QTabWidget.TabPosition.West)
        self.tabs.tabBar().setAccessibleName("Tabs")
        self.tabs.addTab(self.lab, "Lab")
        self._study_page, centre = QScrollArea(widgetResizable=True), QWidget()
        self._study_page.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.addTab(self._study_page, "Study")
        self.setCentralWidget(centre)
        self.page = QVBoxLayout(centre)
        self.page.setContentsMargins(0, 0, 0, 0)
        self.page.setSpacing(0)
        self.page.addWidget(self.tabs, 1)
        self.readout = plain_label(wrap=False)
        self.readout.setMinimumWidth(1)
        self.statusBar().addPermanentWidget(self.readout)

        self.file_menu = FileMenu(self)
        self.edit_menu = EditMenu(self)
        self.draw_menu = DrawMenu(self)
        self.view_menu = ViewMenu(self)
        self.explore_menu = ExploreMenu(self)
        self.learn_menus = LearnMenus(self)

        self.document.changed.connect(self._show_title)
        self.document.opened.connect(self._show_lab)
        self.document.refused.connect(self._refuse)
        self.lab.prober.read_out.connect(self.readout.setText)
        for signal in (self.tabs.currentChanged, self.document.changed, self.appearance.changed):
            signal.connect(self._show_study)
        self._show_title()
        # Without this, large type could push the window past the edge of a small screen.
        self.setMinimumSize(640, 420)
        self.resize((self.screen().availableSize() - _FRAME).boundedTo(QSize(1280, 820)))
        if isinstance(geometry := preferences().value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        self.lab.canvas.setFocus()

    def say(self, message: str) -> None:
        self.statusBar().showMessage(message, 12_000)

    def take(self, data: QMimeData) -> bool:
        """Open a dropped or pasted file or table, if that is what this is."""
        if files := [url.toLocalFile() for url in data.urls() if url.isLocalFile()]:
            self.file_menu.open(Path(files[0]))
        elif data.text().strip():
            self.file_menu.import_table(data.text())
        return bool(files or data.text().strip())

    def add_side_view_entry(self, menu: QMenu, name: str, *keys: str) -> None:
        view = self.side_view
        action = entry(
            menu,
            TITLES[name],
            lambda: view.show_view("" if view.name == name else name),
            *keys,
            checkable=True,
        )
        menu.aboutToShow.connect(lambda: action.setChecked(view.name == name))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        event.setAccepted(self.take(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.file_menu.may_discard():
            event.ignore()
            return
        self.view_menu.present(False)
        preferences().setValue("geometry", self.saveGeometry())
        self.lab.live.close()
        self.autosave.close()
        self.hide()
        stop_all_jobs()

    def _show_lab(self) -> None:
        self.tabs.setCurrentIndex(0)
        self.lab.canvas.setFocus()

    def _show_title(self) -> None:
        self.setWindowTitle(f"{self.document.name}{'*' * self.document.is_modified} – VSVM Lab")

    def _refuse(self, reason: str) -> None:
        self.say(reason)
        if self.isActiveWindow():
            QToolTip.showText(QCursor.pos(), tooltip(reason), self)

    def _show_study(self) -> None:
        if self.tabs.currentIndex() != 1:
            return
        if self.study is None:
            from vsvm_gui.ui.study.panel import StudyPanel

            self.study = StudyPanel()
            self._study_page.setWidget(self.study)
        self.study.show_theme(self.appearance.theme)
        self.study.show_scene(self.document.scene)
