"""The window's two tabs. The Study is built when it is first shown."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QTabWidget, QWidget

from vsvm_gui.ui.appearance import Appearance
from vsvm_gui.ui.document import Document

if TYPE_CHECKING:
    from vsvm_gui.ui.study.comparison.panel import ComparisonPanel
    from vsvm_gui.ui.study.paper.panel import StudyPanel
    from vsvm_gui.ui.study.tab import StudyTab


class Tabs(QTabWidget):
    def __init__(self, lab: QWidget, document: Document, appearance: Appearance) -> None:
        super().__init__(documentMode=True, tabPosition=QTabWidget.TabPosition.West)
        self._document, self._appearance = document, appearance
        self.study: StudyTab | None = None
        self._study_page = QScrollArea(widgetResizable=True)
        self._study_page.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabBar().setAccessibleName("Tabs")
        self.addTab(lab, "Lab")
        self.addTab(self._study_page, "Study")
        for signal in (self.currentChanged, document.changed, appearance.changed):
            signal.connect(self._refresh_study)

    def show_lab(self) -> None:
        self.setCurrentIndex(0)

    def show_study(self) -> "StudyPanel":
        """The page of the paper's study."""
        tab = self._shown_study()
        tab.setCurrentWidget(tab.paper)
        return tab.paper

    def show_comparison(self) -> "ComparisonPanel":
        tab = self._shown_study()
        tab.setCurrentWidget(tab.comparison)
        return tab.comparison

    def _shown_study(self) -> "StudyTab":
        self.setCurrentWidget(self._study_page)
        assert self.study
        return self.study

    def _refresh_study(self) -> None:
        if self.currentWidget() is not self._study_page:
            return
        if self.study is None:
            from vsvm_gui.ui.study.tab import StudyTab

            self.study = StudyTab(self._document)
            self.study.comparison.adopted.connect(self.show_lab)
            self._study_page.setWidget(self.study)
        # Presenter mode hides the one bar, and needs the room of the other too.
        self.study.tabBar().setHidden(self.tabBar().isHidden())
        self.study.show_scene(self._document.scene, self._appearance.theme)
