"""The Study tab's two pages."""

from PySide6.QtWidgets import QTabWidget

from vsvm_gui.picture.theme import Theme
from vsvm_gui.scene.model import Scene
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.study.comparison.panel import ComparisonPanel
from vsvm_gui.ui.study.paper.panel import StudyPanel


class StudyTab(QTabWidget):
    def __init__(self, document: Document) -> None:
        super().__init__(documentMode=True)
        self.comparison, self.paper = ComparisonPanel(document), StudyPanel()
        self.tabBar().setAccessibleName("Studies")
        self.addTab(self.comparison, "Compare methods")
        self.addTab(self.paper, "The paper's study")

    def show_scene(self, scene: Scene, theme: Theme) -> None:
        for page in (self.comparison, self.paper):
            page.show_theme(theme)
            page.show_scene(scene)
