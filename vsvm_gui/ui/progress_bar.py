"""The bar that shows a job's progress."""

from PySide6.QtWidgets import QProgressBar

from vsvm_gui.solvers.monitor import Progress


class ProgressBar(QProgressBar):
    """It only shows that work goes on until the total is known."""

    def __init__(self, name: str = "Progress", *, with_percentage: bool = False) -> None:
        super().__init__(maximum=0, textVisible=with_percentage)
        self.setAccessibleName(name)

    def show_progress(self, progress: Progress) -> None:
        # As a percentage, since Qt's counts have 32 bits.
        self.setRange(0, 100 if progress.total else 0)
        self.setValue(100 * progress.done // max(1, progress.total))
