"""The words of a lesson or an exercise, with their formulas."""

import math
import re

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFontInfo,
    QImage,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from vsvm_gui.errors import InputError
from vsvm_gui.scene.formulas import Formula, as_typed
from vsvm_gui.scene.lessons.markup import FORMULA_MARK, split_formulas
from vsvm_gui.ui.lettering import rings_path

_Feature = QTextDocument.MarkdownFeature
_RESTYLING = (QEvent.Type.FontChange, QEvent.Type.PaletteChange, QEvent.Type.DevicePixelRatioChange)


def formula_path(formula: Formula) -> QPainterPath:
    """In font sizes, from its baseline. A bad formula raises InputError."""
    from vsvm_gui.export.text.outline import text_outline

    return rings_path(text_outline(rf"\({formula.latex}\)").rings)


def _with_own_lines(text: str, formulas: list[Formula], line_break: str) -> str:
    """A displayed formula stands alone, with any punctuation that follows it."""
    displayed = iter(formula.is_display for formula in formulas)

    def placed(mark: re.Match[str]) -> str:
        return f"{line_break}{mark[0].strip()}{line_break}" if next(displayed) else mark[0]

    return re.sub(rf"\s*{FORMULA_MARK}[.,;]?\s*", placed, text).strip("\n")


class RichText(QWidget):
    """Shows no HTML, link or image of the author's, so a lesson can reach neither a file nor the network."""

    def __init__(self, *, is_bold: bool = False) -> None:
        super().__init__()
        self._is_bold = is_bold
        self.source, self._markdown = "", False
        self.problems: list[str] = []  # one for each formula that is shown as its source
        self.document = QTextDocument(self, documentMargin=0, undoRedoEnabled=False)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.hide()

    def show_text(self, text: str, markdown: bool) -> None:
        """Without `markdown` every character is shown as it is."""
        self._show(text if markdown else as_typed(text), markdown)

    def show_typed(self, text: str) -> None:
        """With formulas, but no Markdown."""
        self._show(text, markdown=False)

    def _show(self, text: str, markdown: bool) -> None:
        """Without any text it takes no room."""
        if (text, markdown) != (self.source, self._markdown):
            self.source, self._markdown = text, markdown
            self._build()
        self.setVisible(bool(text))

    def heightForWidth(self, width: int) -> int:
        self.document.setTextWidth(width)
        return math.ceil(self.document.size().height())

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def event(self, event: QEvent) -> bool:
        if event.type() in _RESTYLING and self.source:
            self._build()
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.document.setTextWidth(self.width())
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette = self.palette()
        with QPainter(self) as painter:
            self.document.documentLayout().draw(painter, context)

    def _build(self) -> None:
        document, self.problems = self.document, []
        document.clear()
        font = self.font()
        font.setBold(self._is_bold)
        document.setDefaultFont(font)
        document.setIndentWidth(1.3 * self.fontMetrics().height())
        text, formulas = split_formulas(self.source, is_markdown=self._markdown)
        text = _with_own_lines(text, formulas, "\n\n" if self._markdown else "\n")
        # No line may break inside "C = 3", or between a formula and its full stop.
        text = re.sub(f"(?<={FORMULA_MARK})(?=[.,;:?)])", "\u2060", text)
        if self._markdown:
            features = _Feature.MarkdownDialectCommonMark | _Feature.MarkdownNoHTML
            document.setMarkdown(text.replace(" = ", "\xa0=\xa0"), features)
            self._drop_images_and_links()
        else:
            document.setPlainText(text)
        for number, formula in enumerate(formulas):
            if not (cursor := document.find(FORMULA_MARK)).isNull():
                self._insert_formula(cursor, formula, f"formula:{number}")
        self.setAccessibleName(self.source)
        self.updateGeometry()
        self.update()

    def _drop_images_and_links(self) -> None:
        while not (cursor := self.document.find("\ufffc")).isNull():
            cursor.removeSelectedText()
        cursor, unlinked = QTextCursor(self.document), QTextCharFormat()
        unlinked.setAnchor(False)
        unlinked.setFontUnderline(False)
        unlinked.setForeground(self.palette().text())
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.mergeCharFormat(unlinked)

    def _insert_formula(self, cursor: QTextCursor, formula: Formula, name: str) -> None:
        try:
            image = self._formula_image(formula)
        except InputError as error:
            self.problems.append(str(error))
            cursor.insertText(f"${formula.latex}$")
            return
        self.document.addResource(QTextDocument.ResourceType.ImageResource.value, QUrl(name), image)
        shown, size = QTextImageFormat(), image.deviceIndependentSize()
        shown.setName(name)
        shown.setWidth(size.width())
        shown.setHeight(size.height())
        shown.setFont(self.font())
        shown.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignBaseline)
        cursor.insertImage(shown)
        if formula.is_display:
            centred = QTextBlockFormat()
            centred.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            cursor.mergeBlockFormat(centred)

    def _formula_image(self, formula: Formula) -> QImage:
        """Qt stands it on the font's descent, so one that reaches deeper rides a little high."""
        path, size = formula_path(formula), QFontInfo(self.font()).pixelSize()
        bounds = path.boundingRect()
        top = min(-1, math.floor(bounds.top() * size))
        bottom = max(self.fontMetrics().descent(), math.ceil(bounds.bottom() * size))
        area = QRectF(bounds.left() * size - 1, top, math.ceil(bounds.width() * size) + 2, bottom - top)
        ratio = self.devicePixelRatioF()
        image = QImage((area.size() * ratio).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(ratio)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-area.topLeft())
            painter.scale(size, size)
            painter.fillPath(path, self.palette().text())
        return image
