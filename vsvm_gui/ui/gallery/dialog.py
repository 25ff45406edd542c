"""The gallery: every preset as a thumbnail, and the generators' settings with a live preview."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QImage, QPixmap, QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QVBoxLayout,
    QWidget,
)

from vsvm_gui.errors import InputError
from vsvm_gui.picture.theme import Theme
from vsvm_gui.scene.generators import generate
from vsvm_gui.scene.model import Origin, Scene
from vsvm_gui.scene.presets import PRESETS, Preset
from vsvm_gui.solvers.monitor import Monitor
from vsvm_gui.ui.gallery.controls import GeneratorControls
from vsvm_gui.ui.gallery.previews import Preview, Thumbnail, sketch, solved_preview
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.text import describe, plain_label, tooltip

_SIZE = QSize(1170, 640)
_LINES_OF_TEXT = 18  # beside the preview, with the controls
_THUMBNAIL = QSize(132, 104)
_PREVIEW = QSize(360, 280)


class GalleryDialog(QDialog):
    chosen = Signal(object)  # a Scene

    def __init__(self, parent: QWidget | None, theme: Theme) -> None:
        super().__init__(parent)
        self.setWindowTitle("Gallery")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._theme = theme
        self._scene: Scene | None = None  # what Open gives
        self._origins: dict[str, Origin] = {}  # the settings tried, kept while browsing
        # First every thumbnail's samples, which show even while the solvers still load.
        self._thumbnails_due = [(row, solve) for solve in (False, True) for row in range(len(PRESETS))]
        self._thumbnail_job, self._preview_job = Job(), Job()
        self._thumbnail_job.finished.connect(self._show_thumbnail)
        self._thumbnail_job.failed.connect(self._next_thumbnail)
        self._preview_job.finished.connect(self._show_preview)
        self._preview_job.failed.connect(self._show_failure)

        self.list = _thumbnail_list(self)
        self.preview = QLabel()
        self.preview.setFrameShape(QFrame.Shape.StyledPanel)
        # The preview gives way to large type, so that the dialog still fits a projector.
        self._size = _SIZE.boundedTo(self.screen().availableSize() - QSize(20, 50))
        room = max(_THUMBNAIL.height(), self._size.height() - _LINES_OF_TEXT * self.fontMetrics().height())
        self.preview.setFixedSize(_PREVIEW.boundedTo(QSize(_PREVIEW.width(), room)))
        describe(self.preview, "Preview")
        self.heading, self.description = plain_label(name="heading"), plain_label()
        self.outcome, self.credit = plain_label(name="hint"), plain_label(name="hint")
        self.controls = GeneratorControls()
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Open | QDialogButtonBox.StandardButton.Cancel
        )
        self.open_button = buttons.button(QDialogButtonBox.StandardButton.Open)
        for button in buttons.buttons():
            describe(button, button.text().replace("&", ""))
        self._lay_out(buttons)

        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.list.currentRowChanged.connect(self._select)
        self.list.itemDoubleClicked.connect(self.accept)
        self.controls.edited.connect(self._vary)
        self.list.setCurrentRow(0)

    @property
    def preset(self) -> Preset:
        return PRESETS[self.list.currentRow()]

    @property
    def is_settled(self) -> bool:
        return not (self._thumbnails_due or self._preview_job.is_busy)

    def accept(self) -> None:
        if self._scene is not None:
            super().accept()
            self.chosen.emit(self._scene)

    def done(self, result: int) -> None:
        self._thumbnail_job.cancel()
        self._preview_job.cancel()
        super().done(result)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self.list.setFocus()
            self._select()
            self._start_thumbnail()

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        side = QWidget()
        side.setFixedWidth(max(self.preview.width(), 21 * self.fontMetrics().height()))
        column = QVBoxLayout(side)
        column.setContentsMargins(0, 0, 0, 0)
        for widget in (self.heading, self.description, self.preview, self.outcome, self.credit):
            column.addWidget(widget)
        column.addStretch()
        column.addWidget(self.controls)
        column.addWidget(buttons)
        row = QHBoxLayout(self)
        row.addWidget(self.list, 1)
        row.addWidget(side)
        self.resize(self._size)

    def _thumbnail(self, size: QSize) -> Thumbnail:
        return Thumbnail(self._theme, size, self.devicePixelRatioF())

    def _select(self) -> None:
        preset = self.preset
        self.heading.setText(preset.title)
        self.description.setText(preset.description)
        self.credit.setText(preset.credit)
        self.credit.setVisible(bool(preset.credit))
        self.controls.setVisible(preset.origin is not None)
        if preset.origin is not None:
            self.controls.show_origin(self._origins.get(preset.key, preset.origin))
        self._load(afresh=True)

    def _vary(self) -> None:
        shown = self._origins.get(self.preset.key, self.preset.origin)
        # Enter makes a spin box report its value again, which must not discard the scene as previewed.
        if shown is not None and (origin := self.controls.applied_to(shown)) != shown:
            self._origins[self.preset.key] = origin
            self._load(afresh=False)

    def _load(self, *, afresh: bool) -> None:
        origin, thumbnail = (
            self._origins.get(self.preset.key),
            self._thumbnail(self.preview.contentsRect().size()),
        )
        try:
            self._scene = self.preset.scene() if origin is None else generate(origin)
        except InputError as error:
            self._scene = None
            self._preview_job.cancel()
            self._show_failure(error)
        self.open_button.setEnabled(self._scene is not None)
        if self._scene is None or not self.isVisible():
            return
        if afresh:
            self.preview.setPixmap(QPixmap.fromImage(sketch(self._scene, thumbnail)))
            self.outcome.setText("Solving…")
        # While a slider is dragged the running preview finishes and shows, or none would.
        is_dragging = any(slider.isSliderDown() for slider in self.controls.sliders.values())
        self._preview_job.start(partial(solved_preview, self._scene, thumbnail), interrupt=not is_dragging)

    def _show_preview(self, preview: Preview) -> None:
        self.preview.setPixmap(QPixmap.fromImage(preview.image))
        self.preview.setAccessibleDescription(preview.result)
        self.outcome.setText(preview.result)
        if not self._preview_job.is_busy:
            self._scene = preview.scene

    def _show_failure(self, error: Exception) -> None:
        self.preview.clear()
        self.outcome.setText(str(error))

    def _start_thumbnail(self) -> None:
        if self._thumbnails_due:
            row, solve = self._thumbnails_due[0]
            self._thumbnail_job.start(partial(_thumbnail, PRESETS[row], solve, self._thumbnail(_THUMBNAIL)))

    def _show_thumbnail(self, image: QImage) -> None:
        self.list.item(self._thumbnails_due[0][0]).setIcon(_icon(QPixmap.fromImage(image)))
        self._next_thumbnail()

    def _next_thumbnail(self) -> None:
        del self._thumbnails_due[0]
        self._start_thumbnail()


def _thumbnail(preset: Preset, solve: bool, thumbnail: Thumbnail, monitor: Monitor) -> QImage:
    return (
        solved_preview(preset.scene(), thumbnail, monitor).image
        if solve
        else sketch(preset.scene(), thumbnail)
    )


def _icon(pixmap: QPixmap) -> QIcon:
    """The same when selected: Qt's tint would change the classes' colours."""
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon


def _thumbnail_list(parent: QWidget) -> QListWidget:
    view = QListWidget(parent)
    describe(view, "Scenes")
    view.setViewMode(QListWidget.ViewMode.IconMode)
    view.setMovement(QListWidget.Movement.Static)
    view.setResizeMode(QListWidget.ResizeMode.Adjust)
    view.setIconSize(_THUMBNAIL)
    view.setSpacing(4)
    metrics = view.fontMetrics()
    width = max(_THUMBNAIL.width(), *(metrics.horizontalAdvance(preset.title) for preset in PRESETS))
    blank = QPixmap(_THUMBNAIL)
    blank.fill(Qt.GlobalColor.transparent)
    for preset in PRESETS:
        item = QListWidgetItem(_icon(blank), preset.title, view)
        item.setSizeHint(QSize(width + 10, _THUMBNAIL.height() + metrics.height() + 14))
        item.setToolTip(tooltip(f"{preset.section}: {preset.description}"))
        item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, preset.description)
    return view
