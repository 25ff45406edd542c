"""The table of samples as a side view: it edits the document, and lists the solution's columns."""

from PySide6.QtCore import Qt

from vsvm_gui.errors import InputError
from vsvm_gui.picture.theme import Theme
from vsvm_gui.picture.views.chart import Chart, Table
from vsvm_gui.solution.gaps import columns_despite_gaps
from vsvm_gui.solution.model import Solution
from vsvm_gui.solution.summary import is_withheld
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.side_views.samples.table import SampleTable

_MOST_ROWS = 40  # about a page


class TableView(SampleTable):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._tabulated: Solution | None = None
        self._tabulating = Job()
        self._tabulating.finished.connect(self.show_results)
        self.edited.connect(lambda scene: document.edit(lambda _: scene))
        self.selected.connect(document.select)

    def refresh(self, theme: Theme, solution: Solution | None) -> None:
        self.show_scene(self._document.scene)
        self.show_selection(self._document.selection)
        if solution and is_withheld(self._document.scene, solution):
            solution = None
        if solution is not self._tabulated:
            self._tabulated = solution
            self._tabulating.cancel()
            self.show_results(None)
            if solution:
                self._tabulating.start(lambda monitor: columns_despite_gaps(solution, monitor) or None)

    def chart(self) -> Chart:
        """The selected rows, or else the first."""
        cells, selection = self.view.model(), sorted(self._document.selection)
        count, columns = cells.rowCount(), range(cells.columnCount())
        if not count:
            raise InputError("There are no samples to list.")
        shown = (selection or range(count))[:_MOST_ROWS]
        header = ("", *(cells.headerData(column, Qt.Orientation.Horizontal) for column in columns))
        rows = ((str(row + 1), *(cells.index(row, column).data() for column in columns)) for row in shown)
        caption = f"{len(shown)} of {count:,} samples." if len(shown) < count else ""
        return Chart((Table(header, tuple(rows)),), caption=caption)
