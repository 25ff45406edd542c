"""The export dialog's picture of the figure."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QBrush, QImage, QPainter, QPaintEvent, QResizeEvent, QTransform
from PySide6.QtWidgets import QSizePolicy, QWidget

from vsvm_gui.ui.text import describe

_BORDER = 12
_CHECK = 8


class PreviewPane(QWidget):
    """Shows one image, or plays several. What is transparent shows as a chequerboard."""

    resized = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.frames: Sequence[QImage] = ()
        self.frame = 0
        self._times: Sequence[int] = ()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._advance)
        self.setMinimumSize(260, 200)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        describe(self, "Preview of the figure")

    @property
    def room(self) -> tuple[int, int]:
        """In device pixels."""
        ratio = self.devicePixelRatioF()
        return round((self.width() - 2 * _BORDER) * ratio), round((self.height() - 2 * _BORDER) * ratio)

    def play(self, frames: Sequence[QImage] = (), times: Sequence[int] = ()) -> None:
        self.frames, self._times, self.frame = frames, times, -1
        self._advance()

    def _advance(self) -> None:
        self._timer.stop()
        self.frame = (self.frame + 1) % max(1, len(self.frames))
        if len(self.frames) > 1:
            self._timer.start(self._times[self.frame])
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().mid())
            if not self.frames:
                return
            image = self.frames[self.frame]
            size = image.size().scaled(*self.room, Qt.AspectRatioMode.KeepAspectRatio)
            # Stretching by a pixel would only blur it.
            size = image.size() if abs(size.width() - image.width()) <= 2 else size
            shown = QSizeF(size) / self.devicePixelRatioF()
            corner = QPointF((self.width() - shown.width()) // 2, (self.height() - shown.height()) // 2)
            page = QRectF(corner, shown)
            painter.fillRect(page, _chequerboard())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(page, image)


def _chequerboard() -> QBrush:
    tile = QImage(2, 2, QImage.Format.Format_RGB32)
    tile.fill(0xFFFFFFFF)
    tile.setPixel(0, 0, 0xFFE4E4E4)
    tile.setPixel(1, 1, 0xFFE4E4E4)
    brush = QBrush(tile)
    brush.setTransform(QTransform.fromScale(_CHECK, _CHECK))
    return brush
